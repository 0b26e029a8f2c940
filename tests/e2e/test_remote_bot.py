"""`./run bot`, as its author runs it."""

import secrets
import signal
import subprocess

from tests.e2e.guest import Guest
from tests.e2e.proxy import Proxy
from tests.e2e.stack import CHECKOUT, OKEYSERVER, clean_environment, eventually

MYBOT = "def choose(sight, rng):\n    return sight.legal_moves[0]\n"


def test_a_bot_plays_an_invitation_through_a_bad_network_and_leaves_no_ticket(server, tmp_path):
    host, username = Guest(server.url), f"bot{secrets.token_hex(4)}"
    account = {"username": username, "password": "a long test password", "bot": True}
    program = Guest(server.url, Guest(server.url).post("/auth/register", account)["token"])
    (tmp_path / "mybot.py").write_text(MYBOT)
    own = {"OKEY_TOKEN": program.token, "OKEY_DATA": str(tmp_path / "data"), "PYTHONPATH": str(CHECKOUT)}
    output = tmp_path / "output"

    def says(words):
        eventually(lambda: words in output.read_text() or bot.poll() is not None, 60, words)
        assert words in output.read_text()

    with Proxy(server.port) as proxy, output.open("w") as file:
        for kind in ("drop answer", "502", "429"):
            proxy.fail("/moves", kind)
        proxy.fail("/stream", "drop")
        command = [*OKEYSERVER, "bot", "mybot:choose", "--url", proxy.url, "--queue", "çanak", "--rated"]
        env = clean_environment() | own | {"no_proxy": "*"}
        bot = subprocess.Popen(command, cwd=tmp_path, env=env, stdout=file, stderr=file)
        try:
            says("Queued for rated canak")
            seats = ["me", f"user:{username}", "bot:easy", "bot:easy"]
            game = host.new_game(seats=seats, rules={"max_rounds": 1, "turn_limit": 10})
            host.play(game)
            says("The game is over")
            assert program.get("/matchmaking")["game"] is None
            bot.send_signal(signal.SIGINT)
            assert bot.wait(30) == 0
        finally:
            bot.kill()
    says("Left the queue")
    assert program.send("GET", "/matchmaking").status_code == 404
    assert not any(event.get("auto") for event in host.events(game))
    assert not [words for words in (program.token, "Traceback", "The bot") if words in output.read_text()]
    assert not (tmp_path / "data").exists()

"""What `./run bot` refuses before it plays, and what it never prints."""

import io
import signal
import time
from contextlib import suppress
from threading import Event

import pytest
from django.core.management import CommandError, call_command
from okeyclient import Problem

from bots.remote import runner, signing_in
from bots.remote.output import Outage, lines_to, log
from bots.remote.plan import Plan
from bots.remote.signing_in import read_token
from bots.remote.trouble import Fatal
from tests.client import Client
from tests.remote.direct import Direct


@pytest.fixture
def refusal(monkeypatch):
    """Runs the command against this process's own routes, and gives its complaint."""
    monkeypatch.delenv("OKEY_TOKEN", raising=False)

    def run(*arguments, player=None):
        if player:
            monkeypatch.setattr(signing_in, "Client", lambda url: Direct(player))
        with pytest.raises(CommandError) as error:
            call_command("bot", *arguments)
        return str(error.value)

    return run


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("hard", "OKEY_TOKEN"),
        ("hard --token okey_sécret", "not a token"),
        ("nobody:choose --token okey_secret", "Cannot load the bot"),
        ("baseline --variant Çanak,Yüzbir --token okey_secret", "does not play 101"),
        ("baseline --queue 101 --token okey_secret", "does not play 101"),
        ("hard --variant classic --queue 101 --token okey_secret", "--variant leaves out"),
        ("hard --variant rummy", "not a variant"),
        ("hard --rated --token okey_secret", "Add --queue"),
        ("hard --queue --teams --token okey_secret", "--queue partnership"),
        ("hard --games 0", "must be from 1"),
        ("hard --think nan", "must be from 0.1"),
        *(
            (f"hard --token okey_secret --url {url}", "--url must be")
            for url in ("127.0.0.1:8000", "http://", "http://127.0.0.1:port", "http://me:okey_secret@127.0.0.1")
        ),
    ],
)
def test_a_slip_is_named_and_the_token_is_not(refusal, arguments, words):
    complaint = refusal(*arguments.split())
    assert words in complaint
    assert "cret" not in complaint


def test_it_needs_a_bot_accounts_token_and_hosts_who_exist(refusal, program):
    person, unknown = Client.registered("Işıl"), Client({"token": "okey_wrong", "player": {"id": ""}})
    assert "needs a bot account" in refusal("hard", "--token=t", player=person)
    assert "does not accept this token" in refusal("hard", "--token=t", player=unknown)
    assert "no player with the username 'Iş'" in refusal("hard", "--token=t", "--from=@IŞIL, Iş", player=program)


@pytest.mark.parametrize(("code", "words"), [("not_found", "too old"), ("offline", "No Okey server answers")])
def test_the_token_is_not_sent_where_no_server_of_this_kind_answers(refusal, monkeypatch, code, words):
    def call(client, *_, **__):
        assert client.token is None
        raise Problem({"code": code})

    monkeypatch.setattr(signing_in.Client, "call", call)
    assert words in refusal("hard", "--token=t")


@pytest.mark.parametrize("typed", [" okey_a-b\r\n", '"okey_a-b"', "Bearer okey_a-b", "\ufeffokey_a-b"])
def test_a_token_is_read_as_it_is_pasted(typed):
    assert read_token(typed) == "okey_a-b"


def test_no_line_holds_the_token_or_a_control_character():
    stream = io.StringIO()
    with lines_to(stream, "okey_secret"):
        log.info("Ayla\n\x1b[2J okey_secret", exc_info=ValueError("okey_secret"))
    assert stream.getvalue()[20:] == "Ayla  [2J [token]\nValueError: [token]\n"


@pytest.fixture
def run(monkeypatch):
    """Runs with one game, which asks a function for one move. SIGINT is ignored, as in a script's background."""
    parted = Event()

    def run(bot):
        class OneGame:
            done, played, part = False, 0, parted.set

            def __init__(self, client, plan, thinker, start):
                runner._in_background(lambda: thinker.ask(bot, None, None, 30))

        monkeypatch.setattr(runner, "Lobby", OneGame)
        runner.Runner(None, Plan("easy", [], think_seconds=0.01), Outage()).run()

    monkeypatch.setattr(runner.Runner, "_listen", lambda self: parted.wait(30))
    before = {
        number: signal.signal(number, signal.SIG_IGN) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    }
    yield run
    for number, handler in before.items():
        signal.signal(number, handler)
    assert parted.is_set()


def test_a_function_that_hangs_ends_the_run(run, monkeypatch):
    monkeypatch.setattr(runner, "HANG_SECONDS", 0)
    woke = []
    with pytest.raises(Fatal, match="has not returned"):
        run(lambda *_: woke.append(time.sleep(30)))
    assert not woke


def test_a_signal_ends_the_run_though_the_function_swallows_it(run, said):
    def careless(sight, rng):
        with suppress(BaseException):
            signal.raise_signal(signal.SIGTERM)

    run(careless)
    assert said() == ["Stopped after 0 games."]

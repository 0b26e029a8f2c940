"""What the tests have the Python library do. scenes.mjs does the same in JavaScript, and both report alike."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

from okeyclient import Client, Problem

HASTY = {"timeout": 1, "silence": 1}


def plain_move(game):
    return next(move for move in game.you["legal_moves"] if move["type"] in ("draw", "discard"))


def refusal(work):
    try:
        work()
    except Problem as problem:
        return {name: getattr(problem, name) for name in ("code", "status", "detail", "facts", "field", "repeated")}


def played(game):
    moves = []
    view = game.play(lambda game: moves.append(plain_move(game)) or moves[-1])
    return {"game": game.id, "status": view["status"], "moves": moves}


def play(url, settings):
    client = Client(url, **HASTY)
    client.sign_in_as_guest("Ayla")
    return played(client.create_game(**settings)) | {"token": client.token}


def join(url, code):
    client = Client(url, **HASTY)
    client.sign_in_as_guest()
    return played(client.join(code)) | {"token": client.token}


def watch(url, game, code):
    return list(Client(url, **HASTY).open_game(game, code).events(after=2))


def standings(url, token, path):
    return [event["status"] for event in Client(url, token, **HASTY).stream(path)]


def chat(url, token, game):
    client, heard = Client(url, token, timeout=1.9, silence=1), []
    game = client.open_game(game)
    quiet = client.get(f"/games/{game.id}/events", after=game.view["seq"], wait=2)

    def answer(message):
        heard.append(message["text"])
        if message["text"] == "Bye":
            client.call("POST", f"/games/{game.id}/abandon")

    *_, last = game.events(extras={"chat": answer})
    return {"quiet": quiet["results"], "heard": heard, "last": last["type"]}


def expire(url, username, password, settings):
    calls, turns = count(1), count(1)

    def refresh():
        call = next(calls)
        if call == 1:
            raise OSError("The network is down.")
        return Client(url).log_in(username, password)["token"] if call == 2 else None

    def choose(game):
        if next(turns) == 3:
            client.call("POST", "/auth/logout")
        return plain_move(game)

    def until_the_end():
        for notice in notices:
            heard.append(notice)
            if notice["type"] == "game_ended":
                return

    client = Client(url, refresh=refresh)
    client.log_in(username, password)
    notices = client.notices()
    heard = [next(notices)]
    with ThreadPoolExecutor() as threads:
        listening = threads.submit(until_the_end)
        view = client.create_game(**settings).play(choose)
        listening.result()
    wrong_password = refusal(lambda: client.log_in(username, "wrong"))
    client.call("POST", "/auth/logout")
    signed_out = [refusal(lambda: client.get("/me")), refusal(lambda: next(client.notices()))]
    refusals = [wrong_password, *signed_out]
    return {"status": view["status"], "notices": heard, "refusals": refusals, "refreshes": next(calls) - 1}


def overtaken(url, token, game):
    client, moves = Client(url, token), []
    other_device = client.open_game(game)

    def choose(game):
        if not moves:
            other_device.move(game.you["legal_moves"][-1])
        moves.append(plain_move(game))
        return moves[-1]

    return {"status": client.open_game(game).play(choose)["status"], "moves": moves}


def refusals(url, token, game):
    client = Client(f" {url}/api/v1/ ", token, language="tr", patience=0.1)
    game = client.open_game(game)
    first = client.get("/games", limit=1, player="me", rated=False, since=None)
    return {
        "verdict": game.check({"type": "discard", "tile": "K1"}),
        "pages": [page["results"][0]["id"] for page in (first, client.get(first["next"]))],
        "illegal": refusal(lambda: game.play(lambda _: {"type": "discard", "tile": "R1"})),
        "invalid": refusal(lambda: client.create_game(variant="chess")),
        "no game": refusal(lambda: next(client.stream("/games/NoSuchGame/stream"))),
        "unsafe": refusal(lambda: client.call("POST", "/auth/logout")),
        "down": refusal(lambda: client.get("/limits")),
    }


def proxied(url, times):
    return [refusal(lambda: Client(url, patience=0).get("/server")) for _ in range(times)]


def files(url, token, game):
    client = Client(url, token)
    copy = client.call("post", "games/import", client.get(f"/games/{game}/export"), once=True)
    return {"copy": copy["status"], "found": client.get("/players?q=Işıl Yok")["results"]}


def download(url, token):
    client = Client(url, token, **HASTY)
    games = list(client.export_games(player="me"))
    return {
        "games": [[game.summary["id"], game.file.decode(), game.events()[-1]["type"]] for game in games],
        "rest": [game.summary["id"] for game in client.export_games(player="me", cursor=games[0].cursor)],
        "refusal": refusal(lambda: next(client.export_games(variant="chess")))["field"],
    }

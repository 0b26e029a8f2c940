#!/usr/bin/env python3
"""Plays a classic match against three bots through the public API, with nothing but the standard library.

python3 examples/play.py [http://127.0.0.1:8000]
"""

import json
import sys
import urllib.error
import urllib.request
import uuid

SERVER = (sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000").rstrip("/")


def call(path, body=None, token=None):
    """A GET, or a POST if there is a body."""
    headers = {"Content-Type": "application/json", "Idempotency-Key": str(uuid.uuid4())}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    request = urllib.request.Request(f"{SERVER}/api/v1{path}", body and json.dumps(body).encode(), headers)
    try:
        with urllib.request.urlopen(request, timeout=60) as response:
            return json.load(response)
    except urllib.error.HTTPError as error:
        sys.exit(f"{path}: {json.load(error)['detail']}")
    except urllib.error.URLError as error:
        sys.exit(f"Cannot reach {SERVER}: {error.reason}. Start it with ./run.")


def choose(view):
    """Finish or show if we can. Otherwise draw from the pile, and throw what the server's analysis ranks first."""
    legal = {move["type"]: move for move in view["you"]["legal_moves"]}
    if "finish" in legal or "show" in legal:
        return legal.get("finish") or legal["show"]
    if "draw" in legal:
        return {"type": "draw", "source": "pile"}
    analysis = call("/analysis/hand", {"tiles": view["you"]["hand"], "indicator": view["round"]["indicator"]})
    return {"type": "discard", "tile": analysis["discards"][0]["tile"]}


def main():
    token = call("/auth/guest", {"name": "Example"})["token"]
    view = call("/games", {"bot_delay_ms": 0, "break_seconds": 0}, token)
    game, reported = f"/games/{view['id']}", None
    while view["status"] == "playing":
        if view["you"]["legal_moves"]:
            view = call(f"{game}/moves", choose(view) | {"expected_seq": view["seq"]}, token)
        else:
            call(f"{game}/events?after={view['seq']}&wait=30", token=token)
            view = call(game, token=token)
        if (ended := view["last_round"]) != reported:
            print(f"Round {ended['round']}: {ended['reason']}, scores {ended['scores']}")
            reported = ended
    print(f"The match is {view['status']}. Winning seats: {view['winners']}; ours is {view['you']['seat']}.")
    print(f"Replay: {SERVER}/replay/{view['id']}?code={view['watch_code']}")


if __name__ == "__main__":
    main()

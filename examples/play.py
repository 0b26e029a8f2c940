#!/usr/bin/env python3
"""Plays a classic match against three bots through the public API. It needs nothing but this checkout.

python3 examples/play.py [http://127.0.0.1:8000]
"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

# A program of your own would install the library instead.
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "clients" / "python"))

from okeyclient import Client, Game, Problem

if TYPE_CHECKING:
    from okeyclient.shapes import Move


def choose(client: Client, game: Game) -> Move:
    """Finish or show if we can. Otherwise draw from the pile, and throw what the server's analysis ranks first."""
    legal = {move["type"]: move for move in game.you["legal_moves"]}
    if "finish" in legal or "show" in legal:
        return legal.get("finish") or legal["show"]
    if "draw" in legal:
        return {"type": "draw", "source": "pile"}
    hand = {"tiles": game.you["hand"], "indicator": game.round["indicator"]}
    analysis = client.call("POST", "/analysis/hand", hand, repeatable=True)
    return {"type": "discard", "tile": analysis["discards"][0]["tile"]}


def main(client: Client) -> None:
    # The library waits for a server that is down. This one may never have been started, so ask it just once first.
    client.call("GET", "/variants", patience=0)
    client.sign_in_as_guest("Example")
    game = client.create_game(bot_delay_ms=0, break_seconds=0)
    for event in game.events():
        if event["type"] == "round_ended":
            print(f"Round {event['round']}: {event['reason']}, scores {event['scores']}")
        elif "next" in event and event["next"]["seat"] == game.you["seat"]:
            game.refresh()
            while game.you["legal_moves"]:
                game.move(choose(client, game))
    view = game.refresh()
    print(f"The match is {view['status']}. Winning seats: {view['winners']}; ours is {game.you['seat']}.")
    print(f"Replay: {client.server}/replay/{game.id}?code={view['watch_code']}")


if __name__ == "__main__":
    server = sys.argv[1] if sys.argv[1:] else "http://127.0.0.1:8000"
    try:
        main(Client(server))
    except ValueError as error:
        sys.exit(str(error))
    except Problem as problem:
        sys.exit(f"Cannot reach {server}. Start it with ./run." if problem.code == "offline" else problem.detail)

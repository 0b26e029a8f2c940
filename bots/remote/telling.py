"""Words for a game and its events."""

from okeyclient.shapes import Event, GameView, SeatView

from bots.remote.output import name_of

_PLACES = ("first", "second", "third", "fourth")


def opening(view: GameView, seat: int) -> str:
    others = ", ".join(_sitter(other) for other in view["seats"] if other["seat"] != seat)
    return f"{'rated' if view['rated'] else 'unrated'} {view['variant']} in seat {seat}, with {others}"


def news(event: Event, view: GameView, seat: int) -> str | None:
    """None for what is not worth a line, such as a move."""
    if event["type"] == "round_ended" and event["reason"] != "match_over":
        winner = event["winner"]
        who = "nobody" if winner is None else _sitter(view["seats"][winner])
        return f"Round {event['round']} ended: {who} finished. {_scores(event['scores'], seat)}"
    if event["type"] == "game_ended":
        if not event["winners"]:
            return "The game was abandoned."
        rank = event["ranks"][seat]
        shared = event["ranks"].count(rank) > (2 if view["rules"].get("teams") else 1)
        return f"The game is over: {'joint ' * shared}{_PLACES[rank - 1]} place. {_scores(event['scores'], seat)}"
    if event["type"] == "tile_discarded" and event["seat"] == seat and event.get("auto"):
        return "The server played this turn, since no move came in time."
    return {"pause_started": "The game is paused.", "pause_ended": "The game goes on."}.get(event["type"])


def _sitter(seat: SeatView) -> str:
    return name_of(seat["player"]) if seat["player"] else f"the server's {seat['bot']} bot"


def _scores(scores: list[int], own: int) -> str:
    return "Scores: " + " ".join(f"[{score}]" if seat == own else str(score) for seat, score in enumerate(scores))

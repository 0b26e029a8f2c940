"""A game's log in words. It is told from what a spectator saw, so it cannot name a hidden tile."""

from typing import Any

from games.engine.events import RoundDealt, RoundEnded
from games.engine.visibility import Document, seen_by
from games.models import Game, Seat
from games.store.log import read
from games.store.log.codec import document_of

PAGE = 150

_WORDS = {
    "game_created": "Game created",
    "seat_taken": "sat down",
    "seat_left": "left the seat",
    "invitation_declined": "the invitation was declined",
    "game_started": "Game started",
    "round_dealt": "Round {round} dealt; the indicator is",
    "tile_discarded": "threw",
    "indicator_shown": "showed",
    "hand_finished": "finished with {kind}, throwing",
    "tiles_melded": "melded",
    "tile_laid_off": "laid off on set {meld}",
    "okey_swapped": "took the okey from set {meld} for",
    "tile_returned": "gave back",
    "fined": "was fined {points} for",
    "pile_refilled": "Pile refilled with {pile} tiles",
    "clock_restarted": "Clock restarted after an outage",
    "pause_asked": "asked for a pause",
    "pause_withdrawn": "no longer asks for a pause",
    "pause_started": "Game paused",
    "pause_ended": "Pause ended",
    "round_ended": "Round {round} ended ({reason}); scores {scores}",
    "game_ended": "Game ended ({reason})",
}
_FINED_FOR = {
    "okey": "throwing the okey",
    "playable": "throwing the playable",
    "returned": "giving back",
    "fed": "letting the next player open with",
}


def seat_name(seat: Seat, game: Game) -> str:
    if seat.player:
        return str(seat.player)
    return f"{seat.bot} bot" if seat.bot else "a person" if game.imported else "open"


def timeline(game_id: str, head: int, names: list[str], wanted: int) -> dict[str, Any]:
    """One page of events, after the seq `wanted` or else from the latest deal, and the scores after each round."""
    deals, ends = read.deals(game_id), read.round_ends(game_id)
    starts = [0, *(deal.seq - 1 for deal in deals[1:])]
    after = wanted if wanted < head else starts[-1]
    last = min(after + PAGE, head, *(start for start in starts if start > after))
    entries, replayed = read.entries(game_id, after, last), ends[-1].seq if ends else 0
    scores = [entry.event.scores for entry in (*deals[:1], *ends) if isinstance(entry.event, RoundDealt | RoundEnded)]
    return {
        "rounds": [
            {"after": start, "shown": start == max(each for each in starts if each <= after)} for start in starts
        ],
        "events": [
            _told(seen_by(document_of(entry), None), names)
            | {"at": entry.at, "replayed": bool(entry.round) and entry.seq <= replayed}
            for entry in entries
        ],
        "later": last if last < head else None,
        "has_replay": bool(ends),
        "plots": {"names": names, "scores": scores},
    }


def _told(event: Document, names: list[str]) -> dict[str, Any]:
    tile, seat = event.get("tile") or event.get("indicator"), event.get("seat")
    return {
        "seq": event["seq"],
        "seat": seat,
        # Before the start a seat can change hands, and the log does not say whose it was.
        "who": None if seat is None else names[seat] if event["round"] else f"Seat {seat}:",
        "words": _words(event),
        "sets": [[tile]] if tile else [meld["tiles"] for meld in event.get("melds", ())],
        "auto": event.get("auto"),
    }


def _words(event: Document) -> str:
    match event:
        case {"type": "control_changed", "away": away}:
            return "is away" if away else "is back"
        case {"type": "tile_drawn", "source": source}:
            return "drew from the pile" if source == "pile" else "took"
        case {"type": "fined", "points": points, "why": why}:
            return f"was fined {points} for {_FINED_FOR[why]}"
    said = {"reason": event.get("reason", "").replace("_", " "), "scores": ", ".join(map(str, event.get("scores", ())))}
    return _WORDS[event["type"]].format_map(event | said)

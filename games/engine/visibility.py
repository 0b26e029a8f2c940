"""What each viewer is shown of an event. A field is hidden until it is listed here."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

Document: TypeAlias = dict[str, Any]

_ENVELOPE = ("seq", "type", "at", "round", "auto", "next")
_PUBLIC = {
    "game_created": ("variant", "rules", "commitment"),
    "seat_taken": ("seat", "bot"),
    "seat_left": ("seat", "bot"),
    "invitation_declined": ("seat",),
    "control_changed": ("seat", "away"),
    "game_started": ("entropy", "first_dealer", "turn_seconds", "break_seconds"),
    "round_dealt": ("dealer", "indicator", "okey", "pile", "scores", "pot"),
    "tile_drawn": ("seat", "source"),
    "tile_discarded": ("seat", "tile"),
    "indicator_shown": ("seat", "tile", "scores", "lines"),
    "hand_finished": ("seat", "tile", "kind", "sets"),
    "tiles_melded": ("seat", "melds", "points"),
    "tile_laid_off": ("seat", "meld", "tile", "end"),
    "okey_swapped": ("seat", "meld", "tile"),
    "tile_returned": ("seat", "tile"),
    "fined": ("seat", "tile", "points", "why", "melds"),
    "pile_refilled": ("pile",),
    "clock_restarted": (),
    "pause_asked": ("seat",),
    "pause_withdrawn": ("seat",),
    "pause_started": ("ends_at",),
    "pause_ended": ("by",),
    "round_ended": ("reason", "winner", "scores", "lines", "hands", "seed", "pot"),
    "game_ended": ("reason", "scores", "ranks", "winners"),
}
_ONCE_ENDED = {"round_dealt": ("hands", "pile_tiles"), "tile_drawn": ("tile",), "pile_refilled": ("pile_tiles",)}


def seen_by(event: Mapping[str, Any], seat: int | None) -> Document:
    """The event as `seat` saw it when it happened; None is a spectator."""
    shown = _only(event, _PUBLIC[event["type"]])
    if event["type"] == "round_dealt":
        shown["hands"] = [hand if owner == seat else None for owner, hand in enumerate(event["hands"])]
    elif event["type"] == "tile_drawn":
        shown["tile"] = event["tile"] if event["source"] == "discard" or event["seat"] == seat else None
    return shown


def seats_that_see_more(event: Mapping[str, Any]) -> Sequence[int]:
    """Those to whom `seen_by` shows more than to a spectator."""
    if event["type"] == "round_dealt":
        return range(len(event["hands"]))
    return [event["seat"]] if event["type"] == "tile_drawn" and event["source"] == "pile" else ()


def revealed(event: Mapping[str, Any]) -> Document:
    """The event with nothing hidden. Only for rounds that have ended."""
    return _only(event, _PUBLIC[event["type"]] + _ONCE_ENDED.get(event["type"], ()))


def _only(event: Mapping[str, Any], names: tuple[str, ...]) -> Document:
    return {name: event[name] for name in _ENVELOPE + names if name in event}

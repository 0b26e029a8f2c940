"""The events as the OpenAPI schema describes them, derived from the engine's own fields and what is shown of them."""

from dataclasses import fields
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, Union, get_type_hints

import msgspec

from games.engine.events import EVENT_TYPES, Fined, FineReason, RoundDealt, TileDrawn, Turn
from games.engine.tiles import Tile, Tiles
from games.engine.visibility import Document, revealed, seen_by
from okeyserver.http.components import define
from okeyserver.http.descriptions import descriptions_of

_NULL_WHEN_HIDDEN = {(RoundDealt, "hands"): list[Tiles | None], (TileDrawn, "tile"): Tile | None}
_ABSENT_WHEN_OLD = {(Fined, "why"): FineReason, (Fined, "melds"): tuple[int, ...]}


class _Envelope(msgspec.Struct, kw_only=True, omit_defaults=True, tag_field="type"):
    seq: int
    """The event's number in its game, from 1 with no gaps."""
    at: datetime
    """When it happened."""
    round: int | None
    """The round's number, or null outside a round."""
    next: Turn | msgspec.UnsetType = msgspec.UNSET
    """Whose turn it is afterwards. Deals, moves, pauses, `clock_restarted` and `round_ended` have it."""
    auto: bool = False
    """True for a move that the server made for an absent player."""


def _shape(kind: Any) -> Any:
    hints, descriptions = get_type_hints(kind, include_extras=True), descriptions_of(kind)
    sample = {"type": kind.TYPE} | {field.name: () for field in fields(kind)}
    always = seen_by(sample, None)

    def shown(name: str) -> Any:
        hint = (_NULL_WHEN_HIDDEN | _ABSENT_WHEN_OLD).get((kind, name), hints[name])
        described: Any = Annotated[hint, msgspec.Meta(description=descriptions.get(name))]
        if name in always and (kind, name) not in _ABSENT_WHEN_OLD:
            return name, described
        return name, described | msgspec.UnsetType, msgspec.UNSET

    listed = [shown(name) for name in revealed(sample) if name != "type"]
    about = {"__doc__": kind.__doc__}
    return msgspec.defstruct(
        f"{kind.__name__}Event", listed, bases=(_Envelope,), namespace=about, tag=kind.TYPE, kw_only=True
    )


# Answers hold the plain documents that games.engine.visibility gives.
if TYPE_CHECKING:
    EventShape: TypeAlias = Document
    RoundEndedShape: TypeAlias = Document
else:
    _SHAPES = {name: _shape(kind) for name, kind in EVENT_TYPES.items()}
    EventShape = Annotated[Any, "Event"]
    RoundEndedShape = _SHAPES["round_ended"]
    define("Event", "What happened in a game. Ignore types that you do not know.", lambda: Union[*_SHAPES.values()])

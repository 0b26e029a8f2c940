"""The events as the OpenAPI schema describes them, derived from the engine's own fields and what is shown of them."""

from dataclasses import fields
from datetime import datetime
from typing import TYPE_CHECKING, Any, TypeAlias, Union, get_type_hints

import msgspec

from games.engine.events import EVENT_TYPES, Fined, FineReason, RoundDealt, TileDrawn, Turn
from games.engine.tiles import Tile, Tiles
from games.engine.visibility import Document, revealed, seen_by

_NULL_WHEN_HIDDEN = {(RoundDealt, "hands"): list[Tiles | None], (TileDrawn, "tile"): Tile | None}
_ABSENT_WHEN_OLD = {(Fined, "why"): FineReason, (Fined, "melds"): tuple[int, ...]}


class _Envelope(msgspec.Struct, kw_only=True, tag_field="type"):
    seq: int
    at: datetime
    round: int | None
    next: Turn | msgspec.UnsetType = msgspec.UNSET
    auto: bool = False


def _shape(kind: Any) -> Any:
    hints = get_type_hints(kind)
    sample = {"type": kind.TYPE} | {field.name: () for field in fields(kind)}
    always, once_ended = seen_by(sample, None), revealed(sample)
    listed: list[Any] = [
        (name, _NULL_WHEN_HIDDEN.get((kind, name), hints[name]))
        if name in always and (kind, name) not in _ABSENT_WHEN_OLD
        else (name, _ABSENT_WHEN_OLD.get((kind, name), hints[name]) | msgspec.UnsetType, msgspec.UNSET)
        for name in once_ended
        if name != "type"
    ]
    return msgspec.defstruct(f"{kind.__name__}Event", listed, bases=(_Envelope,), tag=kind.TYPE, kw_only=True)


# Answers hold the plain documents that games.engine.visibility gives.
if TYPE_CHECKING:
    EventShape: TypeAlias = Document
    RoundEndedShape: TypeAlias = Document
else:
    _SHAPES = {name: _shape(kind) for name, kind in EVENT_TYPES.items()}
    EventShape = Union[*_SHAPES.values()]
    RoundEndedShape = _SHAPES["round_ended"]

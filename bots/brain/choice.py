"""What a bot answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from games.engine.moves import Move
from games.engine.tiles import Tiles

# Text is a tile, or a kind of hand.
Facts: TypeAlias = Mapping[str, int | str | Tiles | None]


@dataclass(frozen=True, slots=True)
class Choice:
    """A move, and why: `reason` in English, and the same as a stable `code` and `facts` for other languages."""

    move: Move
    reason: str
    code: str
    facts: Facts = field(default_factory=dict)

"""What a player may ask to do, and how the rules say no."""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from games.engine.tiles import Tile, Tiles
from okeyserver.sentences import Sentence

Source: TypeAlias = Literal["pile", "discard"]
MeldKind: TypeAlias = Literal["run", "group", "pair"]
RunEnd: TypeAlias = Literal["low", "high"]


class Refusal(Exception):
    """`code` is stable and part of the API. The sentence's values are published too, so none is a hidden tile."""

    def __init__(self, code: str, sentence: Sentence) -> None:
        super().__init__(code, sentence)
        self.code = code
        self.sentence = sentence

    @property
    def detail(self) -> str:
        return str(self.sentence)


@dataclass(frozen=True, slots=True)
class Draw:
    TYPE: ClassVar[str] = "draw"
    source: Source


@dataclass(frozen=True, slots=True)
class Discard:
    TYPE: ClassVar[str] = "discard"
    tile: Tile


@dataclass(frozen=True, slots=True)
class Show:
    TYPE: ClassVar[str] = "show"


@dataclass(frozen=True, slots=True)
class Finish:
    TYPE: ClassVar[str] = "finish"
    tile: Tile


@dataclass(frozen=True, slots=True)
class NewMeld:
    kind: MeldKind
    """What kind of set it is."""
    tiles: Tiles
    """Its tiles."""


@dataclass(frozen=True, slots=True)
class LayMelds:
    TYPE: ClassVar[str] = "meld"
    melds: tuple[NewMeld, ...]


@dataclass(frozen=True, slots=True)
class LayOff:
    TYPE: ClassVar[str] = "lay_off"
    meld: int
    tile: Tile
    end: RunEnd | None = None


@dataclass(frozen=True, slots=True)
class Swap:
    TYPE: ClassVar[str] = "swap"
    meld: int
    tile: Tile


@dataclass(frozen=True, slots=True)
class Return:
    TYPE: ClassVar[str] = "return"


Move: TypeAlias = Draw | Discard | Show | Finish | LayMelds | LayOff | Swap | Return

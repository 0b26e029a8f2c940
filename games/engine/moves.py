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
    """Takes the top tile of the pile, or the left neighbour's last discard."""

    TYPE: ClassVar[str] = "draw"
    source: Source


@dataclass(frozen=True, slots=True)
class Discard:
    """Throws a tile, which ends the turn. In 101, throwing the last tile finishes the round."""

    TYPE: ClassVar[str] = "discard"
    tile: Tile


@dataclass(frozen=True, slots=True)
class Show:
    """Shows the indicator's twin for a point. Not in 101."""

    TYPE: ClassVar[str] = "show"


@dataclass(frozen=True, slots=True)
class Finish:
    """Wins the round by throwing `tile` and keeping a winning hand. Not in 101."""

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
    """Lays new sets in 101. A player's first such move of a round is their opening."""

    TYPE: ClassVar[str] = "meld"
    melds: tuple[NewMeld, ...]


@dataclass(frozen=True, slots=True)
class LayOff:
    """Adds a tile to the set whose id is `meld`, in 101. Only an okey that fits both ends of a run needs `end`."""

    TYPE: ClassVar[str] = "lay_off"
    meld: int
    tile: Tile
    end: RunEnd | None = None


@dataclass(frozen=True, slots=True)
class Swap:
    """Puts a tile in an okey's place in the set whose id is `meld`, and takes the okey. Only in 101."""

    TYPE: ClassVar[str] = "swap"
    meld: int
    tile: Tile


@dataclass(frozen=True, slots=True)
class Return:
    """Gives back the discard just taken, in 101. The player must then draw from the pile."""

    TYPE: ClassVar[str] = "return"


Move: TypeAlias = Draw | Discard | Show | Finish | LayMelds | LayOff | Swap | Return

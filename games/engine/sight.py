"""All that one seat may know. Bots, hints and `legal_moves` work from this and nothing else."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from games.engine.events import Phase, Scores
from games.engine.moves import Move
from games.engine.options import Rules
from games.engine.tiles import Tile, Tiles
from games.engine.yuzbir.board import Board


class Act(NamedTuple):
    """A draw or a throw as the whole table saw it: a tile that a seat "drew" from the pile is None."""

    seat: int
    did: Literal["drew", "took", "threw", "returned"]
    tile: Tile | None


@dataclass(frozen=True, slots=True)
class Sight:
    """docs/writing-bots.md describes every field. Whatever is listed by seat starts at seat 0, not at `seat`."""

    rules: Rules
    seat: int
    scores: Scores
    pot: int
    round: int
    rounds_scored: int
    dealer: int
    indicator: Tile
    okey: Tile
    hand: Tiles  # in the order received, so a tile just drawn is last
    hand_sizes: tuple[int, ...]
    pile: int
    discards: tuple[Tiles, ...]  # by seat, from the bottom up
    taken: tuple[Tiles, ...]
    shown: int | None
    has_moved: bool
    history: tuple[Act, ...]
    board: Board | None  # 101 only
    turn: int | None
    phase: Phase
    legal_moves: tuple[Move, ...] = ()

    @property
    def on_offer(self) -> Tile | None:
        """The top of the left neighbour's stack."""
        stack = self.discards[(self.seat - 1) % 4]
        return stack[-1] if stack else None

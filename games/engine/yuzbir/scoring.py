"""What a round of 101 adds to each total."""

from dataclasses import dataclass

from games.engine.events import SEATS, HandKind, Line
from games.engine.tiles import Tile, Tiles, face_of, number
from games.engine.yuzbir.board import Board

FINISH = -101
NEVER_OPENED = 202
OKEY_IN_HAND = 101


@dataclass(frozen=True, slots=True)
class Finish:
    """`kind` is how the finisher opened. Elden is opening and going out in one turn while nobody else has opened."""

    seat: int
    kind: HandKind
    with_okey: bool
    elden: bool

    @classmethod
    def of(cls, board: Board, seat: int, last_tile: Tile, okey: Tile) -> "Finish":
        kind = board.opened[seat]
        assert kind is not None
        return cls(seat, kind, last_tile == okey, board.just_opened and board.opened.count(None) == 3)

    @property
    def _doubles(self) -> list[str]:
        earned = {"pairs": self.kind == "pairs", "elden": self.elden, "okey": self.with_okey}
        return [name for name, applies in earned.items() if applies]

    @property
    def multiplier(self) -> int:
        return 1 << len(self._doubles)

    @property
    def cause(self) -> str:
        return "_".join(["finish", *self._doubles])


def cost_in_hand(tile: Tile, okey: Tile) -> int:
    return OKEY_IN_HAND if tile == okey else number(face_of(tile, okey))


def hand_score(hand: Tiles, okey: Tile, opened: HandKind | None) -> int:
    """What a player who did not finish scores, before the multiplier."""
    if opened is None:
        return NEVER_OPENED
    return sum(cost_in_hand(tile, okey) for tile in hand) * (2 if opened == "pairs" else 1)


def round_lines(
    hands: tuple[Tiles, ...], okey: Tile, board: Board, finish: Finish | None, *, teams: bool
) -> tuple[Line, ...]:
    """Each seat's own lines and, in teams, one line for all that its partner scored."""
    multiplier = finish.multiplier if finish else 1
    lines = []
    for seat, opened in enumerate(board.opened):
        if finish and seat == finish.seat:
            lines.append(Line(seat, finish.cause, FINISH * multiplier))
        elif not (finish and teams and seat == (finish.seat + 2) % 4):
            cause = {None: "not_opened", "sets": "tiles_left", "pairs": "tiles_left_pairs"}[opened]
            lines.append(Line(seat, cause, hand_score(hands[seat], okey, opened) * multiplier))
        lines.append(Line(seat, "fines", board.fines[seat]))
    if teams:
        own = [sum(line.delta for line in lines if line.seat == seat) for seat in SEATS]
        lines += [Line(seat, "partner", own[(seat + 2) % 4]) for seat in SEATS]
    return tuple(sorted((line for line in lines if line.delta), key=lambda line: line.seat))

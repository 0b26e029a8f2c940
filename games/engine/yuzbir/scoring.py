"""What a round of 101 adds to each total."""

from dataclasses import dataclass

from games.engine.events import SEATS, Doubling, Figures, HandKind, Line
from games.engine.options import YuzbirRules
from games.engine.tiles import Tile, Tiles, face_of, number
from games.engine.yuzbir.board import Board

FINISH = -101
NEVER_OPENED = 202
OKEY_IN_HAND = 101
CAUSES = (
    *(f"finish{manner}{okey}" for manner in ("", "_pairs", "_elden") for okey in ("", "_okey")),
    *("tiles_left", "tiles_left_pairs", "not_opened", "fines", "partner"),
)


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
    def doublings(self) -> tuple[Doubling, ...]:
        earned: dict[Doubling, bool] = {"pairs": self.kind == "pairs", "elden": self.elden, "okey": self.with_okey}
        return tuple(name for name, applies in earned.items() if applies)

    @property
    def multiplier(self) -> int:
        return 1 << len(self.doublings)

    @property
    def cause(self) -> str:
        return "_".join(["finish", *self.doublings])


def round_lines(
    hands: tuple[Tiles, ...], okey: Tile, board: Board, finish: Finish | None, rules: YuzbirRules
) -> tuple[Line, ...]:
    """Each seat's own lines and, in teams, one line for all that its partner scored."""
    doublings = finish.doublings if finish else ()
    lines = []
    for seat, opened in enumerate(board.opened):
        if finish and seat == finish.seat:
            lines.append(_line(seat, finish.cause, Figures(FINISH, doublings=doublings)))
        elif not (finish and rules.teams and seat == (finish.seat + 2) % 4):
            cause = {None: "not_opened", "sets": "tiles_left", "pairs": "tiles_left_pairs"}[opened]
            lines.append(_line(seat, cause, _left_with(hands[seat], okey, opened, doublings, rules)))
        reasons = tuple(why for fined, why in board.fined_for if fined == seat)
        lines.append(_line(seat, "fines", Figures(board.fines[seat], fines=reasons)))
    if rules.teams:
        own = [sum(line.delta for line in lines if line.seat == seat) for seat in SEATS]
        lines += [Line(seat, "partner", own[(seat + 2) % 4]) for seat in SEATS]
    return tuple(sorted((line for line in lines if line.delta), key=lambda line: line.seat))


def _line(seat: int, cause: str, figures: Figures) -> Line:
    return Line(seat, cause, figures.total, figures)


def _left_with(
    hand: Tiles, okey: Tile, opened: HandKind | None, doublings: tuple[Doubling, ...], rules: YuzbirRules
) -> Figures:
    """What a player who did not finish scores."""
    if opened is None:
        return Figures(NEVER_OPENED, doublings=doublings)
    if opened == "pairs":
        doublings = ("opened_pairs", *doublings)
    base = sum(number(face_of(tile, okey)) for tile in hand if tile != okey)
    okeys = OKEY_IN_HAND * hand.count(okey)
    if rules.okey_in_hand == "flat":
        return Figures(base, doublings=doublings, flat_okeys=okeys)
    return Figures(base, okeys, doublings)

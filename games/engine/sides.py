"""Who plays with whom, and who is ahead."""

from collections.abc import Iterable

from games.engine.events import SEATS, Line, Scores


def side(seat: int, teams: bool) -> tuple[int, ...]:
    """The seats that share this seat's score."""
    return (seat % 2, seat % 2 + 2) if teams else (seat,)


def is_draw(winners: tuple[int, ...] | None) -> bool:
    """Whether every side shares first place. A match that was not played out has no winners, and is no draw."""
    return len(winners or ()) == len(SEATS)


def scored(scores: Scores, lines: Iterable[Line]) -> Scores:
    totals = list(scores)
    for line in lines:
        totals[line.seat] += line.delta
    return tuple(totals)


def ranks(scores: Scores, *, teams: bool, low_wins: bool) -> tuple[int, ...]:
    merit = [-score if low_wins else score for score in scores]
    sides = merit[:2] if teams else merit
    return tuple(1 + sum(other > merit[seat] for other in sides) for seat in SEATS)

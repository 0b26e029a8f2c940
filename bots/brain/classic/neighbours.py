"""How well a face goes with others, as the simple bots judge it."""

from functools import cache
from typing import NamedTuple

from games.engine.classic.solver import Face, Faces, Neighbours


class Around(NamedTuple):
    """The faces that stand in each relation to one face."""

    itself: Faces
    one_away: Faces
    two_away: Faces
    same_number: Faces


@cache
def around(face: Face, near: Neighbours) -> Around:
    itself = Faces.of(face)
    return Around(itself, near.one_away(itself), near.two_away(itself), near.same_number(itself))


@cache
def _close(face: Face, near: Neighbours) -> tuple[Faces, Faces]:
    _, one_away, two_away, same_number = around(face, near)
    return one_away | same_number, two_away


def closeness(face: Face, faces: Faces, near: Neighbours) -> int:
    """2 for each of `faces` that is next to a face or shares its number, and 1 for each two away."""
    close, further = _close(face, near)
    return 2 * len(faces & close) + len(faces & further)

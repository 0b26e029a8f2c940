"""Which tiles go together."""

from functools import cache

from games.engine.tiles import COLOURS, NUMBERS, Tile, colour, face_of, number
from games.engine.yuzbir.melds import tile_for


@cache
def partners(tile: Tile, okey: Tile) -> dict[Tile, frozenset[Tile]]:
    """Each plain tile that could share a set of three with this one, and the tiles that would complete that set."""
    face = face_of(tile, okey)
    suit, at = colour(face), number(face)
    runs = [[f"{suit}{at + step}" for step in steps] for steps in ((-2, -1), (-1, 1), (1, 2)) if _fit(at, steps)]
    others = [f"{other}{at}" for other in COLOURS if other != suit]
    groups = [[one, other] for one in others for other in others if one < other]
    thirds: dict[Tile, set[Tile]] = {}
    for one, other in runs + groups:
        thirds.setdefault(tile_for(one, okey), set()).add(tile_for(other, okey))
        thirds.setdefault(tile_for(other, okey), set()).add(tile_for(one, okey))
    return {partner: frozenset(tiles) for partner, tiles in thirds.items()}


def worth(tile: Tile, okey: Tile) -> int:
    return number(face_of(tile, okey))


def _fit(at: int, steps: tuple[int, int]) -> bool:
    return all(at + step in NUMBERS for step in steps)

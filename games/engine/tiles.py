"""The 106 tiles. A tile is its own name, such as "R5"; the false joker is "J"."""

from collections.abc import Iterable
from typing import Annotated, TypeAlias

Tile: TypeAlias = Annotated[str, "Tile"]
Tiles: TypeAlias = tuple[Tile, ...]

COLOURS = "YBKR"
NUMBERS = range(1, 14)
FALSE_JOKER: Tile = "J"
FACES: Tiles = tuple(f"{colour}{number}" for colour in COLOURS for number in NUMBERS)
TILES: Tiles = (*FACES, FALSE_JOKER)
FULL_SET: Tiles = tuple(tile for tile in TILES for _ in range(2))

_ORDER = {tile: place for place, tile in enumerate(TILES)}


def colour(face: Tile) -> str:
    return face[0]


def number(face: Tile) -> int:
    return int(face[1:])


def okey_for(indicator: Tile) -> Tile:
    return f"{colour(indicator)}{number(indicator) % 13 + 1}"


def face_of(tile: Tile, okey: Tile) -> Tile:
    """What a tile is when it is not wild: a false joker stands for the okey's colour and number."""
    return okey if tile == FALSE_JOKER else tile


def in_order(tiles: Iterable[Tile]) -> Tiles:
    return tuple(sorted(tiles, key=_ORDER.__getitem__))


def without(tiles: Tiles, *gone: Tile) -> Tiles:
    """`tiles` less one copy for each of `gone`."""
    left = list(tiles)
    for tile in gone:
        left.remove(tile)
    return tuple(left)

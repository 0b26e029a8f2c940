"""Runs, groups and pairs in 101: when one is valid, what it is worth, and which tiles it takes."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias

from games.engine.events import Meld
from games.engine.moves import NewMeld, RunEnd
from games.engine.tiles import COLOURS, FALSE_JOKER, NUMBERS, Tile, Tiles, colour, face_of, number
from okeyserver.sentences import Sentence

AnyMeld: TypeAlias = Meld | NewMeld


def fault(meld: AnyMeld, okey: Tile) -> Sentence | None:
    """Why these tiles are not the set that they claim to be."""
    faces = _plain_faces(meld.tiles, okey)
    if meld.kind == "pair":
        if len(meld.tiles) != 2:
            return Sentence("a pair has exactly two tiles")
        return Sentence("a pair is two identical tiles, or an okey with any tile") if len(set(faces)) > 1 else None
    if len(meld.tiles) < 3 or not faces:
        if meld.kind == "run":
            return Sentence("a run has at least three tiles")
        return Sentence("a group has at least three tiles")
    if meld.kind == "run":
        return _run_fault(meld.tiles, okey)
    if len(meld.tiles) > len(COLOURS):
        return Sentence("a group has at most four tiles")
    if len(set(map(number, faces))) > 1:
        return Sentence("the tiles of a group all have the same number")
    return Sentence("a group cannot repeat a colour") if len(set(faces)) < len(faces) else None


def readings(tiles: Tiles, okey: Tile) -> list[Tiles]:
    """Each run that these tiles could be meant as, from low to high.

    Written in order, upwards or downwards, they settle what each okey stands for. Otherwise it may go wherever it fits.
    """
    # One plain tile shows no direction.
    for written in (tiles, tiles[::-1]) if len(_plain_faces(tiles, okey)) > 1 else (tiles,):
        if not fault(NewMeld("run", written), okey):
            return [written]
    return runs_of(tiles, okey)


def runs_of(tiles: Tiles, okey: Tile) -> list[Tiles]:
    """Every order in which these tiles are a run, the lowest run first."""
    plain = {number(face_of(tile, okey)): tile for tile in tiles if tile != okey}
    spans = (NUMBERS[low : low + len(tiles)] for low in range(len(NUMBERS) - len(tiles) + 1))
    runs = (tuple(plain.get(count, okey) for count in span) for span in spans)
    return [run for run in runs if sorted(run) == sorted(tiles) and not fault(NewMeld("run", run), okey)]


def points(melds: Iterable[AnyMeld], okey: Tile) -> int:
    return sum(sum(numbers(meld, okey)) for meld in melds)


def numbers(meld: AnyMeld, okey: Tile) -> tuple[int, ...]:
    """What each tile of a valid set counts. Two okeys in a pair stand for themselves."""
    place, face = next(((at, face_of(tile, okey)) for at, tile in enumerate(meld.tiles) if tile != okey), (0, okey))
    if meld.kind != "run":
        return (number(face),) * len(meld.tiles)
    return tuple(number(face) - place + at for at in range(len(meld.tiles)))


@lru_cache(maxsize=4096)
def extensions(meld: AnyMeld, okey: Tile) -> Mapping[Tile, tuple[RunEnd | None, ...]]:
    """Each tile that would extend the set, with the ends that it fits; a group has the one end None."""
    fits: dict[Tile, tuple[RunEnd | None, ...]] = {}
    if meld.kind == "run":
        counts, suit = numbers(meld, okey), colour(_plain_faces(meld.tiles, okey)[0])
        beyond: dict[RunEnd, int] = {"low": counts[0] - 1, "high": counts[-1] + 1}
        fits = {tile_for(f"{suit}{count}", okey): (end,) for end, count in beyond.items() if count in NUMBERS}
    elif meld.kind == "group" and len(meld.tiles) < len(COLOURS):
        fits = dict.fromkeys(_missing_colours(meld, okey), (None,))
    if fits:
        fits[okey] = tuple(dict.fromkeys(end for (end,) in fits.values()))
    return fits


@lru_cache(maxsize=4096)
def swaps(meld: AnyMeld, okey: Tile) -> Mapping[Tile, int]:
    """Each tile that would free an okey from the set, with that okey's place."""
    places = [place for place, tile in enumerate(meld.tiles) if tile == okey]
    faces = _plain_faces(meld.tiles, okey)
    if not places or not faces:
        return {}
    if meld.kind == "run":
        counts = numbers(meld, okey)
        return {tile_for(f"{colour(faces[0])}{counts[place]}", okey): place for place in places}
    if meld.kind == "pair":
        return {tile_for(faces[0], okey): places[0]}
    missing = _missing_colours(meld, okey)
    return {missing[0]: places[0]} if len(missing) == 1 else {}


def extending(melds: Iterable[AnyMeld], okey: Tile) -> frozenset[Tile]:
    """The tiles that would extend any of these sets."""
    return frozenset(tile for meld in melds for tile in extensions(meld, okey))


def tiles_of(melds: Iterable[AnyMeld]) -> Tiles:
    return tuple(tile for meld in melds for tile in meld.tiles)


def tile_for(face: Tile, okey: Tile) -> Tile:
    """The plain tile with this face. The okeys are wild, so the false jokers play their face."""
    return FALSE_JOKER if face == okey else face


def _plain_faces(tiles: Tiles, okey: Tile) -> list[Tile]:
    return [face_of(tile, okey) for tile in tiles if tile != okey]


def _missing_colours(group: AnyMeld, okey: Tile) -> list[Tile]:
    faces = _plain_faces(group.tiles, okey)
    return [tile_for(face, okey) for suit in COLOURS if (face := f"{suit}{number(faces[0])}") not in faces]


def _run_fault(tiles: Tiles, okey: Tile) -> Sentence | None:
    if len(set(map(colour, _plain_faces(tiles, okey)))) > 1:
        return Sentence("the tiles of a run all have the same colour")
    starts = {number(face_of(tile, okey)) - place for place, tile in enumerate(tiles) if tile != okey}
    if len({start % len(NUMBERS) for start in starts}) > 1:
        return Sentence("a run's numbers follow one another")
    if min(starts) < 1 or max(starts) + len(tiles) - 1 > NUMBERS[-1]:
        return Sentence("a run stays between 1 and 13, and in 101 no 1 follows the 13")
    return None

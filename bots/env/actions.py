"""The actions' numbers. Trained agents depend on them, so a new action can only go at the end."""

from itertools import combinations
from typing import TypeAlias

from bots.env.slots import SLOT_NAMES
from games.engine.moves import MeldKind, RunEnd
from games.engine.tiles import COLOURS, FACES, NUMBERS, Tile

# A set by its faces, with None for an okey.
Faces: TypeAlias = tuple[Tile | None, ...]

# Each player can lay 21 tiles, which make ten pairs.
MOST_MELDS = 40


def _sets() -> list[tuple[MeldKind, Faces]]:
    """Every run of three, every group and every pair, with okeys in every place."""
    runs = [
        tuple(None if at in wild else f"{colour}{low + at}" for at in range(3))
        for colour in COLOURS
        for low in NUMBERS[:-2]
        for okeys in range(3)
        for wild in combinations(range(3), okeys)
    ]
    groups = [
        (*(f"{colour}{number}" for colour in colours), *[None] * okeys)
        for number in NUMBERS
        for size in (3, 4)
        for okeys in range(3)
        for colours in combinations(COLOURS, size - okeys)
    ]
    pairs = [*((face, other) for face in FACES for other in (face, None)), (None, None)]
    kinds: dict[MeldKind, list[Faces]] = {"run": runs, "group": groups, "pair": [*pairs]}
    return [(kind, faces) for kind, sets in kinds.items() for faces in sets]


def _by_tile(verb: str) -> list[str]:
    return [f"{verb} {name}" for name in SLOT_NAMES]


_SETS = _sets()
_SHARED = ("draw", "take", *_by_tile("discard"))
CLASSIC = (*_SHARED, "show", *_by_tile("finish"))
YUZBIR = (
    *_SHARED,
    *("return", "best sets", "best pairs", "lay", "extend", "extend okey"),
    *_by_tile("lay off"),
    *_by_tile("swap"),
    *(f"on {meld}{end}" for meld in range(1, MOST_MELDS + 1) for end in ("", " low")),
    *(" ".join([kind, *(face or "okey" for face in faces)]) for kind, faces in _SETS),
)

DRAW, TAKE, DISCARD = map(_SHARED.index, ("draw", "take", "discard Y1"))
SHOW, FINISH = map(CLASSIC.index, ("show", "finish Y1"))
RETURN, BEST_SETS, BEST_PAIRS, LAY = map(YUZBIR.index, ("return", "best sets", "best pairs", "lay"))
EXTEND, EXTEND_OKEY, LAY_OFF, SWAP, _ON = map(YUZBIR.index, ("extend", "extend okey", "lay off Y1", "swap Y1", "on 1"))
SETS = {each: action for action, each in enumerate(_SETS, len(YUZBIR) - len(_SETS))}


def on_meld(meld: int, end: RunEnd | None) -> int:
    return _ON + 2 * (meld - 1) + (end == "low")

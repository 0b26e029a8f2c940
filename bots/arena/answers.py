"""Reads what a bot answers. The engine trusts a move's types, but a bot may hand over lists or NumPy's values."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any, get_args

from bots.brain.choice import Choice
from games.engine.moves import Discard, Draw, Finish, LayMelds, LayOff, MeldKind, Move, NewMeld, RunEnd, Source, Swap
from games.engine.tiles import TILES, Tile


class MalformedMove(ValueError):
    """Something that the rules cannot even judge."""

    def __init__(self, answer: str, why: str) -> None:
        super().__init__(answer, why)
        self.deed = f"answered {answer}, which is not a move: {why}"

    def __str__(self) -> str:
        return "{} is not a move: {}.".format(*self.args)


def well_formed(answer: object) -> Move:
    try:
        return _move(answer.move if isinstance(answer, Choice) else answer)
    except (TypeError, ValueError) as why:
        raise MalformedMove(f"{answer!r:.200}", str(why)) from None


def _move(answer: object) -> Move:
    match answer:
        case Draw(source):
            return Draw(_one_of(Source, source))
        case Discard(tile) | Finish(tile):
            return type(answer)(_tile(tile))
        case LayOff(meld, tile, end):
            return LayOff(_meld_id(meld), _tile(tile), None if end is None else _one_of(RunEnd, end))
        case Swap(meld, tile):
            return Swap(_meld_id(meld), _tile(tile))
        case LayMelds(melds):
            return LayMelds(tuple(map(_new_meld, _several(melds, "NewMeld"))))
    if not isinstance(answer, Move):
        raise TypeError("choose from sight.legal_moves")
    return answer


def _new_meld(meld: object) -> NewMeld:
    if not isinstance(meld, NewMeld):
        raise TypeError(f"{meld!r:.60} is not a NewMeld(kind, tiles)")
    return NewMeld(_one_of(MeldKind, meld.kind), tuple(map(_tile, _several(meld.tiles, "tiles"))))


def _several(things: object, of: str) -> Iterable[object]:
    if isinstance(things, str) or not isinstance(things, Iterable):
        raise TypeError(f"{things!r:.60} is not a tuple of {of}")
    return things


def _tile(tile: object) -> Tile:
    if str(tile) not in TILES:
        raise ValueError(f"{tile!r:.60} is not a tile, such as 'R5' or 'J'")
    return str(tile)


def _meld_id(meld: object) -> int:
    if not isinstance(meld, Integral):
        raise TypeError(f"{meld!r:.60} is not a meld's id")
    return int(meld)


def _one_of(words: Any, word: object) -> Any:
    if str(word) not in get_args(words):
        raise ValueError(f"{word!r:.60} is not one of: {', '.join(get_args(words))}")
    return str(word)

"""Keeps a bot from a fine that it can avoid for certain."""

from collections.abc import Iterator
from itertools import chain

from bots.brain.yuzbir.openings import having_taken
from games.engine.moves import Discard, Draw, LayMelds, LayOff, Move, Return, Swap
from games.engine.sight import Sight
from games.engine.yuzbir.fines import free_tiles, way_round_a_fine
from games.engine.yuzbir.position import Position
from games.engine.yuzbir.timeout import harmless_move


def first_unfined(sight: Sight, wishes: Iterator[Move]) -> Move:
    """The first of a bot's moves, best first, that leads to no fine; else any move that does not; else its best."""
    position, best = Position.of(sight), next(wishes)
    for move in chain([best], wishes):
        if _unfined(sight, position, move):
            return move
    if free_tiles(position):
        return harmless_move(position)
    return way_round_a_fine(position) or best


def _unfined(sight: Sight, position: Position, move: Move) -> bool:
    match move:
        case LayMelds() | LayOff() | Swap():
            return _can_end_unfined(position.after(move))
        case Discard(tile):
            return tile in free_tiles(position)
        case Return():
            return not position.rules.return_fine
        case Draw("discard") if sight.on_offer:
            return _can_end_unfined(having_taken(position, sight.on_offer))
    return True


def _can_end_unfined(position: Position) -> bool:
    return bool(free_tiles(position) or way_round_a_fine(position))

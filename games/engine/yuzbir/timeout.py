"""Ends the turn of a player whose clock ran out, changing as little as it can."""

from collections import deque

from games.engine.moves import Discard, Move
from games.engine.tiles import Tile
from games.engine.yuzbir.legal import lays
from games.engine.yuzbir.position import Lay, Position
from games.engine.yuzbir.solver import best_pairs, best_sets, left_over

# Only a hand whose every tile fits the table is searched, and such hands are small.
MOST_POSITIONS = 200


def harmless_move(position: Position) -> Move:
    """A throw that costs no fine; failing that, a step toward one; failing that, any throw but an okey."""
    if free := _free_tiles(position):
        return Discard(_least_missed(position, free))
    if step := _way_round_a_fine(position):
        return step
    plain = [tile for tile in position.hand if tile != position.okey]
    return Discard(_least_missed(position, plain or [position.okey]))


def _free_tiles(position: Position) -> list[Tile]:
    fined = position.fined_tiles()
    return [tile for tile in position.hand if tile not in fined]


def _least_missed(position: Position, tiles: list[Tile]) -> Tile:
    """The newest tile that is in no set and no pair, so the hand stays as its owner left it."""
    hand, okey = position.hand, position.okey
    outside_sets = left_over(hand, best_sets(hand, okey))
    outside_pairs = left_over(hand, best_pairs(hand, okey))
    return max(reversed(tiles), key=lambda tile: (tile in outside_sets, tile in outside_pairs))


def _way_round_a_fine(start: Position) -> Lay | None:
    """The first of the fewest lays after which a plain tile is free to throw, or else an okey goes out."""
    waiting: deque[tuple[Lay | None, Position]] = deque([(None, start)])
    seen: set[Position] = set()
    out_with_okey = None
    while waiting and len(seen) < MOST_POSITIONS:
        first, position = waiting.popleft()
        for move in lays(position):
            following = position.after(move)
            free = _free_tiles(following)
            if free == [start.okey]:
                out_with_okey = out_with_okey or first or move
            elif free:
                return first or move
            elif following not in seen:
                seen.add(following)
                waiting.append((first or move, following))
    return out_with_okey

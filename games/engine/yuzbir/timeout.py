"""Ends the turn of a player whose clock ran out, changing as little as it can."""

from games.engine.moves import Discard, Move, Return
from games.engine.tiles import Tile
from games.engine.yuzbir.fines import free_tiles, way_round_a_fine
from games.engine.yuzbir.position import Position
from games.engine.yuzbir.solver import best_pairs, best_sets, left_over


def harmless_move(position: Position) -> Move:
    """A throw that costs no fine; failing that, a step toward one; failing that, any throw but an okey.

    A taken tile goes back, unless that is fined and the tile can be used.
    """
    if position.board.must_use:
        return (position.rules.return_fine and way_round_a_fine(position)) or Return()
    if free := free_tiles(position):
        return Discard(_least_missed(position, free))
    if step := way_round_a_fine(position):
        return step
    plain = [tile for tile in position.hand if tile != position.okey]
    return Discard(_least_missed(position, plain or [position.okey]))


def _least_missed(position: Position, tiles: list[Tile]) -> Tile:
    """The newest tile that is in no set and no pair, so the hand stays as its owner left it."""
    hand, okey = position.hand, position.okey
    outside_sets = left_over(hand, best_sets(hand, okey))
    outside_pairs = left_over(hand, best_pairs(hand, okey))
    return max(reversed(tiles), key=lambda tile: (tile in outside_sets, tile in outside_pairs))

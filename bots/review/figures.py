"""Where a move leaves a hand, in figures that a player can set beside another move's."""

from msgspec import UNSET, Struct, UnsetType

from bots.brain.classic.hand import Hand
from bots.brain.classic.reading import seen
from games.engine.moves import Discard, Draw, LayMelds, LayOff, Move, Return, Swap
from games.engine.options import ClassicRules
from games.engine.sight import Sight
from games.engine.tiles import Tile, Tiles, face_of, number, without
from games.engine.yuzbir.fines import FINE
from games.engine.yuzbir.position import Position
from games.engine.yuzbir.scoring import OKEY_IN_HAND
from games.engine.yuzbir.solver import best_opening


class MoveFigures(Struct):
    """The hand after a move. A figure that does not apply is left out."""

    distance: int | UnsetType = UNSET
    """In the classic family, how many more tiles it needs."""
    unseen: int | UnsetType = UNSET
    """In the classic family, how many unseen tiles would help."""
    points: int | UnsetType = UNSET
    """In 101, what the sets of a hand that has not opened are worth."""
    pairs: int | UnsetType = UNSET
    """In 101, the pairs of a hand that has not opened."""
    tiles: int | UnsetType = UNSET
    """In 101, how many tiles an open hand has."""
    count: int | UnsetType = UNSET
    """In 101, what the tiles of an open hand add up to."""
    fine: int | UnsetType = UNSET
    """What the move is fined."""


def figures(sight: Sight, move: Move) -> MoveFigures:
    return _classic(sight, move) if isinstance(sight.rules, ClassicRules) else _yuzbir(sight, move)


def _classic(sight: Sight, move: Move) -> MoveFigures:
    solver, gone = Hand(sight).solver, tuple(seen(sight))

    def keeping(tiles: Tiles, out_of_reach: Tiles) -> tuple[int, int]:
        outlook = solver.outlook(tiles, solver.nearest(tiles)[0], out_of_reach)
        return outlook.distance, outlook.unseen

    def throwing(tiles: Tiles, tile: Tile, out_of_reach: Tiles) -> tuple[int, int]:
        return keeping(without(tiles, tile), (*out_of_reach, tile))

    match move:
        case Discard(tile):
            return MoveFigures(*throwing(sight.hand, tile, gone))
        case Draw("discard") if sight.on_offer:
            held, gone = (*sight.hand, sight.on_offer), without(gone, sight.on_offer)
            throws = [throwing(held, tile, gone) for tile in held]
            return MoveFigures(*min(throws, key=lambda after: (after[0], -after[1])))
        case Draw():
            return MoveFigures(*keeping(sight.hand, gone))
    return MoveFigures()


def _yuzbir(sight: Sight, move: Move) -> MoveFigures:
    position = Position.of(sight)
    match move:
        case LayMelds() | LayOff() | Swap():
            return _holding(position.after(move).hand, sight.okey, opened=True)
        case Discard(tile):
            kept = _holding(without(sight.hand, tile), sight.okey, opened=bool(position.opened))
            kept.fine = FINE if tile in position.fined_tiles() else UNSET
            return kept
        case Return() if position.rules.return_fine:
            return MoveFigures(fine=FINE)
        case Draw(source) if not position.opened:
            taken = (sight.on_offer,) if source == "discard" and sight.on_offer else ()
            return _holding((*sight.hand, *taken), sight.okey, opened=False)
    return MoveFigures()


def _holding(tiles: Tiles, okey: Tile, *, opened: bool) -> MoveFigures:
    if opened:
        count = sum(OKEY_IN_HAND if tile == okey else number(face_of(tile, okey)) for tile in tiles)
        return MoveFigures(tiles=len(tiles), count=count)
    opening = best_opening(tiles, okey)
    return MoveFigures(points=opening.points, pairs=opening.pairs)

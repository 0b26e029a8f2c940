"""The easy and medium bots: they lay whatever they can at once, and differ in what they take and throw."""

from random import Random

from bots.brain.yuzbir.near import partners, worth
from bots.brain.yuzbir.openings import having_taken, mindful_of_partner
from games.engine.moves import Discard, Draw, LayMelds, LayOff, Move, Return, Swap
from games.engine.sight import Sight
from games.engine.tiles import Tile, in_order
from games.engine.yuzbir.legal import lays
from games.engine.yuzbir.position import Position
from games.engine.yuzbir.solver import best_sets, left_over


def easy(sight: Sight, rng: Random) -> Move:
    """Looks at the discard only once it has opened, and throws any tile that is in no set."""
    position = Position.of(sight)
    if sight.phase == "draw":
        return _draw(sight, position) if position.opened else Draw("pile")
    return _lay(sight, position) or Discard(rng.choice(_spare(position)))


def medium(sight: Sight) -> Move:
    """Takes any discard that it can use. It keeps high and connected tiles until it opens, and low ones after."""
    position = Position.of(sight)
    if sight.phase == "draw":
        return _draw(sight, position)
    if move := _lay(sight, position):
        return move
    hand, okey, spare = sight.hand, sight.okey, _spare(position)
    if position.opened:
        return Discard(max(spare, key=lambda tile: worth(tile, okey)))

    def promise(tile: Tile) -> tuple[int, int]:
        company = sum(partner in hand for partner in partners(tile, okey))
        return (hand.count(tile), (1 + company) * worth(tile, okey))

    return Discard(min(spare, key=promise))


def _draw(sight: Sight, position: Position) -> Draw:
    take = Draw("discard")
    if sight.on_offer and take in sight.legal_moves and lays(having_taken(position, sight.on_offer)):
        return take
    return Draw("pile")


def _lay(sight: Sight, position: Position) -> Move | None:
    """Swaps come first, since they win an okey, and okeys are laid off last."""
    order = (Swap, LayMelds, LayOff)
    moves = [move for kind in order for move in sight.legal_moves if isinstance(move, kind)]
    if not moves:
        return Return() if position.board.must_use else None
    move = min(moves, key=lambda move: isinstance(move, LayOff) and move.tile == sight.okey)
    return mindful_of_partner(position, move.melds) if isinstance(move, LayMelds) else move


def _spare(position: Position) -> list[Tile]:
    """The tiles that cost least to throw: no fine, then no okey, then in no set."""
    hand, okey, fined = position.hand, position.okey, position.fined_tiles()
    loose = left_over(hand, best_sets(hand, okey))
    harm = {tile: (tile in fined, tile == okey, tile not in loose) for tile in in_order(hand)}
    least = min(harm.values())
    return [tile for tile in harm if harm[tile] == least]

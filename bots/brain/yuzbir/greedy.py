"""The easy and medium bots: they lay whatever they can at once, and differ in what they take and throw."""

from collections.abc import Callable, Iterator
from random import Random

from bots.brain.yuzbir.careful import first_unfined
from bots.brain.yuzbir.near import partners, worth
from bots.brain.yuzbir.openings import having_taken, mindful_of_partner
from bots.brain.yuzbir.views import unseen_tiles
from games.engine.moves import Discard, Draw, LayMelds, LayOff, Move, Return, Swap
from games.engine.options import YuzbirRules
from games.engine.sight import Sight
from games.engine.tiles import Tile, in_order
from games.engine.yuzbir.legal import lays
from games.engine.yuzbir.position import Position
from games.engine.yuzbir.solver import best_sets, left_over


def easy(sight: Sight, rng: Random) -> Move:
    """Looks at the discard only once it has opened, and throws any tile that is in no set."""
    position = Position.of(sight)
    if sight.phase == "draw" and not position.opened:
        return Draw("pile")
    return first_unfined(sight, _wishes(sight, position, rng.choice))


def medium(sight: Sight) -> Move:
    """Takes any discard that it can use. It keeps high and connected tiles until it opens, and low ones after."""
    position, hand, okey = Position.of(sight), sight.hand, sight.okey

    def promise(tile: Tile) -> tuple[int, int]:
        company = sum(partner in hand for partner in partners(tile, okey))
        return (hand.count(tile), (1 + company) * worth(tile, okey))

    def throw(spare: list[Tile]) -> Tile:
        return max(spare, key=lambda tile: worth(tile, okey)) if position.opened else min(spare, key=promise)

    wishes = _wishes(sight, position, throw)
    # Under the default rules it is the yardstick for other bots, so it plays as it always has, without looking ahead.
    return next(wishes) if position.rules == YuzbirRules() else first_unfined(sight, wishes)


def _wishes(sight: Sight, position: Position, throw: Callable[[list[Tile]], Tile]) -> Iterator[Move]:
    """The moves that the bot would make, best first."""
    if sight.phase == "draw":
        take = Draw("discard")
        if sight.on_offer and take in sight.legal_moves and lays(having_taken(position, sight.on_offer)):
            yield take
        yield Draw("pile")
        return
    # Swaps come first, since they win an okey, and okeys are laid off last.
    moves = [move for kind in (Swap, LayMelds, LayOff) for move in sight.legal_moves if isinstance(move, kind)]
    for move in sorted(moves, key=lambda move: isinstance(move, LayOff) and move.tile == sight.okey):
        yield mindful_of_partner(position, move.melds) if isinstance(move, LayMelds) else move
    yield Return() if position.board.must_use else Discard(throw(_spare(sight, position)))


def _spare(sight: Sight, position: Position) -> list[Tile]:
    """The tiles that cost least to throw: no fine, then no okey, then in no set, then no risk of a feeding fine."""
    hand, okey, fined = position.hand, position.okey, position.fined_tiles()
    loose = left_over(hand, best_sets(hand, okey))
    risky = _feeding(sight, position) if position.rules.feeding_fine else set()
    harm = {tile: (tile in fined, tile == okey, tile not in loose, tile in risky) for tile in in_order(hand)}
    least = min(harm.values())
    return [tile for tile in harm if harm[tile] == least]


def _feeding(sight: Sight, position: Position) -> set[Tile]:
    """The tiles that the next player might open with: they make a set with unseen tiles, and were not thrown there."""
    right, okey, unseen = (sight.seat + 1) % 4, sight.okey, set(unseen_tiles(sight))
    if position.board.opened[right] or not sight.pile:
        return set()
    return {
        tile
        for tile in set(sight.hand) - {okey, *sight.discards[right]}
        if any(partner in unseen and thirds & unseen for partner, thirds in partners(tile, okey).items())
    }

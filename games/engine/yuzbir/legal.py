"""Lists what a player may put on the table: every lay-off and swap, and the best meld."""

from games.engine.moves import LayMelds, LayOff, NewMeld, Swap
from games.engine.tiles import Tile
from games.engine.yuzbir.melds import extensions, swaps
from games.engine.yuzbir.position import Lay, Position
from games.engine.yuzbir.search import Leave
from games.engine.yuzbir.solver import best_pairs, best_sets


def lays(position: Position) -> tuple[Lay, ...]:
    melds = best_meld(position)
    return (*([LayMelds(melds)] if melds else []), *lay_offs(position), *okey_swaps(position))


def best_meld(position: Position) -> tuple[NewMeld, ...]:
    """Runs and groups if the player may lay any, and otherwise pairs."""
    return sets_to_lay(position) or pairs_to_lay(position)


def sets_to_lay(position: Position) -> tuple[NewMeld, ...]:
    """Those that go out, or else those worth most. An open player adds pairs where the table allows them."""
    if position.opened == "pairs":
        return ()
    hand, okey, taken = position.hand, position.okey, position.board.must_use
    pairs = position.opened is not None and "pairs" in position.board.opened
    melds = best_sets(hand, okey, Leave.ONE, using=taken, pairs=pairs)
    return _if_enough(position, melds or best_sets(hand, okey, Leave.SOME, using=taken, pairs=pairs))


def pairs_to_lay(position: Position) -> tuple[NewMeld, ...]:
    if position.opened == "sets" and "pairs" not in position.board.opened:
        return ()
    return _if_enough(position, best_pairs(position.hand, position.okey, using=position.board.must_use, keep_one=True))


def lay_offs(position: Position) -> list[LayOff]:
    playable = _playable(position) if len(position.hand) > 1 else set()
    return [
        LayOff(meld.id, tile, end)
        for meld in position.board.melds
        for tile, ends in extensions(meld, position.okey).items()
        if tile in playable
        for end in ends
        if position.has_room(meld.id, end)
    ]


def okey_swaps(position: Position) -> list[Swap]:
    playable = _playable(position)
    return [
        Swap(meld.id, tile) for meld in position.board.melds for tile in swaps(meld, position.okey) if tile in playable
    ]


def _playable(position: Position) -> set[Tile]:
    if position.opened is None:
        return set()
    return {position.board.must_use} if position.board.must_use else set(position.hand)


def _if_enough(position: Position, melds: tuple[NewMeld, ...]) -> tuple[NewMeld, ...]:
    return () if melds and position.opened is None and position.short_of_opening(melds) else melds

"""What every level does alike when it takes a discard or opens."""

from dataclasses import replace
from itertools import combinations

from games.engine.moves import LayMelds, NewMeld
from games.engine.tiles import Tile
from games.engine.yuzbir.melds import points, tiles_of
from games.engine.yuzbir.position import Position


def having_taken(position: Position, tile: Tile) -> Position:
    board = replace(position.board, must_use=tile, just_opened=False, laid_off=())
    return replace(position, hand=(*position.hand, tile), board=board)


def mindful_of_partner(position: Position, melds: tuple[NewMeld, ...]) -> LayMelds:
    """Where an opening raises the bar, and mostly for the partner, it is kept low. The other sets can follow it."""
    rules, opened, taken = position.rules, position.board.opened, position.board.must_use
    partner_waits = rules.teams and opened[(position.seat + 2) % 4] is None
    if position.opened or not (rules.escalating and partner_waits and opened.count(None) < 4):
        return LayMelds(melds)
    enough = (
        some
        for size in range(1, len(melds) + 1)
        for some in combinations(melds, size)
        if not position.short_of_opening(some) and (taken is None or taken in tiles_of(some))
    )
    if melds[0].kind == "pair":
        return LayMelds(next(enough))
    return LayMelds(min(enough, key=lambda some: points(some, position.okey)))

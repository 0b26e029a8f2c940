"""Which moves are fined, and how a turn can be played out without a fine."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations

from games.engine.events import Fined, MoveEvent, TileDiscarded, TileReturned, TilesMelded
from games.engine.moves import LayMelds, NewMeld, Refusal
from games.engine.tiles import Tile, in_order
from games.engine.yuzbir.legal import best_meld, lay_offs, lays, okey_swaps
from games.engine.yuzbir.melds import fault, runs_of
from games.engine.yuzbir.position import Lay, Position
from games.engine.yuzbir.search import LONGEST_RUN

FINE = 101
# Only a hand whose every tile fits the table is searched far, and such hands are small.
MOST_POSITIONS = 400
MOST_TILES_TO_SPLIT = 10


def fines_for(position: Position, event: MoveEvent) -> tuple[Fined, ...]:
    """`position` is the mover's, just before the move."""
    rules, taken = position.rules, position.board.must_use
    match event:
        case TileDiscarded(seat, tile) if tile in position.fined_tiles():
            fitted = position.melds_fitted_by(tile)
            return (Fined(seat, tile, FINE, "okey" if tile == position.okey else "playable", fitted),)
        case TileReturned(seat, tile) if rules.return_fine:
            return (Fined(seat, tile, FINE, "returned", position.melds_fitted_by(tile)),)
        case TilesMelded(seat, melds) if rules.feeding_fine and taken and position.opened is None:
            return (Fined((seat - 1) % 4, taken, FINE, "fed", tuple(meld.id for meld in melds if taken in meld.tiles)),)
    return ()


def free_tiles(position: Position) -> list[Tile]:
    """Those that can be thrown now without a fine."""
    if position.board.must_use:
        return []
    fined = position.fined_tiles()
    return [tile for tile in position.hand if tile not in fined]


def way_round_a_fine(position: Position) -> Lay | None:
    """The first of some lays after which a plain tile is free to throw, or else an okey goes out.

    It looks for the fewest. Failing that it goes deep, since a hand that fits all over the table may have to go out.
    """
    return _search(position, _listed_lays, deep=False) or _search(position, _every_lay, deep=True)


def _search(start: Position, lays_in: Callable[[Position], Iterable[Lay]], *, deep: bool) -> Lay | None:
    waiting: deque[tuple[Lay | None, Position]] = deque([(None, start)])
    seen: set[object] = set()
    out_with_okey = None
    while waiting and len(seen) < MOST_POSITIONS:
        first, position = waiting.pop() if deep else waiting.popleft()
        for move in lays_in(position):
            following = position.after(move)
            free = free_tiles(following)
            if free == [start.okey]:
                out_with_okey = out_with_okey or first or move
            elif free:
                return first or move
            elif (key := (in_order(following.hand), following.board.melds)) not in seen:
                seen.add(key)
                waiting.append((first or move, following))
    return out_with_okey


def _listed_lays(position: Position) -> Iterable[Lay]:
    """A taken tile is laid alone where it can be."""
    listed = lays(position)
    return sorted(listed, key=lambda lay: isinstance(lay, LayMelds)) if position.board.must_use else listed


def _every_lay(position: Position) -> Iterator[Lay]:
    """The best meld may leave only fined tiles where a lesser one would not."""
    yield from lay_offs(position)
    yield from okey_swaps(position)
    if best := best_meld(position):
        lesser = [best[:place] + best[place + 1 :] for place in range(len(best))]
        if position.opened and len(position.hand) <= MOST_TILES_TO_SPLIT:
            lesser = [(meld,) for meld in _sets_in(position)]
        for move in map(LayMelds, (best, *lesser)):
            try:
                position.judge(move)
            except Refusal:
                continue
            yield move


def _sets_in(position: Position) -> Iterator[NewMeld]:
    for size in range(2, LONGEST_RUN + 1):
        for tiles in dict.fromkeys(combinations(in_order(position.hand), size)):
            yield from (NewMeld("run", run) for run in runs_of(tiles, position.okey))
            if not fault(meld := NewMeld("pair" if size == 2 else "group", tiles), position.okey):
                yield meld

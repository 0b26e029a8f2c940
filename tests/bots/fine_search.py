"""Whether a turn of 101 can end without a fine, by trying every move on the referee. It uses no solver or bot."""

from itertools import combinations, permutations

from games.engine import moves as m
from games.engine.events import Fined
from games.engine.table import Table


def every_move(round, seat):
    hand = sorted(round.hands[seat])
    yield from map(m.Discard, dict.fromkeys(hand))
    for tile in dict.fromkeys(hand):
        for meld in round.board.melds:
            yield from (m.Swap(meld.id, tile), m.LayOff(meld.id, tile, "low"), m.LayOff(meld.id, tile, "high"))
    # A longer run is two of these.
    for size in range(2, 6):
        for tiles in dict.fromkeys(combinations(hand, size)):
            yield m.LayMelds((m.NewMeld("pair" if size == 2 else "group", tiles),))
            if size > 2 and len({tile[0] for tile in tiles if tile not in (round.okey, "J")}) < 2:
                yield from (m.LayMelds((m.NewMeld("run", run),)) for run in dict.fromkeys(permutations(tiles)))


def can_avoid_a_fine(game, match, tried=None):
    """For the seat on turn, which has its tile. It tries no opening of several sets, and no giving back."""
    seat, tried = match.turn.seat, set() if tried is None else tried
    key = tuple(sorted(match.dealt.hands[seat])), match.dealt.board.melds, frozenset(match.dealt.board.laid_off)
    if key in tried:
        return False
    tried.add(key)
    for move in every_move(match.dealt, seat):
        table = Table(match, game.now, game.deck_source)
        try:
            table.play(seat, move)
        except m.Refusal:
            continue
        if not isinstance(move, m.Discard):
            if can_avoid_a_fine(game, table.match, tried):
                return True
        elif not any(isinstance(entry.event, Fined) for entry in table.entries):
            return True
    return False

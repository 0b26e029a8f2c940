"""The hard bot: it tries the ways to play out its turn, and picks the one that it expects to score least."""

from collections.abc import Iterator
from dataclasses import replace

from bots.brain.yuzbir.careful import first_unfined
from bots.brain.yuzbir.closed import Closed
from bots.brain.yuzbir.opened import Opened
from bots.brain.yuzbir.openings import having_taken, mindful_of_partner
from bots.brain.yuzbir.reading import Reading
from games.engine.moves import Discard, Draw, LayMelds, LayOff, Move, NewMeld, Return, Swap
from games.engine.sight import Sight
from games.engine.tiles import Tile, in_order, without
from games.engine.yuzbir import legal
from games.engine.yuzbir.fines import FINE
from games.engine.yuzbir.melds import extending, tiles_of
from games.engine.yuzbir.position import Lay, Position
from games.engine.yuzbir.scoring import Finish
from games.engine.yuzbir.search import Leave
from games.engine.yuzbir.solver import best_sets, left_over

# Past this many positions in one decision, each line is followed without branching.
MOST_POSITIONS = 60
TAKE, DRAW = Draw("discard"), Draw("pile")


def move(sight: Sight) -> Move:
    return Planner(sight).choice()


def cost(sight: Sight, played: Move) -> float:
    """The points of this round that a legal move is expected to lose beside the hard bot's own."""
    planner = Planner(sight)
    return max(0.0, planner.expected(played) - planner.expected(planner.choice()))


class Planner:
    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.start = Position.of(sight)
        self.reading = Reading(sight)
        self._turns = self.reading.turns(drawing=False)
        self._closed = Closed(self.start, self.reading)
        self._known: dict[object, float] = {}

    def choice(self) -> Move:
        moves = self.candidates()
        return first_unfined(self.sight, iter(sorted(moves, key=self.expected) if len(moves) > 1 else moves))

    def candidates(self) -> list[Move]:
        """The moves worth weighing. Of equals, the first is played."""
        start, sight = self.start, self.sight
        if sight.phase == "draw":
            return [DRAW, TAKE] if TAKE in sight.legal_moves and self._lays(self._taken()) else [DRAW]
        lays = self._lays(start)
        if start.board.must_use:
            return [*lays, Return()]
        return [*lays, *map(Discard, self._throws(start))] if _may_stop(start, lays) else [*lays]

    def expected(self, move: Move) -> float:
        """The round's score, fines to come included, after this move and the best rest of the turn."""
        start = self.start
        if isinstance(move, LayMelds | LayOff | Swap):
            return self._after_lay(start, move)
        if isinstance(move, Discard):
            if start.opened:
                return self._after_throw(start, Opened(start, self.reading), move.tile)
            return self._closed.expected(self._turns, move.tile) + self._price(start, move.tile)
        if move == TAKE:
            # A tile of no use is given back.
            taken = self._taken()
            return min([self.expected(Return()), *(self._after_lay(taken, lay) for lay in self._lays(taken))])
        return self._after_draw() + FINE * (move == Return() and start.rules.return_fine)

    def _after_lay(self, position: Position, lay: Lay) -> float:
        fines_neighbour = position.rules.feeding_fine and position.board.must_use and not position.opened
        return self._best(position.after(lay)) - (self.reading.rivals_fine if fines_neighbour else 0)

    def _after_draw(self) -> float:
        start = self.start
        turns, given_back = self.reading.turns(drawing=True), start.board.must_use
        if not start.opened:
            return self._closed.expected(turns, given_back)
        return Opened(start, self.reading).expected(
            without(start.hand, given_back) if given_back else start.hand, turns
        )

    def _taken(self) -> Position:
        assert self.sight.on_offer is not None
        return having_taken(self.start, self.sight.on_offer)

    def _best(self, position: Position) -> float:
        """For an open player who is free to throw."""
        key = in_order(position.hand), position.board.melds
        if key not in self._known:
            lays = self._lays(position)[: None if len(self._known) < MOST_POSITIONS else 1]
            scores = [self._best(position.after(lay)) for lay in lays]
            if _may_stop(position, lays):
                opened = Opened(position, self.reading)
                scores += [self._after_throw(position, opened, tile) for tile in self._throws(position)]
            self._known[key] = min(scores)
        return self._known[key]

    def _after_throw(self, position: Position, opened: Opened, tile: Tile) -> float:
        if len(position.hand) == 1:
            return -self.reading.prize * Finish.of(position.board, position.seat, tile, position.okey).multiplier
        return opened.expected(without(position.hand, tile), self._turns) + self._price(position, tile)

    def _price(self, position: Position, tile: Tile) -> float:
        return FINE * (tile in position.fined_tiles()) + self.reading.feeding(tile)

    def _throws(self, position: Position) -> list[Tile]:
        fined, tiles = position.fined_tiles(), dict.fromkeys(in_order(position.hand))
        free = [tile for tile in tiles if tile not in fined]
        if position.opened or not self._turns:
            return free or list(tiles)
        loose = left_over(position.hand, best_sets(position.hand, position.okey))
        return [tile for tile in free if tile in loose] or free or list(tiles)

    def _lays(self, position: Position) -> list[Lay]:
        if not position.opened:
            return [mindful_of_partner(position, melds) for melds in _melds(position)]
        okey, melds = position.okey, _melds(position)
        lay_offs = legal.lay_offs(position)
        plain = [lay for lay in lay_offs if lay.tile != okey]
        if swaps := legal.okey_swaps(position):
            return [*swaps, *map(LayMelds, melds[:1]), *plain[:1]]
        # A tile that no set wants is laid off at once, which leaves only real choices to try.
        wanted = {tile for some in melds for tile in tiles_of(some)}
        if unwanted := next((lay.tile for lay in plain if lay.tile not in wanted), None):
            return [lay for lay in plain if lay.tile == unwanted]
        return [*map(LayMelds, melds), *plain, *_okey_lay_offs(position, lay_offs)]


def _melds(position: Position) -> list[tuple[NewMeld, ...]]:
    """The best sets and the best pairs; and the same with okeys held back, for the table or for the last throw."""
    hand, okey = position.hand, position.okey
    found = []
    for held_back in range(hand.count(okey) + (position.board.must_use != okey)):
        fewer = replace(position, hand=without(hand, *[okey] * held_back))
        found += [legal.sets_to_lay(fewer), legal.pairs_to_lay(fewer)] if fewer.hand else []
        if held_back and position.opened != "pairs":
            found.append(best_sets(fewer.hand, okey, Leave.NONE, using=position.board.must_use))
    return [
        melds for melds in dict.fromkeys(found) if melds and (position.opened or not position.short_of_opening(melds))
    ]


def _okey_lay_offs(position: Position, lay_offs: list[LayOff]) -> Iterator[LayOff]:
    """Those that make room for another tile in hand, and one that merely sheds the okey."""
    okey, shed = position.okey, False
    for lay in lay_offs:
        if lay.tile == okey:
            meld = position.board.meld(lay.meld)
            longer = replace(meld, tiles=(okey, *meld.tiles) if lay.end == "low" else (*meld.tiles, okey))
            if not shed or (extending([longer], okey) - extending([meld], okey)).intersection(position.hand):
                yield lay
            shed = True


def _may_stop(position: Position, lays: list[Lay]) -> bool:
    """Whether throwing now is worth weighing. Holding an okey or waiting for sets can pay; hoarding cannot."""
    if not position.opened:
        return not any(isinstance(lay, LayMelds) and lay.melds[0].kind != "pair" for lay in lays)
    okey = position.okey
    if all(okey in tiles_of(lay.melds) if isinstance(lay, LayMelds) else lay.tile == okey for lay in lays):
        return True
    # Laying one more tile might leave nothing that is free to throw.
    return len(set(position.hand) - position.fined_tiles()) <= 3

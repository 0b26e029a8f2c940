"""The hard bot: it plans the rest of its turn, and makes the first move of the plan that it expects to cost least."""

import json
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.resources import files
from itertools import takewhile
from math import inf

from bots.brain.yuzbir.careful import first_unfined
from bots.brain.yuzbir.openings import having_taken, mindful_of_partner
from bots.brain.yuzbir.plan.layouts import MELD
from bots.brain.yuzbir.plan.network import Network, network_of
from bots.brain.yuzbir.plan.planner import Judge, Plan, even_stakes, judge_of, made, opening, plans, ranked, throwing
from bots.brain.yuzbir.plan.reading import read
from bots.brain.yuzbir.plan.table import LEFT, without_taken
from bots.brain.yuzbir.views import bit_of, new_meld, single_move, tile_of, view_of
from games.engine.moves import Discard, Draw, LayMelds, LayOff, Move, Return, Swap
from games.engine.sight import Sight
from games.engine.yuzbir.fines import FINE
from games.engine.yuzbir.legal import lays
from games.engine.yuzbir.melds import tiles_of
from games.engine.yuzbir.position import Lay, Position
from games.engine.yuzbir.search import Search

TAKE, DRAW = Draw("discard"), Draw("pile")


def move(sight: Sight) -> Move:
    return Turn(sight).choice()


def cost(sight: Sight, played: Move) -> float:
    """The points of this round that a legal move is expected to lose beside the hard bot's own."""
    turn = Turn(sight)
    best = turn.choice()
    return 0.0 if played == best else max(0.0, turn.expected(played) - turn.expected(best))


@cache
def _networks() -> tuple[Network, Network]:
    weights = json.loads(files(__package__).joinpath("weights.json").read_text())
    return network_of(weights["value"]), network_of(weights["reader"])


class Turn:
    """Before the draw, `position` is as if the discard had been taken, where the rules allow that."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.position = Position.of(sight)
        if sight.on_offer and TAKE in sight.legal_moves:
            self.position = having_taken(self.position, sight.on_offer)
        self.view = view_of(sight, self.position)

    @cached_property
    def judge(self) -> Judge:
        value, reader = _networks()
        return judge_of(self.view, value, read(self.view, reader), Search(), even_stakes(self.view.house.teams))

    def choice(self) -> Move:
        if self.sight.phase != "draw":
            return first_unfined(self.sight, self._wishes())
        if not self.view.taken or not self._lays:
            return DRAW
        return first_unfined(self.sight, iter(sorted((DRAW, TAKE), key=self.expected)))

    def expected(self, move: Move) -> float:
        """What the round will cost, fines to come included, after this move and the best rest of the turn."""
        match move:
            case LayMelds() | LayOff() | Swap():
                return self._after_lay(move)
            case Discard(tile):
                return self._after_throw(bit_of(tile, self.sight.okey))
            case Draw("discard"):
                # A tile of no use is given back.
                return min(self.expected(Return()), self._best_planned, *map(self.expected, self._finishes))
            case Return():
                return self._drawing + FINE * self.position.rules.return_fine
        return self._drawing

    @cached_property
    def _plans(self) -> list[Plan]:
        """From the best."""
        found = plans(self.view, self.judge)
        return [found[place] for place in ranked(found)]

    @property
    def _best_planned(self) -> float:
        return self._plans[0].cost if self._plans else inf

    @cached_property
    def _lays(self) -> tuple[Move, ...]:
        return lays(self.position) if self.sight.phase == "draw" else self.sight.legal_moves

    @property
    def _finishes(self) -> list[Move]:
        """The listed melds, if they go out. The engine's search is exact, where the planner tries a few packings."""
        all_but_one = len(self.position.hand) - 1
        return [lay for lay in self._lays if isinstance(lay, LayMelds) and len(tiles_of(lay.melds)) == all_but_one]

    @cached_property
    def _drawing(self) -> float:
        return throwing(without_taken(self.view), self.judge, 0).cost

    def _after_lay(self, lay: Lay) -> float:
        before, after = self.position, self.position.after(lay)
        if after.board.opened.count("pairs") == 4:
            return 0.0
        fed = before.rules.feeding_fine and before.board.must_use is not None and before.opened is None
        best = min(plan.cost for plan in plans(view_of(self.sight, after), self.judge))
        return best + FINE * fed * self.judge.stakes[LEFT]

    def _after_throw(self, throw: int) -> float:
        planned = [plan.cost for plan in self._plans if plan.throw == throw and not made(plan)]
        return min([throwing(self.view, self.judge, throw).cost, *planned])

    def _wishes(self) -> Iterator[Move]:
        """The moves that it would make, best first."""
        # A point's margin, so that rounding never overrules a plan for the same finish.
        yield from (finish for finish in self._finishes if self.expected(finish) + 1 < self._best_planned)
        giving_back = self.expected(Return()) if self.view.taken else inf
        tried: set[Move] = set()
        for plan in takewhile(lambda plan: plan.cost <= giving_back, self._plans):
            if (move := self._first_move(plan)) not in tried:
                tried.add(move)
                yield move
        if self.view.taken:
            yield Return()

    def _first_move(self, plan: Plan) -> Move:
        steps, okey = made(plan), self.sight.okey
        if not steps:
            return Discard(tile_of(plan.throw, okey))
        if steps[0].kind != MELD:
            return single_move(steps[0], okey)
        # An opening is all sets or all pairs, whatever follows it.
        melds = takewhile(lambda step: step.kind == MELD, steps) if self.position.opened else opening(plan)
        return mindful_of_partner(self.position, tuple(new_meld(step.after, okey) for step in melds))

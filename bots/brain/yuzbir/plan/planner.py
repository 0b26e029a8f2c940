"""Lists the ways to play out a turn, each with the score that the value network expects of it."""

from typing import NamedTuple, TypeAlias

from bots.brain.yuzbir.plan.closed import CLOSED_INPUTS, Draw, about_closed, draws
from bots.brain.yuzbir.plan.faces import (
    EVERY_FACE,
    OKEY,
    each,
    loose_faces,
    minus,
    most_points,
    place_of,
    plus,
    size,
    tiles_in,
    worth,
)
from bots.brain.yuzbir.plan.layouts import MELD, SWAP, Layout, Step, layouts, untouched
from bots.brain.yuzbir.plan.network import Network, begin, outputs
from bots.brain.yuzbir.plan.opened import OPENED_INPUTS, Shown, about_opened, counted, shown
from bots.brain.yuzbir.plan.reading import SCENE_INPUTS, Reading, scene
from bots.brain.yuzbir.plan.table import (
    ACROSS,
    CLOSED,
    LEFT,
    ME,
    PAIRS,
    RIGHT,
    SETS,
    View,
    fined,
    holding,
    openers,
    playable,
)
from games.engine.yuzbir.fines import FINE
from games.engine.yuzbir.scoring import FINISH, NEVER_OPENED
from games.engine.yuzbir.search import Search

# A number for each seat, from the planner's own.
BySeat: TypeAlias = tuple[float, float, float, float]

_THROW_INPUTS = 6
CLOSED_AT = SCENE_INPUTS
OPENED_AT = CLOSED_AT + CLOSED_INPUTS + _THROW_INPUTS
VALUE_INPUTS = OPENED_AT + OPENED_INPUTS + _THROW_INPUTS
# The network counts in hundreds of points.
UNIT = 100
# Holding tiles back is tried for this many of the best plans.
PLANS_TO_VARY = 2
# A closed hand weighs the throws that cost its sets no more points than this.
POINTS_TO_SPARE = 3
# What a tile in another open hand is taken to count when the round ends.
MEAN_TILE = 5.5


class Judge(NamedTuple):
    """All that values the plans of one turn."""

    value: Network
    begun: int
    reading: Reading
    search: Search
    stakes: BySeat  # what a point of each seat's score costs the planner


class Plan(NamedTuple):
    """`cost` is the expected `scores` by their stakes, with the `fines` that the turn itself is expected to bring."""

    cost: float
    scores: BySeat
    fines: BySeat
    layout: Layout
    held: int
    throw: int
    start: int  # where `inputs` belong among the network's; 0 where the round ends and it is not asked
    inputs: list[float]


def judge_of(view: View, value: Network, reading: Reading, search: Search, stakes: BySeat) -> Judge:
    return Judge(value, begin(value, scene(view, view.pile)), reading, search, stakes)


def even_stakes(teams: bool) -> BySeat:
    """One's own side against the average rival."""
    return (1.0, -1.0, 1.0, -1.0) if teams else (1.0, -1 / 3, -1 / 3, -1 / 3)


def plans(view: View, judge: Judge) -> list[Plan]:
    """For a hand that has its tile. There are none if that is a discard which it cannot lay."""
    found: list[Plan] = []
    ways = layouts(view, judge.search, 1)
    for layout in ways:
        if size(layout.hand) == 1:
            found.append(_plan(view, judge, layout, 0, shown(view, layout, 0), tiles_in(layout.hand)))
    # Only an okey in hand can make it worth waiting, for a finish that counts double.
    if found and not [layout for layout in ways if layout.hand.okeys and layout.hand.ones]:
        return found
    for layout in ways:
        if size(layout.hand) > 1:
            now = shown(view, layout, 0)
            for throw in each(layout.hand.ones or OKEY):
                found.append(_plan(view, judge, layout, 0, now, throw))
    for place in ranked(found)[:PLANS_TO_VARY]:
        if size(found[place].layout.hand) > 1:
            found.extend(_holding_back(view, judge, found[place]))
    if view.seats[ME].opened == CLOSED and not view.taken:
        found.extend(_staying_closed(view, judge, ways))
    return found


def ranked(found: list[Plan]) -> list[int]:
    """Their places, from the best. Of equals, the first is."""
    return [place for _, place in sorted([(plan.cost, place) for place, plan in enumerate(found)])]


def made(plan: Plan) -> list[Step]:
    return [step for place, step in enumerate(plan.layout.steps) if not plan.held >> place & 1]


def opening(plan: Plan) -> list[Step]:
    """For a hand that has not opened, the melds of its first move."""
    return [plan.layout.steps[place] for place in range(plan.layout.first) if not plan.held >> place & 1]


def throwing(view: View, judge: Judge, throw: int) -> Plan:
    """Any throw, with nothing laid. A `throw` of 0 values the hand as it is about to draw from the pile."""
    kept = holding(view, minus(view.hand, throw), 0)
    found = []
    for way in layouts(kept, judge.search, 0):
        if view.seats[ME].opened != CLOSED or way.opened == SETS:
            layout = Layout(plus(way.hand, throw), way.table, way.steps, way.opened, way.first)
            held = _all_of(layout)
            found.append(_plan(view, judge, layout, held, shown(view, layout, held), throw))
    if found:
        return found[ranked(found)[0]]
    return _closed_plan(view, judge, draws(view, judge.search), throw)


def _holding_back(view: View, judge: Judge, plan: Plan) -> list[Plan]:
    """Holds back one step more for as long as that pays, and then tries holding all that the rules allow."""
    found: list[Plan] = []
    layout, best, most = plan.layout, plan, 0
    if (view.pile == 0 and not plan.fines[ME]) or (view.house.escalating and view.seats[ME].opened == CLOSED):
        return found
    while True:
        before = best.held
        for place in range(len(layout.steps)):
            held = before | _resting_on(layout, place)
            if held != before and _may_hold(view, layout, held):
                found.append(_plan(view, judge, layout, held, shown(view, layout, held), plan.throw))
                best = found[-1] if found[-1].cost < best.cost else best
                most |= held if _may_hold(view, layout, most | held) else 0
        if best.held == before:
            break
    if most.bit_count() > 1 and most != best.held:
        found.append(_plan(view, judge, layout, most, shown(view, layout, most), plan.throw))
    return found


def _resting_on(layout: Layout, place: int) -> int:
    """A step, and the later ones on its meld."""
    steps = 0
    for later in range(place, len(layout.steps)):
        steps |= (layout.steps[later].at == layout.steps[place].at) << later
    return steps


def _may_hold(view: View, layout: Layout, held: int) -> bool:
    """Whether the other steps are legal without these. No swap is held back, since its okey may be laid again."""
    points = melds = laid = 0
    for place, step in enumerate(layout.steps):
        if held >> place & 1:
            if step.kind == SWAP:
                return False
        elif place < layout.first:
            points, melds = points + step.after.points, melds + 1
            laid |= step.after.plain | (OKEY if step.after.okeys else 0) if step.kind == MELD else step.tile
    if view.taken & ~laid:
        return False
    if view.seats[ME].opened != CLOSED:
        return True
    return melds >= view.pairs_needed if layout.opened == PAIRS else points >= view.points_needed


def _staying_closed(view: View, judge: Judge, ways: list[Layout]) -> list[Plan]:
    """A hand that could open may wait: for a hand in sets, to go out in one turn, or to keep the table bare."""
    found: list[Plan] = []
    with_sets = [layout for layout in ways if layout.opened == SETS]
    if with_sets and (view.house.escalating or view.pile == 0):
        return found
    for layout in with_sets:
        held = _all_of(layout)
        now = shown(view, layout, held)
        for throw in each(layout.hand.ones):
            found.append(_plan(view, judge, layout, held, now, throw))
    if not with_sets:
        possible = draws(view, judge.search)
        for throw in each(_spare_throws(view, judge.search)):
            found.append(_closed_plan(view, judge, possible, throw))
    return found


def _spare_throws(view: View, search: Search) -> int:
    fits, frees = playable(view.table)
    free = view.hand.ones & ~fined(view.house, CLOSED, fits, frees)
    spare, least = free & loose_faces(search, view.hand), most_points(search, view.hand) - POINTS_TO_SPARE
    for face in each(free & ~spare):
        if view.pile < 2 or most_points(search, minus(view.hand, face)) >= least:
            spare |= face
    return spare or free or tiles_in(view.hand)


def _all_of(layout: Layout) -> int:
    return (1 << len(layout.steps)) - 1


def _plan(view: View, judge: Judge, layout: Layout, held: int, now: Shown, throw: int) -> Plan:
    opening = view.seats[ME].opened == CLOSED and now.opened != CLOSED
    fed = FINE if opening and view.taken and view.house.feeding_fine else 0
    if opening and now.opened == PAIRS and openers(view, PAIRS) == 3:
        return _priced(judge, (0.0, 0.0, 0.0, 0.0), 0.0, 0, layout, held, throw, 0, [0.0])
    if throw and size(now.hand) == 1:
        elden = (opening or view.just_opened) and openers(view, CLOSED) == 3
        factor = 1 << (throw == OKEY) + (now.opened == PAIRS) + elden
        return _priced(judge, _at_the_end(view, FINISH, factor), 0.0, fed, layout, held, throw, 0, [0.0])
    fine = _fine(view, judge, now.opened, now.fits, now.frees, throw)
    if view.pile == 0:
        own = counted(minus(now.hand, throw), now.opened, view.house.flat_okeys)
        return _priced(judge, _at_the_end(view, own, 1), fine, fed, layout, held, throw, 0, [0.0])
    inputs = about_opened(view, judge.reading, layout, now, throw) + _about_throw(view, judge, now.frees, throw)
    return _priced(judge, _expected(judge, OPENED_AT, inputs), fine, fed, layout, held, throw, OPENED_AT, inputs)


def _closed_plan(view: View, judge: Judge, possible: list[Draw], throw: int) -> Plan:
    fits, frees = playable(view.table)
    fine, layout = _fine(view, judge, CLOSED, fits, frees, throw), untouched(view, CLOSED)
    if view.pile == 0:
        return _priced(judge, _at_the_end(view, NEVER_OPENED, 1), fine, 0, layout, 0, throw, 0, [0.0])
    inputs = about_closed(view, judge.reading, judge.search, possible, throw) + _about_throw(view, judge, frees, throw)
    return _priced(judge, _expected(judge, CLOSED_AT, inputs), fine, 0, layout, 0, throw, CLOSED_AT, inputs)


def _about_throw(view: View, judge: Judge, frees: int, throw: int) -> list[float]:
    wanted = 6 * judge.reading.wanted[place_of(throw)] if throw else 0.0
    feeding = wanted if view.seats[RIGHT].opened == CLOSED else 0.0
    number = worth(throw & EVERY_FACE) / 13
    return [throw == 0, feeding, feeding * number, wanted - feeding, number, throw & frees != 0]


def _fine(view: View, judge: Judge, opened: int, fits: int, frees: int, throw: int) -> float:
    fine = 1.0 * FINE * (throw & fined(view.house, opened, fits, frees) != 0)
    if throw and view.pile and view.house.feeding_fine and view.seats[RIGHT].opened == CLOSED:
        fine += FINE * judge.reading.wanted[place_of(throw)]
    return fine


def _expected(judge: Judge, start: int, inputs: list[float]) -> BySeat:
    own, right, across, left = outputs(judge.value, judge.begun, start, inputs)
    return UNIT * own, UNIT * right, UNIT * across, UNIT * left


def _at_the_end(view: View, own: int, factor: int) -> BySeat:
    """The scores if the round ends now."""
    scores = [1.0 * own]
    for other in (RIGHT, ACROSS, LEFT):
        seat = view.seats[other]
        tiles = MEAN_TILE * seat.tiles * (2 if seat.opened == PAIRS else 1)
        spared = other == ACROSS and view.house.teams and own == FINISH
        scores.append(0.0 if spared else NEVER_OPENED if seat.opened == CLOSED else tiles)
    return factor * scores[ME], factor * scores[RIGHT], factor * scores[ACROSS], factor * scores[LEFT]


def _priced(
    judge: Judge,
    scores: BySeat,
    fine: float,
    fed: int,
    layout: Layout,
    held: int,
    throw: int,
    start: int,
    inputs: list[float],
) -> Plan:
    fines, cost = (fine, 0.0, 0.0, 1.0 * fed), 0.0
    for seat in range(4):
        cost += judge.stakes[seat] * (scores[seat] + fines[seat])
    return Plan(cost, scores, fines, layout, held, throw, start, inputs)

"""A likeness of the medium bot, for the learner to play against."""

from bots.brain.yuzbir.plan.faces import OKEY, each, loose_faces, near, size, worth
from bots.brain.yuzbir.plan.layouts import MELD, Layout, layouts, untouched
from bots.brain.yuzbir.plan.table import CLOSED, PAIR, PAIRS, fined, playable
from bots.training.yuzbir.rounds import Round, draw, on_offer, play, view_of
from games.engine.yuzbir.search import Search


def greedy_turn(round: Round, seat: int, search: Search) -> None:
    view = view_of(round, seat, on_offer(round, seat))
    ways = layouts(view, search, 1)
    if not view.taken or not ways:
        draw(round, seat)
        view = view_of(round, seat, 0)
        ways = layouts(view, search, 1)
    best = ways[0] if ways else untouched(view, round.seats[seat].opened)
    for way in ways:
        if _left(way) < _left(best):
            best = way
    fits, frees = playable(best.table)
    throw = _throw(best, fined(view.house, best.opened, fits, frees), search)
    play(round, seat, view.taken, best.opened, best.first, best.steps, throw)


def _left(layout: Layout) -> tuple[bool, int, int, int]:
    """Like the medium bot, it melds the most points before it looks at what can be laid off."""
    melded = 0
    for step in layout.steps:
        melded += step.after.points if step.kind == MELD and step.after.kind != PAIR else 0
    return layout.opened == PAIRS, layout.hand.okeys, -melded, size(layout.hand)


def _throw(layout: Layout, fines: int, search: Search) -> int:
    hand = layout.hand
    free = hand.ones & ~fines or hand.ones
    best, least = OKEY, 10_000
    for face in each(free & loose_faces(search, hand) or free):
        promise = -worth(face)
        if layout.opened == CLOSED:
            promise = 1000 * (hand.twos & face != 0) + (1 + (near(face) & hand.ones).bit_count()) * worth(face)
        if promise < least:
            best, least = face, promise
    return best

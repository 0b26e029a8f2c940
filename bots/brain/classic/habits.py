"""What every simple bot does alike: show, finish when it can, and take an okey or a winning tile."""

from collections.abc import Callable
from random import Random

from bots.brain.choice import Choice
from bots.brain.classic import reasons
from bots.brain.classic.hand import Hand
from games.engine.classic.scoring import finish_points
from games.engine.classic.solver import Face
from games.engine.moves import Finish, Show
from games.engine.sight import Sight

# So many takes in a row mean that the table is only passing discards on, and the pile would never run out.
MOST_TAKES_RUNNING = 8


def play(
    sight: Sight, wants: Callable[[Hand, Face], bool], throw: Callable[[Hand, Random], Face], rng: Random
) -> Choice:
    """A bot is its answers to two questions: whether it `wants` the face on offer, and which face to `throw`."""
    hand = Hand(sight)
    if Show() in sight.legal_moves:
        return reasons.show(sight.indicator)
    if sight.phase == "draw":
        if offer := sight.on_offer:
            face = hand.solver.face(offer)
            if hand.must_take(face) or (not stalled(sight) and wants(hand, face)):
                return reasons.take_fitting(offer)
        return reasons.draw(offer)
    if any(isinstance(move, Finish) for move in sight.legal_moves):
        finishes = hand.solver.finishes(sight.hand)
        points = {tile: finish_points(kind, hand.solver.is_wild(tile)) for tile, kind in finishes.items()}
        best = max(points, key=points.__getitem__)
        return reasons.finish(best, finishes[best], hand.solver.is_wild(best))
    return reasons.throw_loose(hand.tile(throw(hand, rng)))


def stalled(sight: Sight) -> bool:
    lately = sight.history[-2 * MOST_TAKES_RUNNING :]
    return sum(act.did == "took" for act in lately) == MOST_TAKES_RUNNING

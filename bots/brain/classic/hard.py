"""Plays for points: the move that its evaluator values most. It uses no chance."""

from bots.brain.choice import Choice
from bots.brain.classic import reasons
from bots.brain.classic.evaluator import Evaluator
from bots.brain.classic.habits import stalled
from bots.brain.classic.hand import Hand
from bots.brain.classic.reading import seen
from bots.brain.classic.stakes import plain_finish, should_show, show_worth
from games.engine.classic.solver import Faces
from games.engine.moves import Discard, Draw, Finish, Move, Show
from games.engine.sight import Sight
from games.engine.tiles import Tile, without


def choose(sight: Sight) -> Choice:
    hand = Hand(sight)
    if Show() in sight.legal_moves and should_show(hand):
        return reasons.show(sight.indicator)
    if sight.phase == "draw":
        return _draw(hand)
    evaluator = Evaluator(hand)
    finishes = evaluator.finishes(sight.hand)
    return _finish(evaluator, finishes) if finishes else _throw(evaluator)


def cost(sight: Sight, move: Move) -> float:
    """The points that a legal move is expected to lose beside the hard bot's own."""
    best = choose(sight).move
    if move == best:
        return 0
    hand = Hand(sight)
    if best == Show() and hand.rules.late_show and sight.phase == "draw":
        # The show can still follow the draw.
        best = _draw(hand).move
    if Show() in (move, best):
        return show_worth(hand)
    evaluator = Evaluator(hand)
    return max(0, _worth(evaluator, best) - _worth(evaluator, move)) * plain_finish(hand)


def _worth(evaluator: Evaluator, move: Move) -> float:
    sight = evaluator.hand.sight
    match move:
        case Finish(tile):
            return evaluator.finishes(sight.hand)[tile]
        case Discard(tile):
            return evaluator.throwing(evaluator.hand.solver.face(tile))
        case Draw("discard") if sight.on_offer:
            return evaluator.taking(sight.on_offer)[0]
    return evaluator.drawing()


def _draw(hand: Hand) -> Choice:
    sight, offer = hand.sight, hand.sight.on_offer
    if offer is None:
        return reasons.draw(offer)
    if hand.solver.is_wild(offer):
        return reasons.take_okey(offer)
    evaluator = Evaluator(hand)
    worth, thrown = evaluator.taking(offer)
    if not thrown:
        # Only a hand that already wins loses nothing by drawing instead.
        declined = hand.solver.win(sight.hand) and worth < evaluator.drawing()
        return reasons.draw(offer) if declined else reasons.take_winning(offer)
    if thrown == hand.solver.face(offer) or stalled(sight) or worth <= evaluator.drawing():
        return reasons.draw(offer)
    kept = without((*sight.hand, offer), hand.tile(thrown))
    kind, _ = hand.solver.nearest(kept)
    after = hand.solver.outlook(kept, kind, (*without(tuple(seen(sight)), offer), hand.tile(thrown)))
    nearer = after.distance < hand.holding.distance(kind)
    return (reasons.take_nearer if nearer else reasons.take_wider)(offer, kind, after)


def _throw(evaluator: Evaluator) -> Choice:
    hand = evaluator.hand
    prospects = evaluator.candidates(hand.holding)
    allowed = hand.not_just_taken(Faces.of(*prospects))
    tile = hand.tile(max(allowed, key=lambda face: evaluator.throwing(face, prospects[face])))
    kept = without(hand.sight.hand, tile)
    kind, _ = hand.solver.nearest(kept)
    return reasons.throw(tile, kind, hand.solver.outlook(kept, kind, (*seen(hand.sight), tile)))


def _finish(evaluator: Evaluator, finishes: dict[Tile, float]) -> Choice:
    sight, solver = evaluator.hand.sight, evaluator.hand.solver
    kinds = solver.finishes(sight.hand)
    last = max(finishes, key=lambda tile: (finishes[tile], solver.is_wild(tile), kinds[tile] == "pairs"))
    okey = next(filter(solver.is_wild, sight.hand), None)
    if okey and not solver.is_wild(last):
        plain = (tile for tile in finishes if not solver.is_wild(tile))
        worth, tile = max((evaluator.throwing(solver.face(tile)), tile) for tile in plain)
        if worth > finishes[last]:
            freeing = solver.outlook(without(sight.hand, tile, okey), kinds[tile], (*seen(sight), tile, okey))
            return reasons.play_on(tile, kinds[tile], freeing)
    return reasons.finish(last, kinds[last], solver.is_wild(last))

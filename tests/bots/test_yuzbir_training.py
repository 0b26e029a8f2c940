"""The training of 101's hard bot plays its own quick rounds. We hold them, and its other twins, to the real thing."""

import json
from importlib.resources import files
from itertools import takewhile
from random import Random

import numpy as np
import pytest

from bots.brain.yuzbir.plan import faces, network
from bots.brain.yuzbir.plan.layouts import MELD
from bots.brain.yuzbir.plan.planner import even_stakes, judge_of, made, opening, plans
from bots.brain.yuzbir.plan.reading import read
from bots.brain.yuzbir.plan.table import CLOSED, Seat
from bots.brain.yuzbir.views import bit_of, hand_of, house_of, new_meld, single_move, tile_of, view_of
from bots.training.__main__ import SHIPPED_SEED
from bots.training.run import Run
from games.engine.moves import Discard, Draw, LayMelds
from games.engine.tiles import FULL_SET
from games.engine.yuzbir.position import Position
from games.engine.yuzbir.search import Search
from games.engine.yuzbir.solver import best_opening, left_over
from tests.engine.tables import Game, mixed_options

pytest.importorskip("numba")

from bots.training import yuzbir as training
from bots.training.yuzbir import rounds, solver

WEIGHTS = json.loads(files("bots.brain.yuzbir").joinpath("weights.json").read_text())
VALUE, READER = (network.network_of(WEIGHTS[name]) for name in ("value", "reader"))


def quick_round(game):
    rules, okey = game.match.rules, game.round.okey
    hands = [hand_of(hand, okey) for hand in game.round.hands]
    pile = [bit_of(tile, okey) for tile in reversed(game.round.pile)]
    seats, needed = [Seat(CLOSED, 21, 0, 0, 0)] * 4, [0, rules.opening_points, rules.opening_pairs]
    return rounds.Round(house_of(rules), hands, pile, [], [], seats, needed, [0] * 4, [])


def plans_for(view):
    return plans(view, judge_of(view, VALUE, read(view, READER), Search(), even_stakes(view.house.teams)))


def moves_of(plan, view, okey):
    steps = made(plan)
    # A meld that is held back takes no number.
    places = [*range(len(view.table)), *(step.at for step in steps if step.kind == MELD)]
    first = opening(plan) if view.seats[0].opened == CLOSED else list(takewhile(lambda step: step.kind == MELD, steps))
    if first:
        yield LayMelds(tuple(new_meld(step.after, okey) for step in first))
    for step in steps[len(first) :]:
        if step.kind == MELD:
            yield LayMelds((new_meld(step.after, okey),))
        else:
            yield single_move(step._replace(at=places.index(step.at)), okey)
    yield Discard(tile_of(plan.throw, okey))


def known(view):
    """A plan never looks at the size of its own hand there."""
    return view._replace(seats=(view.seats[0]._replace(tiles=0), *view.seats[1:]))


@pytest.mark.parametrize("seed", range(16))
def test_any_plan_is_legal_and_a_quick_round_sees_and_scores_it_as_the_engine_does(seed):
    rng = Random(seed)
    game = Game("101", seed=seed, **mixed_options("101", rng))
    quick, okey = quick_round(game), game.round.okey
    while (seat := game.match.turn.seat) is not None:
        taken = rounds.on_offer(quick, seat)
        if taken and plans_for(rounds.view_of(quick, seat, taken)):
            game.play(seat, Draw("discard"))
        elif taken:
            taken = 0
            game.play(seat, Draw("pile"))
            rounds.draw(quick, seat)
        view = rounds.view_of(quick, seat, taken)
        assert known(view) == known(view_of(game.sight, Position.of(game.sight)))
        found = plans_for(view)
        plan = rng.choice([plan for plan in found if made(plan)] or found)
        rounds.play(quick, seat, taken, plan.layout.opened, len(opening(plan)), made(plan), plan.throw)
        for move in takewhile(lambda _: game.match.turn.seat is not None, moves_of(plan, view, okey)):
            game.play(seat, move)
    own = [sum(delta for at, cause, delta in game.lines if at == seat and cause != "partner") for seat in range(4)]
    assert own == [score + fines for score, fines in zip(quick.scores, quick.fines, strict=True)]


def test_both_solvers_find_the_engines_points_and_leave_over_the_same_tiles(monkeypatch):
    for name in ("solved", "_sets"):
        monkeypatch.setattr(solver, name, getattr(solver, name).py_func)
    rng, memory = Random(1), solver.memory().astype(object)
    for number in range(150):
        tiles = (*rng.sample([tile for tile in FULL_SET if tile != "R5"], 20), *["R5"] * (number % 3))
        hand, best = hand_of(tiles, "R5"), best_opening(tiles, "R5")
        expected = best.points, hand_of(left_over(tiles, best.melds), "R5").ones
        assert (faces.most_points(Search(), hand), faces.loose_faces(Search(), hand)) == expected
        assert solver.solved(memory, hand) == expected


def test_a_network_in_whole_numbers_agrees_with_one_in_floats():
    inputs = np.random.default_rng(1).uniform(-1, 1, len(WEIGHTS["value"][0]) - 1)
    sums = inputs
    for depth, layer in enumerate(np.array(layer) / network.ONE for layer in WEIGHTS["value"]):
        sums = (np.maximum(sums, 0) if depth else sums) @ layer[:-1] + layer[-1]
    begun = network.begin(VALUE, inputs[:40].tolist())
    assert network.outputs(VALUE, begun, 40, inputs[40:].tolist()) == pytest.approx(sums, abs=0.005)


def test_the_weights_depend_on_the_seed_alone_and_have_the_shipped_shape(monkeypatch):
    monkeypatch.setattr(training, "ROUNDS_A_TASK", 1)
    monkeypatch.setattr(training, "GENERATIONS", 2)
    one, same, other = (
        training.train(Run(seed, jobs, 3 / training.ROUNDS)).weights for seed, jobs in (("a", 1), ("a", 2), ("b", 1))
    )
    assert one == same != other
    for name, layers in one.items():
        assert list(map(np.shape, layers)) == list(map(np.shape, WEIGHTS[name]))


def test_the_shipped_weights_are_from_a_full_training_with_the_default_seed():
    note = WEIGHTS["made"]
    assert note["command"] == f"python -m bots.training 101 --seed={SHIPPED_SEED}"
    assert (note["sizes"]["generations"], note["sizes"]["rounds"]) == (training.GENERATIONS, training.ROUNDS)

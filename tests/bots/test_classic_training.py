"""The simulator must play as the engine and the real bots do, or the weights are learnt for another game."""

import json
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

from bots.arena.entrants import find_bot
from bots.brain import cost
from bots.brain.classic import value
from bots.brain.classic.hand import Hand
from bots.brain.classic.reading import read
from bots.brain.classic.weights import WEIGHTS
from bots.training.__main__ import SHIPPED_SEED, main
from games.engine.classic.solver import EVERY_FACE, WILD
from games.engine.moves import Discard, Draw, Finish
from games.engine.tiles import FALSE_JOKER, okey_for
from tests.engine.tables import Game

pytestmark = pytest.mark.slow
np = pytest.importorskip("numpy")
SIMULATED_RULES = {"dealer_extra_tile": False, "pairs": False, "show": False, "reshuffle": False}
BOTS = ("baseline", "medium", "hard")


def training(module=""):
    """Imported late, since that compiles code, and every worker of a test run collects this file."""
    pytest.importorskip("numba")
    return import_module(f"bots.training.classic{module}")


class NoLuck(Random):
    def random(self):
        return 0


def real_deck(deck, false_jokers_wild):
    indicator, *faces = (EVERY_FACE[face] for face in deck)
    okey = okey_for(indicator)
    wilds = iter([okey, okey, FALSE_JOKER, FALSE_JOKER] if false_jokers_wild else [okey, okey])
    return [indicator, *(next(wilds) if face == WILD else FALSE_JOKER if face == okey else face for face in faces)]


def check_thinking(sight, round, weights):
    """Of a seat that is about to throw."""
    simulated = training(".simulator.value")
    hand, chances = Hand(sight), training(".simulator.reading").read(round, weights)
    reading, throws = read(hand), len(round.acts) // 2
    rows = reading.pile, reading.left, reading.feeds, reading.coming
    np.testing.assert_allclose(chances, [list(row.values()) for row in rows], atol=1e-12)

    holding = training(".simulator.rounds").holding_of(round, sight.seat)
    worths = simulated.throw_worths(holding, chances, simulated.hazard(weights, throws), weights)
    real = {}
    for face, prospect in hand.holding.throws().items():
        inputs = value.features(hand, hand.holding.minus(face), prospect, reading, throws)
        real[face] = value.by_sets(inputs)[0] * (1 - reading.feeds[face])
    assert {EVERY_FACE[face]: worths[face] for face in worths.nonzero()[0]} == pytest.approx(real)


def check_round(seed):
    rounds, rng = training(".simulator.rounds"), np.random.default_rng(seed)
    weights, wild_jokers = training(".simulator.weights").from_file(WEIGHTS), seed % 4 == 0
    deck, bots = training(".games").deal(rng, wild_jokers), rng.integers(len(BOTS), size=4)
    round, winner = training(".simulator.players").play(deck, bots, weights, np.zeros(len(EVERY_FACE) - 1))

    game = Game("classic", [real_deck(deck, wild_jokers)], false_jokers_wild=wild_jokers, **SIMULATED_RULES)
    for number, (seat, did, face) in enumerate(round.acts.tolist()):
        sight = game.sight
        if did == rounds.THREW:
            assert not any(isinstance(move, Finish) for move in sight.legal_moves)
            check_thinking(sight, rounds.Round(deck, round.acts[:number]), weights)
            move = Discard(Hand(sight).tile(EVERY_FACE[face]))
        else:
            move = Draw("discard" if did == rounds.TOOK else "pile")
        if BOTS[bots[seat]] == "hard":
            assert cost(sight, move) == pytest.approx(0)
        else:
            assert find_bot(BOTS[bots[seat]], sight.rules)(sight, NoLuck()).move == move
        game.play(seat, move)
    if winner >= 0:
        game.play(winner, next(move for move in game.sight.legal_moves if isinstance(move, Finish)))
    assert game.ended.winner == (winner if winner >= 0 else None)


def toy_training(folder, *flags):
    main(["classic", "--scale=0.001", f"--out={folder}", *flags])
    return Path(folder, "classic", "weights.json").read_text()


def test_the_simulator_plays_as_the_real_bots_do_and_a_training_in_it_repeats_from_its_seed(tmp_path):
    """One test, so that one process compiles."""
    for seed in range(24):
        check_round(seed)

    made = toy_training(tmp_path, "--seed=one", "--jobs=1")
    assert toy_training(tmp_path, "--seed=one", "--jobs=3") == made
    first, other = json.loads(made), json.loads(toy_training(tmp_path, "--seed=two"))
    assert list(first) == list(WEIGHTS)
    assert all(first[part] != other[part] for part in first)

    sizes = {name: sum(each[name] for each in training().GENERATIONS) for name in WEIGHTS["made"]["sizes"]}
    command = f"python -m bots.training classic --seed={SHIPPED_SEED}"
    assert WEIGHTS["made"] == {"command": command, "seed": SHIPPED_SEED, "sizes": sizes}

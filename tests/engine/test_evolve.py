"""Folding a log calls no rule, so that mending one cannot change or break an old game."""

import sys
from pathlib import Path
from random import Random

import pytest

from games.engine.evolve import replay
from games.engine.options import VARIANTS
from tests.engine.tables import Game, play_on

MAY_FOLD = {"evolve", "placing", "board", "match", "round", "options", "tiles", "values"}


def engine_modules_called_by(call):
    called = set()
    sys.setprofile(lambda frame, *_: called.add(Path(frame.f_code.co_filename)))
    try:
        call()
    finally:
        sys.setprofile(None)
    return {path.stem for path in called if path.parts[-3:-1] != ("tests", "engine") and "engine" in path.parts}


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_replaying_a_match_calls_no_rule(variant):
    game, rng = Game(variant, **({"rounds": 4, "escalating": True} if variant == "101" else {})), Random(1)
    while not game.match.over and game.match.seq < 900:
        play_on(game, rng)
    assert variant != "101" or game.events("okey_swapped")
    assert "evolve" in (called := engine_modules_called_by(lambda: replay(game.entries)))
    assert called <= MAY_FOLD


def test_an_old_swap_still_folds_once_the_rule_forbids_it(monkeypatch):
    hand = "K9 R5 R5 K12 K13 B10 B11 B12 R12 Y12 B12 K11"
    game = Game.dealt("101", {0: hand}, "R4")
    game.do("run K9 R5 R5 K12 K13, run B10 B11 B12, group R12 Y12 B12", "swap K11 in 1")
    for module in [module for name, module in sys.modules.items() if name.startswith("games.engine.yuzbir.")]:
        monkeypatch.setattr(module, "swaps", lambda *_: {}, raising=False)
    assert replay(game.entries).dealt.board.meld(1).tiles == ("K9", "R5", "K11", "K12", "K13")

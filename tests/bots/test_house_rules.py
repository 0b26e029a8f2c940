"""The bots under house rules. The okey is R5 in every arranged position."""

from collections import Counter
from dataclasses import replace
from itertools import dropwhile
from random import Random

import pytest

from bots.brain import choose, cost
from bots.review.decisions import decisions
from games.engine.events import Fined, RoundDealt
from games.engine.moves import Discard, Draw, Return, Show
from games.engine.notation import read_tiles
from games.engine.options import VARIANTS
from games.engine.referees import referee_for
from games.engine.tiles import without
from games.engine.verify import verify_log
from games.records.checking import check_file
from games.records.exporting import export
from tests.bots.fine_search import can_avoid_a_fine
from tests.engine.tables import Game, mid_101, mixed_options, move

LEVELS = ("easy", "medium", "hard")
TIGHT_TABLE = "run B5 B6 B7, run Y9 R5 Y11, group Y8 K8 R8, run K9 K10 K11"
TIGHT_TILES = read_tiles("B3 B3 B4 B4 B8 B8 B9 B9 B10 B10 Y8 Y10 Y10 Y12 Y12 Y13 K8 K12 K12 K13 B12 R5")
# Laying these off up to the limit leaves two tiles that fit, where before one was free to throw.
TRAPS = {1: read_tiles("B4 B3 B3"), 2: read_tiles("B8 B9 B10 B10")}


def play_turn(game, level, rng):
    """Plays out the turn, and holds each fine of the mover's against a search from when they last learnt a tile."""
    seat, informed, took, fined = game.match.turn.seat, game.match, False, False
    while game.match.turn.seat == seat:
        sight, seq = game.sight, len(game.entries)
        played = referee_for(sight.rules).timeout_move(sight) if level == "timeout" else choose(sight, level, rng).move
        game.play(seat, played)
        if any(isinstance(entry.event, Fined) and entry.event.seat == seat for entry in game.entries[seq:]):
            fined = True
            assert not took, "it chose to take a tile that led to a fine"
            assert not can_avoid_a_fine(game, informed), (level, sight.rules, informed.dealt.hands[seat])
        if isinstance(played, Draw):
            informed, took = game.match, played.source == "discard"
    return fined


def tight_turns(level, count):
    """Small hands whose tiles nearly all fit the table, so that the order of lays decides the fine."""
    seen = Counter()
    for seed in range(count):
        rng = Random(seed)
        options = mixed_options("101", rng) | {"lay_off_limit": rng.randint(1, 2), "playable_fine": "opened"}
        trap = rng.choice([(), TRAPS[options["lay_off_limit"]]])
        offer, drawn, *hand = *rng.sample(without(TIGHT_TILES, *trap), rng.randint(3, 7 - len(trap))), *trap
        game = mid_101(
            " ".join(hand), TIGHT_TABLE, opened=rng.choice(["sets", "pairs"]), offer=offer, pile=drawn, **options
        )
        # A stand-in may inherit a tile that its player took.
        game.do(*rng.choice([["draw"], ["take"], []]))
        seen[play_turn(game, level, rng)] += 1
    return seen


@pytest.mark.slow
@pytest.mark.parametrize("level", [*LEVELS, "timeout"])
@pytest.mark.parametrize("count", [150, pytest.param(600, marks=pytest.mark.slow)])
def test_in_a_tight_spot_only_an_unavoidable_fine_is_paid(level, count):
    seen = tight_turns(level, count)
    assert 0 < seen[True] < seen[False]


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("mixes", [range(1), pytest.param(range(1, 7), marks=pytest.mark.slow)], ids=["one", "more"])
def test_bots_play_whole_matches_under_any_mix_which_verify_and_export(variant, mixes):
    for mix in range(4 * mixes.start, 4 * mixes.stop) if variant == "101" else mixes:
        rng = Random(f"bots {variant} {mix}")
        game = Game(variant, seed=mix, **mixed_options(variant, rng))
        while not game.match.over:
            if game.match.turn.seat is None:
                game.deal()
            play_turn(game, LEVELS[(game.match.turn.seat + mix) % 3], rng)
        assert verify_log(game.entries, game.deck_source) == (game.match, game.entries)
        record = check_file(export(game.entries))
        assert (record.match, record.entries) == (game.match, game.entries)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_throws_before_the_limit_leaves_it_only_fined_tiles(level):
    game = mid_101("B8 B9 B9", "run B5 B6 B7", lay_off_limit=1, lay_off_limit_per="meld")
    assert not play_turn(game, level, Random(1))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    "options", [{}, {"lay_off_limit": 1}, {"teams": True}, {"escalating": True}, {"rounds": 3}], ids=str
)
def test_only_medium_under_the_default_rules_lays_itself_into_a_fine(level, options):
    hand, table = ("B4 B3 B3", "run B5 B6 B7") if "lay_off_limit" in options else ("K8 R5 R5", "group Y8 B8 R8")
    game = mid_101(hand, table, **options)
    while game.match.turn.seat == 0:
        game.play(0, choose(game.sight, level, Random(1)).move)
    assert bool(game.events("fined")) == (level == "medium" and not options)


@pytest.mark.parametrize("level", [*LEVELS, "timeout"])
def test_a_hand_that_fits_all_over_the_table_goes_out(level):
    game = mid_101("B8 K12 K8 B4 Y10 Y12", TIGHT_TABLE, opened="pairs", lay_off_limit=1, swap_fine=True)
    assert not play_turn(game, level, Random(1))


def test_hard_counts_the_fine_for_giving_a_tile_back():
    useless = mid_101("Y9 K2", offer="B11", return_fine=True)
    assert cost(useless.sight, Draw("discard")) == pytest.approx(101)
    free, fined = (mid_101("Y9 Y10 K2 K4", offer="Y11", return_fine=on).do("take").sight for on in (False, True))
    assert cost(fined, Return()) == pytest.approx(cost(free, Return()) + 101)


def test_hard_counts_a_feeding_fine_on_either_side():
    def costs(**options):
        feeding = mid_101("K1 K12 Y4", others={1: (None, "B1 B1")}, **options).sight
        fed = mid_101("Y13 B13 K13 Y12 B12 K12 Y11 B11 K2 K4", opened=None, offer="K11", pile="Y3", **options).sight
        return cost(feeding, Discard("K12")), cost(fed, Draw("pile"))

    (risked, missed), (risked_more, missed_more) = costs(), costs(feeding_fine=True)
    assert risked_more > risked + 3
    assert missed_more > missed


def test_hard_minds_a_flat_okey_less_after_opening_with_pairs():
    def holding_on(rule):
        sight = mid_101("R5 K2 K9", "run B5 B6 B7", opened="pairs", pile=None, okey_in_hand=rule).sight
        return cost(sight, move("throw K9"))

    assert holding_on("multiplied") - holding_on("flat") == pytest.approx(101)


def test_a_hint_names_the_tables_own_opening():
    sight = mid_101("Y1 Y4 Y7 B2 B5 K13", opened=None, opening_points=81, opening_pairs=6).sight
    facts = choose(sight, "hard", Random()).facts
    assert (facts["points_needed"], facts["pairs_needed"]) == (81, 6)


def test_hard_shows_by_the_tables_rules():
    def shows(**options):
        game = Game.dealt("classic", {0: "R4"}, "R4", **options)
        game.match = replace(game.match, scores=(2, 1, 9, 9))
        return choose(game.sight, "hard", Random()).move == Show()

    assert (shows(), shows(show_can_end=False), shows(stop_at_zero=False)) == (False, True, True)


def test_drawing_before_a_late_show_costs_no_show():
    early, late = (Game.dealt("classic", {1: "R4"}, "R4", late_show=on).skip().sight for on in (False, True))
    assert cost(early, Draw("pile")) == 1
    assert min(cost(late, Draw(source)) for source in ("pile", "discard")) == 0


@pytest.mark.parametrize(("indicator", "factor"), [("R4", 2), ("Y4", 1)])
def test_a_mistake_costs_double_under_a_red_indicator_and_gets_the_same_grade(indicator, factor):
    def reviewed(**options):
        hand = "B1 B2 B3 K7 K8 K9 K10 Y6 B6 K6 R6 Y10 Y11 Y12 K13"
        game = Game.dealt("classic", {0: hand}, indicator, show=False, **options).do("throw B2")
        (decision,) = decisions(dropwhile(lambda entry: not isinstance(entry.event, RoundDealt), game.entries))
        return decision

    plain, renkli = reviewed(), reviewed(red_black_double=True)
    assert plain.cost > 0
    assert renkli.cost == pytest.approx(factor * plain.cost)
    assert (renkli.mistakes, renkli.grade) == (pytest.approx(plain.mistakes), plain.grade)

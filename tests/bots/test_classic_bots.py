from dataclasses import replace
from random import Random

import pytest

from bots.brain import choose, cost
from bots.brain.classic import baseline
from bots.brain.classic.habits import MOST_TAKES_RUNNING
from bots.brain.classic.hand import Hand
from bots.brain.classic.reading import read
from games.engine.sight import Act
from tests.engine.tables import Game, move

LEVELS = ("easy", "medium", "hard")
THREE_SETS = "Y1 Y2 Y3 Y4 B5 B6 B7 B8 K11 K12 K13"
# With the indicator K5, it wins with the okey K6 in any run, and eight faces would let it throw the okey instead.
OKEY_TO_SPARE = "Y3 Y4 Y5 B5 B6 B7 R7 R8 R9 K10 K11 K12 K9 K6 Y13"


def dealer_with(hand, variant="classic", indicator="K5", **options):
    return Game.dealt(variant, {0: hand}, indicator, **options)


def offered(tile, hand, **options):
    return Game.dealt("classic", {0: tile, 1: hand}, "K5", **options).do(f"throw {tile}")


def choice(game, level, **changes):
    return choose(replace(game.sight, **changes), level, Random(0))


def with_hidden_tiles_changed(match, seat, rng):
    """Deals again whatever `seat` cannot know: the pile, and the tiles that others were not seen to take."""
    round = match.dealt
    public = {*sum(round.taken, ()), round.indicator}
    hidden = [tile for other in range(4) if other != seat for tile in round.hands[other] if tile not in public]
    hidden += round.pile
    rng.shuffle(hidden)
    hands = tuple(
        tuple(tile if other == seat or tile in public else hidden.pop() for tile in hand)
        for other, hand in enumerate(round.hands)
    )
    return replace(match, round=replace(round, hands=hands, pile=tuple(hidden)))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("variant", ["classic", "casual", "partnership", "canak"])
def test_a_decision_does_not_depend_on_hidden_tiles(variant, level):
    game, twin = Game(variant, seed=3), Game(variant)
    while (seat := game.match.turn.seat) is not None:
        twin.match = with_hidden_tiles_changed(game.match, seat, Random(game.match.seq))
        assert twin.round.hands != game.round.hands
        chosen = choose(game.sight, level, Random(game.match.seq))
        assert choose(twin.sight, level, Random(game.match.seq)) == chosen
        game.play(seat, chosen.move)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_under_any_options_hard_answers_every_position_alike_and_prices_every_move(seed):
    rng = Random(seed)
    flags = ["wrap", "false_jokers_wild", "pairs", "show", "dealer_extra_tile", "reshuffle", "teams", "pot_on_pairs"]
    options = {flag: rng.random() < 0.5 for flag in flags}
    game = Game(seed=seed, turn_limit=60, pot_growth=rng.choice((0, 10)), start_score=rng.choice((2, 20)), **options)
    while (seat := game.match.turn.seat) is not None:
        best, any_move = choose(game.sight, "hard", rng), rng.choice(game.sight.legal_moves)
        assert best == choose(game.sight, "hard", Random())
        assert best.move in game.sight.legal_moves
        assert cost(game.sight, best.move) == 0 <= cost(game.sight, any_move) < 50
        game.play(seat, any_move if rng.random() < seed / 8 else best.move)


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_shows_keeps_the_okey_takes_a_winning_tile_and_finishes(level):
    assert choice(dealer_with("K5"), level).move == move("show")
    assert choice(dealer_with("Y1 Y5 Y9 Y13 B2 B6 B10 R3 R7 R11 K4 K8 K12 K6 K6"), level).move != move("throw K6")
    game = offered("R4", f"{THREE_SETS} R2 R3 Y9")
    assert choice(game, level).move == move("take")
    assert choice(game.do("take"), level).move == move("finish Y9")


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_table_that_only_passes_discards_on_is_made_to_draw(level):
    game = offered("R4", "Y1 Y2 Y3 Y4 B5 B6 B7 R2 R3 Y9 K1 K9 B12 R13")
    assert choice(game, level).move == move("take")
    passing = (Act(2, "took", "R4"), Act(2, "threw", "R4")) * MOST_TAKES_RUNNING
    assert choice(game, level, history=passing).move == move("draw")


def test_medium_keeps_two_ways_in_over_one():
    assert choice(dealer_with(f"{THREE_SETS} R6 R7 Y9 Y11"), "medium").move in (move("throw Y9"), move("throw Y11"))


def test_medium_takes_a_discard_only_to_complete_a_set():
    hand = "Y1 Y2 Y3 Y4 B5 B6 B7 R2 R3 Y9 K1 K9 B12 R13"
    assert choice(offered("R4", hand), "medium").move == move("take")
    assert choice(offered("B11", hand), "medium").move == move("draw")


def test_medium_goes_for_pairs_only_with_five():
    four = "Y1 Y1 B4 B4 K8 K8 R11 R11 Y6 B13 K2 R7"
    assert choice(offered("Y6", f"{four} Y10 B9"), "medium").move == move("draw")
    assert choice(offered("Y6", f"{four} Y10 Y10"), "medium").move == move("take")


def test_the_baseline_counts_neighbours():
    hand = "Y1 Y2 Y3 B5 B6 B7 B8 K11 K12 K13 R4 R6 R6 Y8"
    answers = {tile: baseline.choose(offered(tile, hand).sight, Random(0)).move for tile in ("R5", "R7", "R9", "R4")}
    assert answers == {"R5": move("take"), "R7": move("take"), "R9": move("draw"), "R4": move("draw")}
    assert baseline.choose(dealer_with(f"{hand} R10").sight, Random(0)).move == move("throw R10")


def test_hard_gives_up_the_wait_whose_tiles_are_gone():
    game = dealer_with(f"{THREE_SETS} R6 R7 Y9 Y11")
    assert choice(game, "hard").move in (move("throw Y9"), move("throw Y11"))
    gone = ((), ("R5", "R5"), ("R8", "R8"), ())
    assert choice(game, "hard", discards=gone).move in (move("throw R6"), move("throw R7"))


def test_hard_breaks_a_run_for_a_seventh_pair():
    chosen = choice(dealer_with("Y1 Y1 B4 B4 K8 K8 R11 R11 Y6 Y6 B13 B13 R2 R3 R4"), "hard")
    assert (chosen.facts["kind"], chosen.facts["distance"]) == ("pairs", 1)


def test_hard_leans_to_pairs_when_they_take_a_big_pot():
    game = offered("B9", "Y1 Y1 Y2 Y2 Y3 Y3 K8 K8 K9 K10 B9 R5 R6 B13", pot_on_pairs=True)
    sights = [replace(game.sight, pot=pot) for pot in (0, 60)]
    assert cost(sights[1], move("draw")) > cost(sights[0], move("draw")) + 0.5


def test_hard_reads_what_the_right_neighbour_took_as_tiles_that_they_hold_and_want():
    sight = dealer_with(THREE_SETS).sight
    took, threw = (Hand(replace(sight, history=(Act(1, did, "R9"),))) for did in ("took", "threw"))
    assert read(took).feeds["R10"] > read(threw).feeds["R10"]
    assert read(took).pile["R10"] < read(threw).pile["R10"]


def test_feeding_costs_more_with_a_partner():
    hand = f"{THREE_SETS} R6 R7 Y9 K6"
    alone, partnered = (dealer_with(hand, variant).sight for variant in ("classic", "partnership"))
    assert cost(partnered, move("throw K6")) > cost(alone, move("throw K6")) > 0


def test_hard_finishes_with_the_okey_whenever_it_can():
    for variant in ("classic", "partnership"):
        assert choice(dealer_with(f"{THREE_SETS} R2 R3 R4 K6", variant), "hard").move == move("finish K6")
    assert choice(dealer_with(f"{THREE_SETS} R2 R3 R4 K6", start_score=1), "hard").move == move("finish K6")


def test_hard_plays_on_for_the_okey_early_in_a_round_or_for_a_pot():
    game, late = dealer_with(OKEY_TO_SPARE), (Act(1, "threw", None),) * 40
    assert (choice(game, "hard").code, choice(game, "hard").move) == ("play_on", move("throw Y13"))
    assert choice(game, "hard", history=late).code == "finish"
    assert choice(game, "hard", history=late, pot=20).code == "play_on"


def test_hard_does_not_play_on_when_a_finish_wins_the_match_or_no_turn_is_left():
    game = dealer_with(OKEY_TO_SPARE)
    assert choice(game, "hard", scores=(20, 2, 9, 9)).code == "finish"
    assert choice(game, "hard", pile=3, pot=20).code == "finish"
    assert choice(dealer_with(OKEY_TO_SPARE, turn_limit=4), "hard").code == "finish"


def test_while_playing_on_hard_takes_only_a_tile_that_frees_the_okey():
    hand = OKEY_TO_SPARE.removesuffix(" Y13")
    assert choice(offered("B13", hand), "hard").move == move("draw")
    assert choice(offered("Y6", hand).do("take"), "hard").move == move("finish K6")
    assert choice(offered("Y6", hand), "hard").move == move("take")


def test_hard_holds_back_a_show_that_would_end_a_match_that_it_is_losing():
    game = dealer_with("K5")
    assert choice(game, "hard", scores=(20, 1, 9, 9)).code == "show"
    assert choice(game, "hard", scores=(5, 1, 9, 9)).code == "throw"


def test_a_worse_throw_costs_more():
    sight = dealer_with(f"{THREE_SETS} R6 R7 Y9 Y11").sight
    assert cost(sight, move("throw Y9")) < cost(sight, move("throw R6")) < cost(sight, move("throw K12"))

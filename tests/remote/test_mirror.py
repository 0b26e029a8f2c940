"""The Sight that the runner builds from a seat's events is the one that the arena gives."""

import json
from collections import Counter
from random import Random

import pytest

from bots.remote.mirror import Mirror
from games.engine.events import SEATS
from games.engine.evolve import evolve
from games.engine.match import Match
from games.engine.options import VARIANTS
from games.engine.sights import sight_of
from games.engine.visibility import seen_by
from games.store.log.codec import document_of
from tests.engine.tables import Game, mixed_options, play_on

FINES = {"swap_fine": True, "return_fine": True, "feeding_fine": True, "escalating": True, "opening_points": 51}


def shown(entry, seat):
    return json.loads(json.dumps(seen_by(document_of(entry), seat)))


def check_whole_match(variant, seed, **options):
    """Compares every seat's Sight after every event, and counts the events by type."""
    game, rng = Game(variant, seed=seed, dealer=seed % 4, **options), Random(seed)
    while not game.match.over:
        play_on(game, rng)
    truth, mirrors = Match(), [Mirror(seat) for seat in SEATS]
    for entry in game.entries:
        truth = evolve(truth, entry)
        for mirror in mirrors:
            mirror.fold(shown(entry, mirror.seat))
            if truth.round:
                sight, right = mirror.sight, sight_of(truth, mirror.seat)
                assert sight == right
                # A board's own comparison leaves its rules out.
                assert not right.board or sight.board.rules == right.board.rules
    return Counter(entry.event.TYPE for entry in game.entries)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_sight_of_a_match_is_the_arenas(variant):
    seen = check_whole_match(variant, 1, **{"rounds" if variant == "101" else "max_rounds": 3})
    assert seen["tile_discarded"] > 20


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_also_under_mixed_house_rules(variant):
    assert check_whole_match(variant, 2, **mixed_options(variant, Random(variant)))["round_ended"]


@pytest.mark.slow
def test_also_after_every_kind_of_move():
    seen = check_whole_match("101", 3, rounds=4, **FINES)
    seen += check_whole_match("classic", 3, max_rounds=4, reshuffle=True, late_show=True)
    moves = ["indicator_shown", "hand_finished", "tiles_melded", "tile_laid_off", "okey_swapped", "tile_returned"]
    assert [type for type in (*moves, "fined", "pile_refilled", "control_changed") if not seen[type]] == []


def test_what_a_later_server_adds_is_passed_over():
    game, mirror = Game(), Mirror(0)
    created, *events = (shown(entry, 0) for entry in game.entries)
    created["rules"]["a_later_option"] = True
    for event in (created, *events, {"type": "a_later_event", "seq": game.match.seq + 1}):
        mirror.fold({**event, "a_later_field": 1})
    assert (mirror.sight, mirror.match.seq) == (game.sight_of(0), game.match.seq + 1)

"""The runner at one table, against the real routes."""

import json
import sys
from threading import Event

import numpy as np
import pytest
from okeyclient import Problem

from bots.arena.entrants import find_bot
from bots.remote import seat as seats
from bots.remote import trouble
from bots.remote.seat import GaveUp, Seat
from bots.remote.trouble import Fatal
from games.engine.moves import Discard, Draw, LayMelds, LayOff, NewMeld
from games.engine.options import VARIANTS
from games.engine.sights import sight_of
from games.store import states
from tests.bots.own_bots import broken, cheat, first_move, silent
from tests.client import ok

SHORT = {"max_rounds": 1, "turn_limit": 9, "show": False}


@pytest.fixture
def sit(library, thinker):
    return lambda game, bot=first_move, seconds=20: Seat(library, library.open_game(game), bot, thinker, seconds)


def moves_of(program, game):
    return [event for event in program.events(game) if event["type"] == "tile_discarded" and event["seat"] == 0]


def with_a_person(program, person):
    game = program.new_game(seats=["me", f"player:{person.id}", "bot:easy", "bot:easy"], rules=SHORT)
    ok(person.post(f"/games/{game}/join"))
    return game


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "rules"),
    [
        *((variant, {"max_rounds": 2, "turn_limit": 10}) for variant in VARIANTS if variant != "101"),
        ("101", {"rounds": 1, "teams": True, "opening_points": 51, "feeding_fine": True}),
    ],
)
def test_the_function_is_given_the_servers_own_sight(program, library, sit, variant, rules):
    game = program.new_game(variant=variant, rules=rules, seats=["bot:easy", "bot:easy", "me", "bot:medium"])
    given, true, medium = [], [], find_bot("medium", VARIANTS[variant].rules)

    def before(method, path):
        if path.endswith("/moves"):
            true.append(sight_of(states.load(game).match, 2))

    library.spoil = before
    assert sit(game, lambda sight, rng: given.append(sight) or medium(sight, rng)).play()
    assert given == true != []


def test_it_takes_a_game_up_in_the_middle_and_takes_its_seat_back(program, sit, said):
    game = program.new_game(rules=SHORT | {"turn_limit": 13})
    program.play_turn(game)
    ok(program.post(f"/games/{game}/leave"))
    given = []
    assert sit(game, lambda sight, rng: given.append(sight) or first_move(sight, rng)).play()
    assert given[0].history[0].seat == 0
    assert not any(move.get("auto") for move in moves_of(program, game))
    assert len(said("taken back")) == len(said("Round 1 ended")) == len(said("The game is over")) == 1


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        (broken, "raised KeyError('no idea')"),
        (lambda sight, rng: sys.exit(3), "raised SystemExit(3)"),
        (silent, "answered None, which is not a move"),
        (lambda sight, rng: Draw("left"), "which is not a move: 'left' is not one of: pile, discard"),
        (lambda sight, rng: Discard(sight.hand[0].lower()), "is not a tile, such as 'R5'"),
        (cheat, "which is illegal"),
    ],
)
def test_a_plain_move_stands_in_for_a_failed_one(program, sit, said, caplog, bot, words):
    game = program.new_game(rules=SHORT | {"turn_limit": 5})
    assert sit(game, bot).play()
    assert len(said(words)) == 3
    assert [move.get("auto") for move in moves_of(program, game)] == [None, None]
    assert caplog.text.count("Traceback") == ("raised" in words)


@pytest.mark.parametrize(
    ("move", "sent"),
    [
        (
            LayOff(np.int64(2), np.str_("R5"), np.str_("low")),
            {"type": "lay_off", "meld": 2, "tile": "R5", "end": "low"},
        ),
        (
            LayMelds([NewMeld("pair", np.array(["R5", "R5"]))]),
            {"type": "meld", "melds": [{"kind": "pair", "tiles": ["R5", "R5"]}]},
        ),
    ],
)
def test_a_move_may_hold_numpys_values_as_in_the_arena(thinker, move, sent):
    assert json.loads(json.dumps(thinker.ask(lambda *_: move, None, None, 20))) == sent


@pytest.mark.parametrize(("think", "clock"), [(0.05, None), (20, 5)])
def test_a_slow_function_is_not_waited_for_beyond_its_limit_or_the_clock(program, sit, said, think, clock):
    game, release = program.new_game(rules=SHORT | {"turn_limit": 1}, turn_seconds=clock), Event()
    seat = sit(game, lambda sight, rng: release.wait(30), think)
    if clock:
        # As if nearly all of the turn had passed.
        seat.game.view["now"] = seat.game.round["deadline"]
        seat._read_at += 0.2
    assert seat.play()
    release.set()
    assert len(said("gave no move in 0.")) == 1


def test_it_gives_a_game_up_after_too_many_faults_in_a_row(program, sit, monkeypatch):
    monkeypatch.setattr(seats, "MOST_FAULTS_IN_A_ROW", 2)
    with pytest.raises(GaveUp, match="2 moves in a row"):
        sit(program.new_game(rules=SHORT), broken).play()
    throwless = lambda sight, rng: sight.legal_moves[0] if sight.phase == "draw" else None  # noqa: E731
    assert sit(program.new_game(rules=SHORT), throwless).play()


def test_it_agrees_to_a_persons_pause_and_plays_on_after_it(program, ayla, library, sit, said):
    game = with_a_person(program, ayla)
    pause = f"/games/{game}/pause"
    steps = iter([lambda: ok(ayla.post(pause)), lambda: ok(ayla.delete(pause))])
    library.meanwhile = lambda: next(steps, lambda: ayla.play_turn(game))()
    assert sit(game).play()
    assert len(said("is paused")) == len(said("goes on")) == 1


def test_it_withdraws_its_wish_for_a_pause_with_the_persons(program, ayla, baran, library, sit):
    game = program.new_game(seats=["me", f"player:{ayla.id}", f"player:{baran.id}", "bot:easy"], rules=SHORT)
    for person in (ayla, baran):
        ok(person.post(f"/games/{game}/join"))
    pause, asked = f"/games/{game}/pause", []
    steps = iter([lambda: ok(ayla.post(pause)), lambda: ok(ayla.delete(pause))])

    def meanwhile():
        asked.append(ayla.view(game)["pause_asked"])
        next(steps, lambda: (ayla.play_turn(game), baran.play_turn(game)))()

    library.meanwhile = meanwhile
    assert sit(game).play()
    assert asked[:3] == [[], [0, 1], []]


def test_a_move_that_was_overtaken_or_turned_away_is_chosen_again(program, library, sit, said, monkeypatch):
    monkeypatch.setattr(trouble, "LONGEST_WAIT_SECONDS", 0)
    game = program.new_game(rules=SHORT)
    problems = [Problem({"code": "rate_limited", "detail": "Too many."}, 40), Problem({"code": "offline"}), None]

    def spoil(method, path):
        if path.endswith("/moves") and problems:
            if problem := problems.pop(0):
                raise problem
            program.play_turn(game)

    library.spoil = spoil
    assert sit(game).play()
    assert (problems, len(said("Too many. Trying again")), said("The bot")) == ([], 1, [])


def test_a_token_that_ends_ends_the_run(program, library, sit):
    seat = sit(program.new_game(rules=SHORT))
    library.spoil = lambda *_: program.post("/auth/logout")
    with pytest.raises(Fatal, match="does not accept this token"):
        seat.play()


def test_a_seat_that_it_has_left_is_not_taken_back(program, sit):
    game = program.new_game(rules=SHORT)
    seat = sit(game)
    seat.leave()
    assert not seat.play()
    assert program.view(game)["seats"][0]["away"]

"""The codes with which a game refuses, in the groups that its routes declare."""

from games.engine.moves import Refusal
from okeyserver.http.problems import Problem, as_problem, declare

NOT_SEATED = declare(403, "not_seated")
MUTED = declare(403, "muted")
STALE = declare(409, "stale")
GAME_OVER = declare(409, "game_over")
NOT_STARTED = declare(409, "not_started")
NOT_ENDED = declare(409, "not_ended")
KEY_REUSED = declare(409, "key_reused")
INVALID_RECORD = declare(422, "invalid_record")

ALREADY_STARTED = declare(409, "already_started")
TOURNAMENT_OVER = declare(409, "tournament_over")

NOT_WAITING = GAME_OVER | ALREADY_STARTED
NO_SEAT = NOT_WAITING | declare(409, "seat_taken", "game_full")
NOT_PLAYING = NOT_SEATED | NOT_STARTED | GAME_OVER
NOT_ON_TURN = NOT_PLAYING | declare(409, "not_your_turn", "wrong_phase", "paused")
NO_PAUSE_LEFT = declare(409, "no_pause_left")
WRONG_RACK = NOT_SEATED | NOT_STARTED | declare(409, "rack_mismatch")
NO_ENTRY = TOURNAMENT_OVER | ALREADY_STARTED | declare(409, "tournament_full")
NO_START = TOURNAMENT_OVER | ALREADY_STARTED | declare(409, "too_few_entrants")
NO_ADVANCE = TOURNAMENT_OVER | NOT_STARTED | declare(409, "stage_in_play")
ILLEGAL_MOVE = declare(
    422,
    "tile_not_in_hand",
    "nothing_to_take",
    "not_a_winning_hand",
    "cannot_show",
    "invalid_meld",
    "opening_too_low",
    "not_opened",
    "must_use_taken_tile",
    "must_keep_a_tile",
    "lay_off_limit",
)


@as_problem.register
def _problem_for(refusal: Refusal) -> Problem:
    return Problem(refusal.code, refusal.sentence, field="move")

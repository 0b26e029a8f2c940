"""What the two networks were asked in some rounds, and what they should have said."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from bots.brain.yuzbir.plan.faces import copies, each, tiles_in
from bots.brain.yuzbir.plan.layouts import layouts
from bots.brain.yuzbir.plan.planner import UNIT, VALUE_INPUTS, Plan
from bots.brain.yuzbir.plan.reading import SCENE_INPUTS, TILE_INPUTS, about_tile, scene
from bots.brain.yuzbir.plan.table import View, playable
from bots.training.fitting import Array
from bots.training.yuzbir.rounds import Round, below, on_offer, view_of
from games.engine.yuzbir.search import Search

# How far a lesson comes from what then happened, and not from the next turn's estimate: the lambda of TD(lambda).
HINDSIGHT = 0.5
TILES_A_TURN = 2
# Every turn draws from the pile or lays a tile, and makes two choices at most.
MOST_CHOICES = 2 * (21 + 84)
UNKNOWN = -1.0
# The reader's outputs.
IN_PILE, THROWN, WANTED, FITS = range(4)
# What is kept of a choice until its round ends: four numbers of each, from the chooser's seat.
BEST, CHOSEN, FINES = range(3)


class Notes(NamedTuple):
    """The first four have a row for each question, and the rest serve for the round in play."""

    plans: Array
    scores: Array
    tiles: Array
    answers: Array
    counts: Array  # of plans, of tiles, and of this round's choices
    choices: Array  # the seat, and the plan's row or -1
    expected: Array
    awaited: Array  # for each seat's latest tiles: the row and the tile, or 0


def no_notes(rounds: int) -> Notes:
    rows = rounds * MOST_CHOICES
    return Notes(
        np.zeros((rows, VALUE_INPUTS), np.float32),
        np.zeros((rows, 4), np.float32),
        np.zeros((rows * TILES_A_TURN, SCENE_INPUTS + TILE_INPUTS), np.float32),
        np.zeros((rows * TILES_A_TURN, 4), np.float32),
        np.zeros(3, np.int64),
        np.zeros((MOST_CHOICES, 2), np.int64),
        np.zeros((MOST_CHOICES, 3, 4)),
        np.zeros((4, TILES_A_TURN, 2), np.int64),
    )


def note_choice(notes: Notes, view: View, seat: int, plan: Plan, best: Plan) -> None:
    choice, row = notes.counts[2], notes.counts[0] if plan.start else -1
    notes.counts[2] += 1
    notes.choices[choice, 0], notes.choices[choice, 1] = seat, row
    for other in range(4):
        notes.expected[choice, BEST, other] = best.scores[other] + best.fines[other]
        notes.expected[choice, CHOSEN, other] = plan.scores[other]
        notes.expected[choice, FINES, other] = 0
    if plan.start:
        notes.counts[0] += 1
        _write(notes.plans[row], 0, scene(view, view.pile))
        _write(notes.plans[row], plan.start, plan.inputs)


def note_fines(notes: Notes, round: Round, mover: int, before: list[int]) -> None:
    """A plan counts the fines of its own turn apart, and so too a fine for feeding the next player."""
    for seat in range(4):
        choice = notes.counts[2] - 1
        while choice >= 0 and notes.choices[choice, 0] != seat:
            choice -= 1
        if choice >= 0 and seat != mover:
            for step in range(1, 4):
                notes.expected[choice, FINES, step] += round.fines[(seat + step) % 4] - before[(seat + step) % 4]


def note_end(notes: Notes, round: Round) -> None:
    """Works back from the scores. A curious choice passes on its luck, but not its folly."""
    for seat in range(4):
        for step in range(4):
            later = 1.0 * round.scores[(seat + step) % 4]
            for choice in range(notes.counts[2] - 1, -1, -1):
                if notes.choices[choice, 0] == seat:
                    row, expected = notes.choices[choice, 1], notes.expected[choice]
                    later += expected[FINES, step]
                    if row >= 0:
                        notes.scores[row, step] = later / UNIT
                    later = expected[BEST, step] + (HINDSIGHT if row >= 0 else 1.0) * (later - expected[CHOSEN, step])
        for place in range(TILES_A_TURN):
            notes.awaited[seat, place, 1] = 0
    notes.counts[2] = 0


def note_tiles(notes: Notes, round: Round, view: View, seat: int, search: Search, rng: Generator) -> None:
    """Some of the tiles that the seat reads, with the two answers that the hidden hands give at once."""
    tiles = each(tiles_in(view.unseen) | tiles_in(view.hand))
    for place in range(TILES_A_TURN):
        row, tile = notes.counts[1], tiles[below(rng, len(tiles))]
        notes.counts[1] += 1
        notes.awaited[seat, place, 0], notes.awaited[seat, place, 1] = row, tile
        _write(notes.tiles[row], 0, scene(view, view.pile))
        _write(notes.tiles[row], SCENE_INPUTS, about_tile(view, tile))
        answers, unseen = notes.answers[row], copies(view.unseen, tile)
        answers[IN_PILE] = round.pile.count(tile) / unseen if unseen else UNKNOWN
        answers[THROWN] = answers[FITS] = answers[WANTED] = UNKNOWN
        if copies(round.hands[(seat + 1) % 4], tile) < 2 and tile & tiles_in(view.hand):
            answers[WANTED] = len(layouts(view_of(round, (seat + 1) % 4, tile), search, 1)) > 0


def note_turn(notes: Notes, round: Round, seat: int) -> None:
    """The other two answers come with the seat's next turn."""
    fits, _ = playable(round.table)
    for place in range(TILES_A_TURN):
        answers, tile = notes.answers[notes.awaited[seat, place, 0]], notes.awaited[seat, place, 1]
        if tile:
            answers[FITS] = tile & fits != 0
            if answers[IN_PILE] != UNKNOWN:
                answers[THROWN] = tile == on_offer(round, seat)


def _write(row: Array, start: int, inputs: list[float]) -> None:
    for place in range(len(inputs)):
        row[start + place] = inputs[place]

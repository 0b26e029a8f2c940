"""Plays rounds between the learner and its sparring partners, and notes what both networks should have said."""

from math import log
from typing import NamedTuple

from numpy.random import Generator

from bots.brain.yuzbir.plan.layouts import layouts
from bots.brain.yuzbir.plan.network import Network
from bots.brain.yuzbir.plan.planner import BySeat, Plan, judge_of, made, opening, plans, throwing
from bots.brain.yuzbir.plan.reading import read
from bots.brain.yuzbir.plan.table import House, holding
from bots.training.yuzbir.notes import Notes, note_choice, note_end, note_fines, note_tiles, note_turn
from bots.training.yuzbir.rounds import Round, dealt, draw, on_offer, play, view_of
from bots.training.yuzbir.sparring import greedy_turn
from games.engine.yuzbir.search import Search

# A curious learner misjudges each plan by about this many points, and so finds out what the others lead to.
MISJUDGING = 12.0
# How often it values a draw from the pile when there is no discard to weigh that against.
IDLE_DRAWS = 0.25


class Learner(NamedTuple):
    value: Network
    reader: Network
    search: Search
    curiosity: float  # the share of its turns in which it is curious


class Setting(NamedTuple):
    house: House
    points: int
    pairs: int
    dealer: int
    learners: int  # a bit for each seat
    stakes: BySeat


def play_round(setting: Setting, learner: Learner, notes: Notes, deck: Generator, rng: Generator) -> list[int]:
    """Gives each seat's own score."""
    round, seat = dealt(setting.house, setting.points, setting.pairs, deck), setting.dealer
    while not round.scores:
        fines = round.fines.copy()
        if setting.learners >> seat & 1:
            note_turn(notes, round, seat)
            learner_turn(round, seat, learner, setting.stakes, notes, rng)
        else:
            greedy_turn(round, seat, learner.search)
        note_fines(notes, round, seat, fines)
        seat = (seat + 1) % 4
    note_end(notes, round)
    return [round.scores[each] + round.fines[each] for each in range(4)]


def learner_turn(round: Round, seat: int, learner: Learner, stakes: BySeat, notes: Notes, rng: Generator) -> None:
    misjudging = MISJUDGING * (rng.random() < learner.curiosity)
    view = view_of(round, seat, on_offer(round, seat))
    drawing = not view.taken or (not layouts(view, learner.search, 1) and rng.random() > IDLE_DRAWS)
    while True:
        if drawing:
            draw(round, seat)
            view = view_of(round, seat, 0)
        judge = judge_of(view, learner.value, read(view, learner.reader), learner.search, stakes)
        found = plans(view, judge)
        if not drawing:
            found.append(throwing(holding(view, round.hands[seat], 0), judge, 0))
        plan = _picked(found, misjudging, rng)
        note_choice(notes, view, seat, plan, _picked(found, 0.0, rng))
        if plan.throw:
            break
        drawing = True
    note_tiles(notes, round, view, seat, learner.search, rng)
    play(round, seat, view.taken, plan.layout.opened, len(opening(plan)), made(plan), plan.throw)


def _picked(found: list[Plan], misjudging: float, rng: Generator) -> Plan:
    best, least = 0, 1e9
    for place in range(len(found)):
        cost = found[place].cost + (misjudging * log(1e-12 - log(1 - rng.random())) if misjudging else 0.0)
        if cost < least:
            best, least = place, cost
    return found[best]

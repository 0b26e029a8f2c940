"""One deal, or one run of deals, played from every seat."""

import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from random import Random
from statistics import fmean
from time import process_time

from bots.arena.entrants import ArenaError, Bot, find_bot
from bots.brain.choice import Choice
from games.engine import sides
from games.engine.events import SEATS, RoundEnded
from games.engine.match import Match
from games.engine.moves import Move, Refusal
from games.engine.options import Rules
from games.engine.referees import referee_for
from games.engine.shuffle import SeededDecks, sha
from games.engine.sights import sight_of
from games.engine.table import Table

_NOW = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Contest:
    """`challenger` takes one seat, or one team's two, and `field` the others, for `rounds` deals of a match."""

    challenger: str
    field: str
    variant: str
    rules: Rules
    seed: str
    rounds: int = 1


@dataclass(slots=True)
class Tally:
    """How the challenger did on one run of deals. `points` is its gain over the average opponent."""

    matches: int = 0
    led: float = 0
    rounds: int = 0
    decided: int = 0
    won: int = 0
    points: float = 0
    seconds: list[float] = field(default_factory=list)


def duel(contest: Contest, number: int) -> Tally:
    tally = Tally()
    for seat in range(2 if contest.rules.teams else 4):
        ArenaGame(contest, number, sides.side(seat, contest.rules.teams), tally).play()
    return tally


class ArenaGame:
    """The challenger sits in the seats `own`. Games with another `salt` have the same deals, but other dice."""

    def __init__(self, contest: Contest, number: int, own: Sequence[int], tally: Tally, salt: str = "") -> None:
        self.contest, self.number, self.own, self.tally = contest, number, own, tally
        self.names = [contest.challenger if seat in own else contest.field for seat in SEATS]
        self.bots: list[Bot] = [find_bot(name, contest.rules) for name in self.names]
        self.rngs = [Random(f"{contest.seed}:{number}:{seat}{salt}") for seat in SEATS]
        self.low_wins = referee_for(contest.rules).low_wins
        self.table = Table(Match(), _NOW, SeededDecks(sha(f"{contest.seed}:{number}")))

    def play(self) -> Match:
        table = self.table
        table.create(self.contest.variant, self.contest.rules, commitment="")
        for seat in SEATS:
            table.sit(seat)
        table.start(entropy="", first_dealer=0, turn_seconds=None, break_seconds=0)
        self._play_round()
        while not table.match.over and table.match.dealt.number < self.contest.rounds:
            table.deal()
            self._play_round()
        ranks = sides.ranks(table.match.scores, teams=self.contest.rules.teams, low_wins=self.low_wins)
        self.tally.matches += 1
        self.tally.led += sum(ranks[seat] == 1 for seat in self.own) / ranks.count(1)
        return table.match

    def _play_round(self) -> None:
        before = self.table.match.scores
        while (seat := self.table.match.turn.seat) is not None:
            self._move(seat)
        ended = next(entry.event for entry in reversed(self.table.entries) if isinstance(entry.event, RoundEnded))
        gains = [(ended.scores[seat] - before[seat]) * (-1 if self.low_wins else 1) for seat in SEATS]
        self.tally.rounds += 1
        self.tally.decided += ended.winner is not None
        self.tally.won += ended.winner in self.own
        if self.own:
            self.tally.points += gains[self.own[0]] - fmean(gains[seat] for seat in SEATS if seat not in self.own)

    def _move(self, seat: int) -> None:
        sight = sight_of(self.table.match, seat)
        start = process_time()
        try:
            answer = self.bots[seat](sight, self.rngs[seat])
        except Exception:
            raise self._fault(seat, f"raised an error:\n{traceback.format_exc()}") from None
        if seat in self.own:
            self.tally.seconds.append(process_time() - start)
        move = answer.move if isinstance(answer, Choice) else answer
        if not isinstance(move, Move):
            raise self._fault(seat, f"answered {move!r}, which is not a move. Choose from sight.legal_moves.")
        try:
            self.table.play(seat, move)
        except Refusal as refusal:
            raise self._fault(seat, f"played {move}, which is illegal: {refusal.detail}") from None

    def _fault(self, seat: int, what: str) -> ArenaError:
        return ArenaError(f"On deck {self.number + 1}, in seat {seat}, {self.names[seat]} {what}")

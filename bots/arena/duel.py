"""One deal, or one run of deals, played from every seat."""

import traceback
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from time import process_time
from typing import NamedTuple

from bots.arena.answers import MalformedMove, well_formed
from bots.arena.entrants import ArenaError, Bot, find_bot, level_of
from bots.arena.game import Game
from games.engine import sides
from games.engine.events import SEATS
from games.engine.match import Match
from games.engine.moves import Refusal
from games.engine.options import Rules


@dataclass(frozen=True, slots=True)
class Contest:
    """`challenger` takes one seat, or one team's two, and `field` the others, for `rounds` deals of a match."""

    challenger: str
    field: str
    variant: str
    rules: Rules
    seed: str
    rounds: int = 1
    recorded: bool = False


class Record(NamedTuple):
    """One game's export. `deck` counts from 1, and `seat` is the challenger's."""

    deck: int
    seat: int
    content: bytes


class BotFault(ArenaError):
    """A bot failed to move. In a recorded contest, `record` is the game up to there."""

    record: Record | None = None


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
    records: list[Record] = field(default_factory=list)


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
        seed, levels = f"{contest.seed}:{number}", [level_of(name) for name in self.names]
        self.game = Game(contest.variant, contest.rules, seed=seed, rounds=contest.rounds, levels=levels)

    def play(self) -> Match:
        game, tally = self.game, self.tally
        while (seat := game.turn) is not None:
            self._move(seat)
        for result in game.results:
            tally.rounds += 1
            tally.decided += result.winner is not None
            tally.won += result.winner in self.own
            if self.own:
                tally.points += game.gains(result)[self.own[0]]
        tally.matches += 1
        tally.led += sum(game.ranks[seat] == 1 for seat in self.own) / game.ranks.count(1)
        if self.contest.recorded:
            tally.records.append(self._record())
        return game.table.match

    def _move(self, seat: int) -> None:
        sight = self.game.sight()
        start = process_time()
        try:
            answer = self.bots[seat](sight, self.rngs[seat])
        except Exception:
            raise self._fault(seat, f"raised an error:\n{traceback.format_exc()}") from None
        if seat in self.own:
            self.tally.seconds.append(process_time() - start)
        try:
            self.game.apply(move := well_formed(answer))
        except Refusal as refusal:
            raise self._fault(seat, f"played {move}, which is illegal: {refusal.detail}") from None
        except MalformedMove as error:
            raise self._fault(seat, f"{error.deed}.") from None

    def _record(self) -> Record:
        return Record(self.number + 1, self.own[0], self.game.export())

    def _fault(self, seat: int, what: str) -> BotFault:
        fault = BotFault(f"On deck {self.number + 1}, in seat {seat}, {self.names[seat]} {what}")
        fault.record = self._record() if self.contest.recorded else None
        return fault

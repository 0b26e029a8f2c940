"""A match that is played in this process, with no server and no clock."""

import secrets
from collections.abc import Mapping, Sequence
from copy import copy
from datetime import UTC, datetime
from statistics import fmean
from typing import Any

from bots.arena.answers import well_formed
from bots.brain.choice import Choice
from games.engine import sides
from games.engine.events import SEATS, Level, RoundEnded, Scores
from games.engine.match import Match
from games.engine.moves import Move, Refusal
from games.engine.options import ClassicRules, Rules, YuzbirRules, options_of, read_variant, resolve
from games.engine.referees import referee_for
from games.engine.shuffle import LAST_ROUND, SeededDecks, sha
from games.engine.sight import Sight
from games.engine.sights import sight_of
from games.engine.table import Table
from games.records.exporting import export
from okeyserver.sentences import Sentence

# One time for every event, so that a seed and its moves always give the same record.
_NOW = datetime(2000, 1, 1, tzinfo=UTC)


def read_rules(variant: str, rules: Mapping[str, Any] | Rules | None) -> Rules:
    """`rules` are changes to the variant's options, or the whole of them, as in `sight.rules`."""
    changes: object = options_of(rules) if isinstance(rules, ClassicRules | YuzbirRules) else rules or {}
    if not isinstance(changes, Mapping):
        raise ValueError(f"rules must be a dict of options, such as {{'teams': True}}, not {rules!r}.")
    # A sweep over an option gives NumPy's values, whose `item` is Python's own.
    plain = {str(name): value.item() if hasattr(value, "item") else value for name, value in changes.items()}
    return resolve(variant, plain)


class Game:
    """A match, dealt and ready for its first move. Each round is dealt as soon as the one before has ended.

    It stops after `rounds` deals, or else when the rules end it. The same `seed` deals the same tiles.
    `levels` only labels the seats of built-in bots in the record.
    """

    def __init__(
        self,
        variant: str = "classic",
        rules: Mapping[str, Any] | Rules | None = None,
        *,
        seed: int | str | None = None,
        rounds: int | None = None,
        dealer: int = 0,
        levels: Sequence[Level | None] = (None, None, None, None),
    ) -> None:
        self.variant = read_variant(str(variant))
        self.rules = read_rules(self.variant, rules)
        if rounds is not None and rounds not in range(1, LAST_ROUND + 1):
            raise ValueError(f"rounds must be from 1 to {LAST_ROUND}, or None for the whole match.")
        self._last_round = rounds or LAST_ROUND
        self._low_wins = referee_for(self.rules).low_wins
        self.results: list[RoundEnded] = []
        decks = SeededDecks(secrets.token_hex(32) if seed is None else sha(str(seed)))
        self.table = Table(Match(), _NOW, decks)
        self.table.create(self.variant, self.rules, decks.commitment)
        for seat in SEATS:
            self.table.sit(seat, levels[seat])
        self.table.start(entropy="", first_dealer=_seat(dealer), turn_seconds=None, break_seconds=0)

    @property
    def turn(self) -> int | None:
        """The seat that is to move, or None once the game is over."""
        return self.table.match.turn.seat

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def scores(self) -> Scores:
        return self.table.match.scores

    @property
    def ranks(self) -> tuple[int, ...]:
        """Each seat's place as the scores stand, from 1."""
        return sides.ranks(self.scores, teams=self.rules.teams, low_wins=self._low_wins)

    def sight(self, seat: int | None = None) -> Sight:
        """What a seat may know; by default, the seat on turn."""
        return sight_of(self.table.match, self._on_turn() if seat is None else _seat(seat))

    def play(self, move: Move | Choice) -> None:
        """Moves for the seat on turn. An illegal move raises `Refusal`, and changes nothing."""
        self.apply(well_formed(move))

    def apply(self, move: Move) -> None:
        """As `play`, for a move that is known to be well formed."""
        table = self.table
        table.play(self._on_turn(), move)
        if table.match.turn.seat is None:
            assert table.match.last_round is not None
            assert isinstance(table.match.last_round.event, RoundEnded)
            self.results.append(table.match.last_round.event)
            if not table.match.over and len(self.results) < self._last_round:
                table.deal()

    def gains(self, result: RoundEnded) -> list[float]:
        """Each seat's change of score in a round, less that of its average opponent, signed so that more is better."""
        changes = [-change if self._low_wins else change for change in sides.scored((0, 0, 0, 0), result.lines)]
        return [
            changes[seat]
            - fmean([changes[other] for other in SEATS if other not in sides.side(seat, self.rules.teams)])
            for seat in SEATS
        ]

    def export(self) -> bytes:
        """The game so far, as the server exports one. If the rules have not ended the match, it ends as abandoned."""
        table = copy(self.table)
        table.entries = list(table.entries)
        if not table.match.over:
            table.abandon("abandoned")
        return export(table.entries)

    def _on_turn(self) -> int:
        seat = self.table.match.turn.seat
        if seat is None:
            raise Refusal("game_over", Sentence("The game is over."))
        return seat


def _seat(seat: int) -> int:
    if seat not in SEATS:
        raise ValueError(f"Seats run from 0 to 3, so there is no seat {seat!r}.")
    return int(seat)

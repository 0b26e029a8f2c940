"""A match that is played in this process, with no server and no clock."""

import secrets
from collections.abc import Mapping, Sequence
from copy import copy
from datetime import UTC, datetime
from statistics import fmean
from typing import Any, get_args

from games.engine import sides
from games.engine.events import SEATS, Level, RoundEnded, Scores
from games.engine.match import Match
from games.engine.moves import (
    Discard,
    Draw,
    Finish,
    LayMelds,
    LayOff,
    MeldKind,
    Move,
    NewMeld,
    Refusal,
    RunEnd,
    Source,
    Swap,
)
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


class MalformedMove(ValueError):
    """Something that the rules cannot even judge."""


def read_rules(variant: str, rules: Mapping[str, Any] | Rules | None) -> Rules:
    """`rules` are changes to the variant's options, or the whole of them, as in `sight.rules`."""
    return resolve(variant, options_of(rules) if isinstance(rules, ClassicRules | YuzbirRules) else rules or {})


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

    def play(self, move: Move) -> None:
        """Moves for the seat on turn. An illegal move raises `Refusal`, and changes nothing."""
        try:
            move = well_formed(move)
        except (AttributeError, TypeError, ValueError) as error:
            raise MalformedMove(error) from None
        self.apply(move)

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


def well_formed(move: Move) -> Move:
    """The engine trusts a move's types, which the API has checked. A bot may hand over lists or NumPy's strings."""
    match move:
        case Draw(source):
            return Draw(_one_of(Source, source))
        case Discard(tile) | Finish(tile):
            return type(move)(str(tile))
        case LayOff(meld, tile, end):
            return LayOff(int(meld), str(tile), None if end is None else _one_of(RunEnd, end))
        case Swap(meld, tile):
            return Swap(int(meld), str(tile))
        case LayMelds(melds):
            return LayMelds(tuple(NewMeld(_one_of(MeldKind, new.kind), tuple(map(str, new.tiles))) for new in melds))
    if not isinstance(move, Move):
        raise TypeError(f"{move!r} is not a move. Choose from sight.legal_moves.")
    return move


def _one_of(words: Any, word: str) -> Any:
    if word not in get_args(words):
        raise ValueError(f"{word!r} is not one of: {', '.join(get_args(words))}.")
    return str(word)

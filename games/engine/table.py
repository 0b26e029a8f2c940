"""Runs a match: each method judges one command, and records the events that follow or raises a Refusal."""

from datetime import datetime, timedelta

from games.engine import sides
from games.engine.events import (
    SEATS,
    Carried,
    ClockRestarted,
    ControlChanged,
    Entry,
    Event,
    GameCreated,
    GameEnded,
    GameReason,
    GameStarted,
    InvitationDeclined,
    Level,
    MoveEvent,
    PauseAsked,
    PauseEnded,
    PauseStarted,
    PauseWithdrawn,
    Phase,
    PileRefilled,
    RoundDealt,
    RoundEnded,
    SeatLeft,
    SeatTaken,
    TileDiscarded,
    TileDrawn,
    TileReturned,
    Turn,
)
from games.engine.evolve import evolve
from games.engine.match import NOBODY, Match
from games.engine.moves import Move, Refusal
from games.engine.options import Rules, options_of
from games.engine.referee import Outcome, Referee
from games.engine.referees import referee_for
from games.engine.shuffle import DeckSource, deal
from games.engine.sights import sight_of
from games.engine.tiles import okey_for
from games.engine.values import replace
from okeyserver.sentences import Sentence

MISSED_TURNS_UNTIL_AWAY = 2


class Table:
    """A match at one moment, `now`. `entries` are the events so far decided, and `match` is the state after them."""

    def __init__(self, match: Match, now: datetime, deck_source: DeckSource) -> None:
        self.match = match
        self.now = now
        self.deck_source = deck_source
        self.entries: list[Entry] = []

    def create(self, variant: str, rules: Rules, commitment: str) -> None:
        if self.match.seq:
            raise Refusal("already_started", Sentence("The game already exists."))
        self._record(GameCreated(variant, options_of(rules), commitment))

    def sit(self, seat: int, bot: Level | None = None) -> None:
        self.need_waiting()
        if self.match.sitters[seat] is not None:
            raise Refusal("seat_taken", Sentence("That seat is taken.", seat=seat))
        self._record(SeatTaken(seat, bot))

    def stand(self, seat: int) -> None:
        self.need_waiting()
        sitter = self.match.sitters[seat]
        if sitter is None:
            raise Refusal("invalid", Sentence("Seat {seat} is empty.", seat=seat))
        self._record(SeatLeft(seat, sitter.bot))

    def decline(self, seat: int) -> None:
        """The log knows of no invitation, so this only tells those who follow it."""
        self.need_waiting()
        if self.match.sitters[seat] is None:
            self._record(InvitationDeclined(seat))

    def start(self, entropy: str, first_dealer: int, turn_seconds: int | None, break_seconds: float) -> None:
        self.need_waiting()
        if None in self.match.sitters:
            raise Refusal("not_started", Sentence("A game starts with four players."))
        self._record(GameStarted(entropy, first_dealer, turn_seconds, break_seconds))
        self._deal(1, first_dealer)

    def deal(self) -> None:
        self.need_running()
        if self.match.turn.phase != "ended":
            raise Refusal("wrong_phase", Sentence("The round is still in play."))
        self._deal(self.match.dealt.number + 1, (self.match.dealt.dealer + 1) % 4)

    def play(self, seat: int, move: Move, *, auto: bool = False) -> None:
        self.need_turn(seat)
        event, *fines = self._referee.judge(self.match, seat, move)
        if not auto:
            self.set_away(seat, False)
        # A move's `next` must already say whether the round goes on, so it is filled in afterwards.
        place = len(self.entries)
        self._record(event, self.match.turn, auto)
        for fine in fines:
            self._record(fine)
        outcome = self._referee.outcome(self.match, event)
        turn = self._turn_after(event) if outcome is None else self._break_after(outcome)
        if turn != self.match.turn:
            self.entries[place] = replace(self.entries[place], next=turn)
            self.match = replace(self.match, turn=turn)
        if auto and self.match.sitter(seat).missed >= MISSED_TURNS_UNTIL_AWAY:
            self.set_away(seat, True)
        if outcome is not None:
            self._end_round(outcome, turn)
            if reason := self._match_end(self.match.scores, self.match.rounds_scored):
                self._end_game(reason)
        elif isinstance(event, TileDiscarded) and not self.match.dealt.pile:
            self._refill()

    def time_out(self) -> None:
        """Plays what is left of the current turn for a player whose clock ran out."""
        seat = self.match.turn.seat
        while seat is not None and self.match.turn.seat == seat:
            self.play(seat, self._referee.timeout_move(sight_of(self.match, seat)), auto=True)

    def set_away(self, seat: int, away: bool) -> None:
        """The clock keeps running, so that coming and going buys no time."""
        self.need_playing()
        if self.match.sitter(seat).away != away:
            self._record(ControlChanged(seat, away))

    def restart_clock(self) -> None:
        self.need_playing()
        turn = self.match.turn
        if turn.seat is None or turn.deadline is None:
            raise Refusal("wrong_phase", Sentence("No clock is running."))
        self._record(ClockRestarted(), self._new_turn(turn.seat, turn.phase))

    def ask_pause(self, seat: int) -> None:
        self.need_playing()
        if not self.match.pause and seat in self.match.present and seat not in self.match.pause_asked:
            self._record(PauseAsked(seat))

    def withdraw_pause(self, seat: int) -> None:
        self.need_running()
        if seat in self.match.pause_asked:
            self._record(PauseWithdrawn(seat))

    def pause(self, ends_at: datetime) -> None:
        """Stops the clock, if everyone has asked. How long a pause may last is not a rule of the game."""
        if self.match.pause_agreed and ends_at > self.now:
            self._record(PauseStarted(ends_at), replace(self.match.turn, deadline=None))

    def unpause(self, by: int | None = None) -> None:
        """For any person at the table, or for nobody once the pause's time is up."""
        pause = self.match.pause
        if pause and (self.now >= pause.ends_at if by is None else by in SEATS and not self.match.sitter(by).bot):
            deadline = None if pause.clock_left is None else self.now + pause.clock_left
            self._record(PauseEnded(by), replace(self.match.turn, deadline=deadline))

    def abandon(self, reason: GameReason) -> None:
        self.need_unfinished()
        if self.match.turn.phase != "ended":
            self._end_round(Outcome("match_over"), NOBODY)
        self._end_game(reason)

    def need_unfinished(self) -> None:
        if self.match.over:
            raise Refusal("game_over", Sentence("The game is over."))

    def need_waiting(self) -> None:
        self.need_unfinished()
        if self.match.status != "waiting":
            raise Refusal("already_started", Sentence("The game has already started."))

    def need_playing(self) -> None:
        self.need_unfinished()
        if self.match.status == "waiting":
            raise Refusal("not_started", Sentence("The game has not started yet."))

    def need_running(self) -> None:
        self.need_playing()
        if self.match.pause:
            raise Refusal("paused", Sentence("The game is paused."))

    def need_turn(self, seat: int) -> None:
        self.need_running()
        if self.match.turn.phase == "ended":
            raise Refusal("wrong_phase", Sentence("The round has ended; wait for the next deal."))
        if self.match.turn.seat != seat:
            raise Refusal("not_your_turn", Sentence("It is not your turn.", seat=self.match.turn.seat))

    @property
    def _referee(self) -> Referee:
        return referee_for(self.match.rules)

    def _record(self, event: Event, next: Turn | None = None, auto: bool = False, round: int | None = None) -> None:
        round = round or (self.match.round.number if self.match.round else None)
        entry = Entry(self.match.seq + 1, self.now, round, event, next, auto)
        self.entries.append(entry)
        self.match = evolve(self.match, entry)

    def _deal(self, number: int, dealer: int) -> None:
        match, referee = self.match, self._referee
        deck = self.deck_source.deck(number, match.entropy)
        indicator, hands, pile = deal(deck, dealer, referee.dealer_tiles, referee.other_tiles)
        carried = Carried(
            match.variant,
            options_of(match.rules),
            match.commitment,
            match.entropy,
            match.turn_seconds,
            match.break_seconds,
            match.sitters,
            match.rounds_scored,
            match.pause_asked,
            match.paused_ms,
        )
        pot = match.pot + referee.pot_growth
        dealt = RoundDealt(dealer, indicator, okey_for(indicator), hands, len(pile), pile, match.scores, pot, carried)
        phase: Phase = "discard" if referee.dealer_tiles > referee.other_tiles else "draw"
        self._record(dealt, self._new_turn(dealer, phase), round=number)

    def _new_turn(self, seat: int, phase: Phase) -> Turn:
        seconds = None if self.match.sitter(seat).bot else self.match.turn_seconds
        return Turn(seat, phase, self.now + timedelta(seconds=seconds) if seconds else None)

    def _turn_after(self, event: MoveEvent) -> Turn:
        if isinstance(event, TileDiscarded):
            return self._new_turn((event.seat + 1) % 4, "draw")
        if isinstance(event, TileDrawn):
            return Turn(event.seat, "discard", self.match.turn.deadline)
        if isinstance(event, TileReturned):
            return Turn(event.seat, "draw", self.match.turn.deadline)
        return self.match.turn

    def _break_after(self, outcome: Outcome) -> Turn:
        scores = sides.scored(self.match.scores, outcome.lines)
        if self._match_end(scores, self.match.rounds_scored + (outcome.reason != "void")):
            return NOBODY
        return Turn(None, "ended", self.now + timedelta(seconds=self.match.break_seconds))

    def _match_end(self, scores: tuple[int, ...], rounds_scored: int) -> GameReason | None:
        return self._referee.match_end(scores, self.match.dealt.number, rounds_scored)

    def _refill(self) -> None:
        round = self.match.dealt
        buried = tuple(tile for stack in round.discards for tile in stack[:-1])
        pile = self.deck_source.refill(round.number, self.match.entropy, round.refills + 1, buried)
        self._record(PileRefilled(len(pile), pile))

    def _end_round(self, outcome: Outcome, turn: Turn) -> None:
        match, round = self.match, self.match.dealt
        ended = RoundEnded(
            outcome.reason,
            outcome.winner,
            sides.scored(match.scores, outcome.lines),
            round.lines + outcome.lines,
            round.hands,
            self.deck_source.revealed_seed(round.number),
            0 if outcome.pot_taken else match.pot,
        )
        self._record(ended, turn)

    def _end_game(self, reason: GameReason) -> None:
        scores = self.match.scores
        ranks = sides.ranks(scores, teams=self.match.rules.teams, low_wins=self._referee.low_wins)
        played_out = reason in ("score", "rounds")
        winners = tuple(seat for seat in SEATS if played_out and ranks[seat] == 1)
        self._record(GameEnded(reason, scores, ranks, winners))

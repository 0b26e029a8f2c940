"""Folds events into state. It calls no rule, so a rule that is mended later cannot change history."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from games.engine.events import (
    ClockRestarted,
    ControlChanged,
    Entry,
    Event,
    GameCreated,
    GameEnded,
    GameStarted,
    HandFinished,
    IndicatorShown,
    InvitationDeclined,
    PauseAsked,
    PauseEnded,
    PauseEvent,
    PauseStarted,
    PauseWithdrawn,
    PileRefilled,
    RoundDealt,
    RoundEnded,
    SeatLeft,
    SeatTaken,
    Sitter,
    TableEvent,
    TileDiscarded,
    TileDrawn,
    TileReturned,
)
from games.engine.match import NOBODY, Match, Pause
from games.engine.options import ClassicRules, recorded_rules
from games.engine.round import Round, put
from games.engine.sight import Act
from games.engine.tiles import without
from games.engine.values import replace
from games.engine.yuzbir.board import Board
from games.engine.yuzbir.placing import Laid, board_after, hand_after


def replay(entries: Iterable[Entry], match: Match | None = None) -> Match:
    match = match or Match()
    for entry in entries:
        match = evolve(match, entry)
    return match


def resume(entries: Sequence[Entry]) -> Match:
    """Replays a log that may start at a `round_ended`: the deal after it carries all the rest."""
    if not isinstance(entries[0].event, RoundEnded):
        return replay(entries)
    deal = next(place for place, entry in enumerate(entries) if isinstance(entry.event, RoundDealt))
    return replay(entries[deal:], Match(last_round=entries[0]))


def evolve(match: Match, entry: Entry) -> Match:
    event = entry.event
    if isinstance(event, RoundDealt):
        return _dealt(match, entry, event)
    if isinstance(event, RoundEnded):
        return replace(
            match,
            seq=entry.seq,
            turn=entry.next or NOBODY,
            scores=event.scores,
            pot=event.pot,
            rounds_scored=match.rounds_scored + (event.reason != "void"),
            last_round=entry,
        )
    if isinstance(event, TableEvent):
        return _at_table(replace(match, seq=entry.seq, turn=entry.next or match.turn), event)
    if isinstance(event, PauseEvent):
        return replace(_pausing(match, entry, event), seq=entry.seq, turn=entry.next or match.turn)
    return _played(match, entry)


def _at_table(match: Match, event: TableEvent) -> Match:
    match event:
        case GameCreated(variant, options, commitment):
            rules = recorded_rules(variant, options)
            scores = (rules.start_score if isinstance(rules, ClassicRules) else 0,) * 4
            return replace(match, variant=variant, rules=rules, commitment=commitment, scores=scores)
        case SeatTaken(seat, bot):
            return replace(match, sitters=put(match.sitters, seat, Sitter(bot)))
        case SeatLeft(seat):
            return replace(match, sitters=put(match.sitters, seat, None))
        case ControlChanged(seat, away):
            match = _without_wish(match, seat)
            return replace(match, sitters=put(match.sitters, seat, replace(match.sitter(seat), away=away, missed=0)))
        case GameStarted(entropy, _, turn_seconds, break_seconds):
            return replace(
                match, status="playing", entropy=entropy, turn_seconds=turn_seconds, break_seconds=break_seconds
            )
        case GameEnded(reason, scores, ranks, winners):
            match = replace(match, turn=NOBODY, scores=scores, ranks=ranks, winners=winners, pause=None, pause_asked=())
            return replace(match, status="finished" if reason in ("score", "rounds") else "abandoned")
        case ClockRestarted() | InvitationDeclined():
            return match


def _pausing(match: Match, entry: Entry, event: PauseEvent) -> Match:
    match event:
        case PauseAsked(seat):
            return replace(match, pause_asked=tuple(sorted((*match.pause_asked, seat))))
        case PauseWithdrawn(seat):
            return _without_wish(match, seat)
        case PauseStarted(ends_at):
            deadline = match.turn.deadline
            left = max(deadline - entry.at, timedelta(0)) if deadline else None
            return replace(match, pause=Pause(entry.at, ends_at, left))
        case PauseEnded():
            assert match.pause is not None
            took = (entry.at - match.pause.since) // timedelta(milliseconds=1)
            return replace(match, pause=None, pause_asked=(), paused_ms=match.paused_ms + took, unpaused_at=entry.at)


def _without_wish(match: Match, seat: int) -> Match:
    return replace(match, pause_asked=tuple(other for other in match.pause_asked if other != seat))


def _dealt(match: Match, entry: Entry, deal: RoundDealt) -> Match:
    carried = deal.carried
    assert carried is not None
    assert entry.round is not None
    assert entry.next is not None
    rules = recorded_rules(carried.variant, carried.rules)
    board = None if isinstance(rules, ClassicRules) else Board(rules=rules)
    return Match(
        seq=entry.seq,
        variant=carried.variant,
        rules=rules,
        commitment=carried.commitment,
        status="playing",
        sitters=carried.sitters,
        entropy=carried.entropy,
        turn_seconds=carried.turn_seconds,
        break_seconds=carried.break_seconds,
        scores=deal.scores,
        pot=deal.pot,
        rounds_scored=carried.rounds_scored,
        pause_asked=carried.pause_asked,
        paused_ms=carried.paused_ms,
        round=Round(entry.round, deal.dealer, deal.indicator, deal.okey, deal.hands, deal.pile_tiles, board),
        turn=entry.next,
        moved_seq=entry.seq,
        moved_at=entry.at,
        last_round=match.last_round,
    )


def _played(match: Match, entry: Entry) -> Match:
    event, sitters = entry.event, match.sitters
    helped = match.helped or entry.auto
    if isinstance(event, TileDiscarded | HandFinished):
        was = match.sitter(event.seat)
        missed = was.missed + 1 if entry.auto else 0
        sitters = put(sitters, event.seat, Sitter(was.bot, was.away, missed, was.turns + 1, was.auto_turns + helped))
        helped = False
    # A fine or a refill follows from a move and is none itself, so it has no `next`.
    is_move = entry.next is not None
    return replace(
        match,
        seq=entry.seq,
        sitters=sitters,
        helped=helped,
        scores=event.scores if isinstance(event, IndicatorShown) else match.scores,
        round=_on_board(_moved_tiles(match.dealt, event), event),
        turn=entry.next or match.turn,
        moved_seq=entry.seq if is_move else match.moved_seq,
        moved_at=entry.at if is_move else match.moved_at,
    )


def _moved_tiles(round: Round, event: Event) -> Round:
    match event:
        case TileDrawn(seat, "pile", tile):
            return replace(
                round,
                hands=put(round.hands, seat, (*round.hands[seat], tile)),
                pile=round.pile[1:],
                moved=round.moved | {seat},
                history=(*round.history, Act(seat, "drew", None)),
            )
        case TileDrawn(seat, "discard", tile):
            left = (seat - 1) % 4
            return replace(
                round,
                hands=put(round.hands, seat, (*round.hands[seat], tile)),
                discards=put(round.discards, left, round.discards[left][:-1]),
                taken=put(round.taken, seat, (*round.taken[seat], tile)),
                moved=round.moved | {seat},
                history=(*round.history, Act(seat, "took", tile)),
            )
        case TileDiscarded(seat, tile) | HandFinished(seat, tile):
            return replace(
                round,
                hands=put(round.hands, seat, without(round.hands[seat], tile)),
                discards=put(round.discards, seat, (*round.discards[seat], tile)),
                moved=round.moved | {seat},
                throws=round.throws + 1,
                history=(*round.history, Act(seat, "threw", tile)),
            )
        case TileReturned(seat, tile):
            left = (seat - 1) % 4
            return replace(
                round,
                hands=put(round.hands, seat, without(round.hands[seat], tile)),
                discards=put(round.discards, left, (*round.discards[left], tile)),
                taken=put(round.taken, seat, round.taken[seat][:-1]),
                history=(*round.history, Act(seat, "returned", tile)),
            )
        case IndicatorShown(seat, _, _, lines):
            return replace(round, shown=seat, moved=round.moved | {seat}, lines=round.lines + lines)
        case PileRefilled(_, tiles):
            tops = tuple(stack[-1:] for stack in round.discards)
            return replace(round, pile=tiles, discards=tops, refills=round.refills + 1)
    return round


def _on_board(round: Round, event: Event) -> Round:
    if round.board is None:
        return round
    hands = round.hands
    if isinstance(event, Laid):
        hands = put(hands, event.seat, hand_after(hands[event.seat], event, round.okey))
    return replace(round, hands=hands, board=board_after(round.board, event, round.okey))

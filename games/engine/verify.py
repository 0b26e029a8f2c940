"""Judges a whole log again: every command is decided afresh and must give the very events on record."""

from collections.abc import Sequence
from dataclasses import fields, replace

from games.engine import events as e
from games.engine import moves as m
from games.engine.evolve import replay
from games.engine.match import Match
from games.engine.options import VARIANTS, BadOption, options_of, recorded_rules, resolve
from games.engine.shuffle import DeckSource, earlier_seed
from games.engine.table import Table
from games.engine.tiles import in_order
from okeyserver.sentences import Sentence


class Difference(Exception):
    """The first place where a log is not what the rules give. It names fields but no values, which may be hidden."""

    def __init__(self, seq: int, cause: Sentence) -> None:
        super().__init__(f"event {seq}: {cause}")
        self.seq = seq
        self.cause = str(cause)
        self.clause = cause


def verify_log(entries: Sequence[e.Entry], deck_source: DeckSource) -> tuple[Match, list[e.Entry]]:
    """The final state, and the log as the rules give it."""
    match = Match()
    judged: list[e.Entry] = []
    while len(judged) < len(entries):
        recorded = entries[len(judged)]
        if recorded.seq != match.seq + 1:
            raise Difference(
                match.seq + 1,
                Sentence("expected seq {expected}, found {found}", expected=match.seq + 1, found=recorded.seq),
            )
        table = Table(match, recorded.at, deck_source)
        try:
            _command(table, recorded, entries[-1].event)
        except m.Refusal as refusal:
            raise Difference(
                recorded.seq,
                Sentence("{event} is against the rules ({code})", event=recorded.event.TYPE, code=refusal.code),
            ) from None
        except OverflowError:
            raise Difference(recorded.seq, Sentence("its deadline lies outside the calendar")) from None
        if not table.entries:
            raise Difference(recorded.seq, Sentence("{event} changes nothing", event=recorded.event.TYPE))
        kept = []
        for expected in table.entries:
            if expected.seq > len(entries):
                raise Difference(
                    expected.seq, Sentence("the log stops where {expected} must follow", expected=expected.event.TYPE)
                )
            _compare(expected, entries[expected.seq - 1])
            _check_seed(expected, table.match.commitment)
            kept.append(expected if isinstance(expected.event, e.RoundDealt) else entries[expected.seq - 1])
        judged += table.entries
        # An old event says less than the rules now give, and the state is that of the log as it stands.
        match = table.match if kept == table.entries else replay(kept, match)
    return match, judged


def move_of(event: e.MoveEvent) -> m.Move:
    match event:
        case e.TileDrawn(_, source):
            return m.Draw(source)
        case e.TileDiscarded(_, tile):
            return m.Discard(tile)
        case e.IndicatorShown():
            return m.Show()
        case e.HandFinished(_, tile):
            return m.Finish(tile)
        case e.TilesMelded(_, melds):
            return m.LayMelds(tuple(m.NewMeld(meld.kind, meld.tiles) for meld in melds))
        case e.TileLaidOff(_, meld, tile, end):
            return m.LayOff(meld, tile, end)
        case e.OkeySwapped(_, meld, tile):
            return m.Swap(meld, tile)
        case e.TileReturned():
            return m.Return()


def _command(table: Table, entry: e.Entry, last: e.Event) -> None:
    event = entry.event
    if (entry.seq == 1) != isinstance(event, e.GameCreated):
        raise Difference(entry.seq, Sentence("a log starts with game_created, and has only one"))
    if getattr(event, "seat", 0) not in e.SEATS or getattr(event, "first_dealer", 0) not in e.SEATS:
        raise Difference(entry.seq, Sentence("seats run from 0 to 3"))
    match event:
        case e.GameCreated():
            _create(table, event)
        case e.SeatTaken(seat, bot):
            table.sit(seat, bot)
        case e.SeatLeft(seat):
            table.stand(seat)
        case e.InvitationDeclined(seat):
            table.decline(seat)
        case e.ControlChanged(seat, away):
            table.set_away(seat, away)
        case e.GameStarted(entropy, first_dealer, turn_seconds, break_seconds):
            table.start(entropy, first_dealer, turn_seconds, break_seconds)
        case e.RoundDealt():
            table.deal()
        case e.ClockRestarted():
            table.restart_clock()
        case e.PauseAsked(seat):
            table.ask_pause(seat)
        case e.PauseWithdrawn(seat):
            table.withdraw_pause(seat)
        case e.PauseStarted(ends_at):
            table.pause(ends_at)
        case e.PauseEnded(by):
            table.unpause(by)
        case e.RoundEnded("match_over") | e.GameEnded("abandoned" | "admin"):
            table.abandon("admin" if isinstance(last, e.GameEnded) and last.reason == "admin" else "abandoned")
        case _ if isinstance(event, e.MoveEvent):
            table.play(event.seat, move_of(event), auto=entry.auto)
        case _:
            raise Difference(entry.seq, Sentence("nothing before it leads to {event}", event=event.TYPE))


def _create(table: Table, event: e.GameCreated) -> None:
    if event.variant not in VARIANTS:
        raise Difference(1, Sentence("{text!r} is not a variant", text=event.variant[:40]))
    try:
        read = options_of(resolve(event.variant, event.rules))
    except BadOption as error:
        raise Difference(1, error.sentence) from None
    named = {name: read[name] for name in event.rules}
    table.create(event.variant, recorded_rules(event.variant, named), event.commitment)


def _compare(expected: e.Entry, recorded: e.Entry) -> None:
    kind = expected.event.TYPE
    if kind != recorded.event.TYPE:
        raise Difference(
            expected.seq, Sentence("expected {expected}, found {found}", expected=kind, found=recorded.event.TYPE)
        )
    differing = [
        *(
            name
            for name in ("seq", "at", "round", "next", "auto")
            if getattr(expected, name) != getattr(recorded, name)
        ),
        *(field.name for field in fields(expected.event) if not _agrees(field.name, expected.event, recorded.event)),
    ]
    if differing:
        raise Difference(
            expected.seq,
            Sentence("{event} differs from what the rules give in: {fields}", event=kind, fields=differing),
        )


def _check_seed(entry: e.Entry, commitment: str) -> None:
    seed = entry.event.seed if isinstance(entry.event, e.RoundEnded) else None
    if seed is not None and earlier_seed(seed, entry.round or 0) != commitment:
        raise Difference(entry.seq, Sentence("the round's seed does not lead back to the commitment"))


def _agrees(name: str, expected: e.Event, recorded: e.Event) -> bool:
    ours, theirs = getattr(expected, name), getattr(recorded, name)
    if name == "sets":
        # A hand can often be arranged in several ways, and a later solver may prefer another.
        return in_order(sum(ours, ())) == in_order(sum(theirs, ()))
    # A log from before an option existed does not name it, and played by its default.
    if name == "rules":
        return bool(theirs.items() <= ours.items())
    if name == "carried":
        return theirs is None or ours == replace(theirs, rules=ours.rules | theirs.rules)
    # Nor does it hold a field from before that field existed.
    if name == "lines":
        return len(ours) == len(theirs) and all(map(_line_agrees, ours, theirs))
    if isinstance(recorded, e.Fined) and name in ("why", "melds") and (recorded.why, recorded.melds) == (None, None):
        return True
    return bool(ours == theirs)


def _line_agrees(ours: e.Line, theirs: e.Line) -> bool:
    return theirs in (ours, replace(ours, figures=None))

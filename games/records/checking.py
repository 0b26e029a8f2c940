"""Judges a file again from its first line to its last. It needs no database."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.classic.solver import solver_for
from games.engine.events import Entry, GameCreated, GameEnded, GameStarted, HandFinished, RoundDealt
from games.engine.match import Match
from games.engine.options import ClassicRules
from games.engine.verify import Difference, verify_log
from games.records.decks import SEED, RecordedDecks
from games.records.lines import BadRecord, is_header, note_in, numbered_lines, read_event, read_header
from games.records.seal import CHECK_DIGITS, Header, Seal
from games.tables.setup import MAX_BREAK_SECONDS, MAX_TURN_SECONDS
from okeyserver.sentences import Sentence

MAX_FILE_BYTES = 32 * 1024 * 1024

_ENTROPY = re.compile(r"([0-9a-f]{1,64}(\|[0-9a-f]{1,64}){0,3})?", re.IGNORECASE | re.ASCII)
_CHANGED = Sentence("it is not as it was exported (the header's checksum for it differs)")


@dataclass(frozen=True)
class Record:
    """A file that passed: its log ready to store, and the state that it ends in."""

    header: Header
    entries: list[Entry]
    match: Match
    stacked: bool


def check_file(file: bytes, first_line: int = 1) -> Record:
    """Raises BadRecord for the first line at fault. A download's notes may follow the game."""
    lines = numbered_lines(file, first_line)
    top, text = next(lines, (first_line, ""))
    if not text:
        raise BadRecord(top, Sentence("the file is empty"))
    header, seal = read_header(top, text), Seal()
    entries: list[Entry] = []
    numbers = [top]  # by seq
    for number, text in lines:
        if entries and isinstance(entries[-1].event, GameEnded):
            if note_in(text):
                continue
            if is_header(text):
                raise BadRecord(number, Sentence("another game starts here; split the file into one for each game"))
        event, entry = read_event(number, text)
        _check_place(number, entry, entries[-1] if entries else None)
        seal.add(event)
        entries.append(entry)
        numbers.append(number)
    if not entries or not isinstance(entries[-1].event, GameEnded):
        raise BadRecord(numbers[-1], Sentence("the file is cut short: it stops here, before game_ended"))

    changed = _first_changed(header, seal)
    try:
        record = _verified(header, entries)
    except Difference as difference:
        number = numbers[min(difference.seq, len(entries))]
        # A changed move can be legal in itself, and break the rules only further on.
        if changed and numbers[changed] != number:
            raise BadRecord(
                numbers[changed],
                Sentence(
                    "{change}; and on line {other_line}, {cause}",
                    change=_CHANGED,
                    other_line=number,
                    cause=difference.clause,
                ),
            ) from None
        raise BadRecord(number, difference.clause) from None
    if changed:
        raise BadRecord(numbers[changed], _CHANGED)
    expected = seal.header(record.match.variant)
    if wrong := [name for name in Header.__struct_fields__ if getattr(header, name) != getattr(expected, name)]:
        raise BadRecord(top, Sentence("the header does not match the events in: {fields}", fields=wrong))
    return record


def _check_place(number: int, entry: Entry, before: Entry | None) -> None:
    seq = before.seq + 1 if before else 1
    if entry.seq != seq:
        raise BadRecord(
            number,
            Sentence(
                "expected seq {expected}, found {found}: a line is missing, repeated or out of order",
                expected=seq,
                found=entry.seq,
            ),
        )
    if before and isinstance(before.event, GameEnded):
        raise BadRecord(number, Sentence("nothing can follow game_ended"))


def _first_changed(header: Header, seal: Seal) -> int | None:
    """The seq of the first event whose checksum differs, unless the whole is right and the fault is the header's."""
    if header.sha256 == seal.header("").sha256:
        return None
    listed = (header.checks[at : at + CHECK_DIGITS] for at in range(0, len(header.checks), CHECK_DIGITS))
    return next((seq for seq, (own, its) in enumerate(zip(seal.checks, listed, strict=False), 1) if own != its), None)


def _verified(header: Header, entries: list[Entry]) -> Record:
    for before, entry in zip([entries[0], *entries], entries, strict=False):
        if cause := _out_of_range(before, entry):
            raise Difference(entry.seq, cause)
    deck_source = RecordedDecks(entries)
    match, judged = verify_log(entries, deck_source)
    _check_arrangements(entries, match)
    # Only a deal gains by being judged. A finish keeps its own arrangement, even if today's solver prefers another.
    pairs = zip(entries, judged, strict=True)
    return Record(
        header, [new if isinstance(new.event, RoundDealt) else old for old, new in pairs], match, deck_source.stacked
    )


def _out_of_range(before: Entry, entry: Entry) -> Sentence | None:
    """The engine trusts these values, because the API bounds them before they reach it."""
    match entry.event:
        case _ if entry.at < before.at:
            return Sentence("its time is earlier than that of the event before")
        case GameCreated(commitment=commitment) if not SEED.fullmatch(commitment):
            return Sentence("`commitment` must be 64 hex digits in lower case")
        case GameStarted(entropy=entropy) if not _ENTROPY.fullmatch(entropy):
            return Sentence("`entropy` must be up to four texts of 1 to 64 hex digits, joined with |")
        case GameStarted(turn_seconds=int(seconds)) if not 1 <= seconds <= MAX_TURN_SECONDS:
            return Sentence("`turn_seconds` must be from 1 to {maximum}, or null", maximum=MAX_TURN_SECONDS)
        case GameStarted(break_seconds=pause) if not 0 <= pause <= MAX_BREAK_SECONDS:
            return Sentence("`break_seconds` must be from 0 to {maximum}", maximum=MAX_BREAK_SECONDS)
    return None


def _check_arrangements(entries: Sequence[Entry], match: Match) -> None:
    """The rules have seen that the tiles win, but not that they are laid out as they win."""
    rules = match.rules
    if not isinstance(rules, ClassicRules):
        return
    for entry in entries:
        event = entry.event
        if isinstance(event, RoundDealt):
            solver = solver_for(event.okey, wrap=rules.wrap, false_jokers_wild=rules.false_jokers_wild, pairs=True)
        elif isinstance(event, HandFinished):
            for tiles in event.sets:
                if not tiles or solver.arrange(tiles, event.kind).rest:
                    raise Difference(entry.seq, Sentence("`sets` holds [{tiles:spaced}], which is no set", tiles=tiles))

"""Judges a stored game again, and checks the caches that are kept beside its log."""

from copy import copy

import msgspec

from games.engine.verify import Difference, verify_log
from games.models import Game
from games.records.decks import RecordedDecks
from games.store import projections, states
from games.store.decks import StoredDecks
from games.store.log import read
from games.store.log.codec import UnknownFormat


def first_difference(game_id: str) -> str | None:
    """None if all agrees. It is safe beside live play: the log is read only as far as the game's row had got."""
    game = Game.objects.get(pk=game_id)
    try:
        entries = read.entries(game_id)
    except (UnknownFormat, msgspec.ValidationError) as error:
        return f"an event cannot be read: {error}"
    if entries and entries[-1].seq > Game.objects.values_list("seq", flat=True).get(pk=game_id):
        return f"the log runs on to event {entries[-1].seq}, past the game's own seq"
    entries = [entry for entry in entries if entry.seq <= game.seq]
    if not entries:
        return "the log is empty"
    deck_source = None if game.imported else StoredDecks(game_id).seeded
    try:
        match, _ = verify_log(entries, deck_source or RecordedDecks(entries))
    except Difference as difference:
        return str(difference)
    if deck_source and match.commitment != deck_source.commitment:
        return "event 1: the commitment is not that of the game's seed"
    expected = copy(game)
    projections.summarise(expected, match, entries)
    if wrong := [name for name in projections.SUMMARY if getattr(expected, name) != getattr(game, name)]:
        return f"the cached {', '.join(wrong)} differ from the log; `rebuild` mends that"
    if states.match_at(game_id, game.seq) != match:
        return "replaying from the last deal gives another state than replaying the whole log"
    return None

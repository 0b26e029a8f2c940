from games.engine.events import GameStarted
from games.models import Game, Seat
from games.records.checking import Record
from games.store import changes
from games.store.states import GameState
from games.tables.codes import claim_code
from players.models import Player


def store(record: Record, importer: Player) -> GameState:
    """A new private game that nobody sits in. The importer is its creator only so that they can read and share it."""
    match = record.match
    starts = (entry.event for entry in record.entries if isinstance(entry.event, GameStarted))
    game = Game(
        creator=importer,
        variant=match.variant,
        imported=True,
        chat="off",
        stacked=record.stacked,
        first_dealer=next((start.first_dealer for start in starts), 0),
        turn_seconds=match.turn_seconds,
        break_seconds=match.break_seconds,
    )
    game.code, game.watch_code = claim_code(game.id), claim_code(game.id)
    levels = [sitter.bot if sitter else None for sitter in match.sitters]
    seats = [Seat(game=game, number=number, bot=level or "") for number, level in enumerate(levels)]
    with changes.creating(game, seats) as change:
        change.entries, change.match = record.entries, match
    return change.state

"""Sets a new game up, and starts it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.events import Level
from games.engine.match import STAND_IN
from games.engine.options import Rules
from games.engine.shuffle import SeededDecks, join_entropy
from games.engine.tiles import Tiles
from games.models import Game, Seat, Secret
from games.store import changes
from games.store.changes import Change
from games.store.states import GameState
from games.tables import invitations, notices
from games.tables.codes import claim_code
from players.models import Player

DEFAULT_TURN_SECONDS = 30
MAX_TURN_SECONDS = 86_400
MAX_BOT_DELAY_MS = 60_000
MAX_BREAK_SECONDS = 3_600


@dataclass(frozen=True)
class Place:
    """The plan for one seat. With nothing set it is open."""

    player: Player | None = None
    reserved_for: Player | None = None
    bot: Level | None = None


def create(
    game: Game,
    rules: Rules,
    places: Sequence[Place],
    decks: Sequence[Tiles] = (),
    *,
    matched: bool = False,
    seed: str | None = None,
) -> GameState:
    """`game` is unsaved, and holds the settings. Games with one `seed` get the same deals. It needs a transaction."""
    deck_source = SeededDecks(seed or secrets.token_hex(32), decks)
    game.code, game.watch_code, game.stacked = claim_code(game.id), claim_code(game.id), bool(decks)
    game.host_id = game.creator_id
    seats = [
        Seat(game=game, number=number, player=place.player, reserved_for=place.reserved_for, bot=place.bot or "")
        for number, place in enumerate(places)
    ]
    _choose_defaults(game, seats)
    with changes.creating(game, seats) as change:
        Secret.objects.create(game=game, seed=deck_source.secret, decks=decks)
        change.create(game.variant, rules, deck_source.commitment)
        for number, place in enumerate(places):
            if place.player or place.bot:
                change.sit(number, place.bot)
            if place.player and matched:
                notices.tell(change, place.player.id, "matched", number)
            elif place.reserved_for and not place.player and game.creator:
                invitations.send(change, seats[number], game.creator)
        start_if_full(change)
    return change.state


def start_if_full(change: Change) -> None:
    if change.game.autostart and not any(seat.empty for seat in change.seats):
        start(change)


def start(change: Change) -> None:
    """Bots take the seats that are still empty."""
    game = change.game
    for seat in change.seats:
        if seat.empty:
            if seat.invited_id:
                notices.tell(change, seat.invited_id, "removed", seat.number, ban=False)
            change.sit(seat.number, STAND_IN)
            seat.bot, seat.reserved_for = STAND_IN, None
            change.save_seat(seat)
    _choose_defaults(game, change.seats)
    game.save(update_fields=["turn_seconds", "hints"])
    entropy = join_entropy(seat.entropy for seat in change.seats)
    change.start(entropy, game.first_dealer, game.turn_seconds, game.break_seconds)


def random_dealer() -> int:
    return secrets.randbelow(4)


def _choose_defaults(game: Game, seats: Sequence[Seat]) -> None:
    people = sum(not seat.bot for seat in seats)
    if not game.turn_seconds_chosen:
        game.turn_seconds = DEFAULT_TURN_SECONDS if people > 1 else None
    if not game.hints_chosen:
        game.hints = people == 1

"""Reads the body of `POST /games` and sets the game up."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, NamedTuple, get_args

from msgspec import UNSET, Meta, UnsetType, field

from games.api.fields import (
    RuleChanges,
    SeatNumber,
    TileList,
    VariantName,
    read_rules,
    read_username,
    read_variant,
    reading_tiles,
)
from games.engine.events import Level
from games.engine.notation import read_tiles
from games.engine.shuffle import LAST_ROUND
from games.engine.tiles import TILES, Tiles
from games.models import Game
from games.models.games import ChatMode
from games.store.states import GameState
from games.tables import allowances, setup
from games.tables.setup import MAX_BOT_DELAY_MS, MAX_BREAK_SECONDS, MAX_TURN_SECONDS, Place
from games.tables.summaries import Visibility
from okeyserver.http.parsing import Fields
from okeyserver.http.problems import invalid
from okeyserver.sentences import Sentence
from players.models import Player

_PLANS = "`me`, `open`, `player:<id>`, `user:<username>`, `bot:easy`, `bot:medium` or `bot:hard`"
SeatPlan = Annotated[str, Meta(max_length=60, description=_PLANS)]


class NewGame(Fields):
    """The settings of a new game."""

    variant: VariantName = "classic"
    rules: RuleChanges = {}
    seats: Annotated[list[SeatPlan], Meta(min_length=4, max_length=4)] = field(
        default_factory=lambda: ["me", "bot:medium", "bot:medium", "bot:medium"]
    )
    """Who is to take each of the four seats. The default is you and three medium bots."""
    visibility: Visibility = "private"
    """Whether anyone may find, watch and join the game."""
    autostart: bool = True
    """Whether the game starts as soon as no seat is open."""
    first_dealer: SeatNumber | None = None
    """The seat that deals first. Left out, it is chosen at random, or is 0 with `decks`."""
    turn_seconds: Annotated[int, Meta(ge=1, le=MAX_TURN_SECONDS)] | UnsetType | None = UNSET
    """The time for a person's whole turn, or null for no clock. Left out, it is 30 if two or more people start."""
    bot_delay_ms: Annotated[int, Meta(ge=0, le=MAX_BOT_DELAY_MS)] = 700
    """How long a bot waits before each move."""
    break_seconds: Annotated[float, Meta(ge=0, le=MAX_BREAK_SECONDS)] = 5
    """The time between rounds."""
    hints: bool | None = None
    """Whether players may ask for hints. Left out, it is true if one person starts."""
    chat: ChatMode | UnsetType = UNSET
    """Left out, it is `text` at a private table and `phrases` at a public one."""
    decks: Annotated[list[TileList], Meta(max_length=LAST_ROUND)] | None = None
    """Whole decks for the first rounds, in place of shuffled ones. Such a game counts in no statistic."""


def create_game(body: NewGame, creator: Player) -> GameState:
    variant = read_variant(body.variant)
    rules = read_rules(variant, body.rules)
    decks = [_read_deck(number, typed) for number, typed in enumerate(body.decks or (), 1)]
    plans = [_read_plan(plan) for plan in body.seats]
    present = allowances.lock_player(creator, [plan.detail for plan in plans if plan.kind == "player"])
    places = [_read_place(plan, creator, present) for plan in plans]
    people = Counter(place.player or place.reserved_for for place in places)
    if any(person and count > 1 for person, count in people.items()):
        raise invalid(
            "seats", Sentence("A player can have only one seat: `me` and each `player:<id>` appear once at most.")
        )
    allowances.need_room(creator, only_bots=all(place.bot for place in places))
    dealer = 0 if decks else setup.random_dealer()
    game = Game(
        creator=creator,
        variant=variant,
        visibility=body.visibility,
        autostart=body.autostart,
        first_dealer=dealer if body.first_dealer is None else body.first_dealer,
        turn_seconds=None if body.turn_seconds is UNSET else body.turn_seconds,
        turn_seconds_chosen=body.turn_seconds is not UNSET,
        bot_delay_ms=body.bot_delay_ms,
        break_seconds=body.break_seconds,
        hints=bool(body.hints),
        hints_chosen=body.hints is not None,
        chat="" if body.chat is UNSET else body.chat,
    )
    return setup.create(game, rules, places, decks)


def _read_deck(number: int, typed: str | list[str]) -> Tiles:
    with reading_tiles("decks", number):
        deck = read_tiles(typed)
    copies = Counter(deck)
    if wrong := [tile for tile in TILES if copies[tile] != 2]:
        faults = [Sentence("{copies} of {tile}", copies=copies[tile], tile=tile) for tile in wrong[:6]]
        if wrong[6:]:
            raise invalid(
                "decks",
                Sentence(
                    "Deck {deck} has {count} tiles, with {faults}, …. It needs two of each: 106.",
                    deck=number,
                    count=len(deck),
                    faults=faults,
                ),
            )
        raise invalid(
            "decks",
            Sentence(
                "Deck {deck} has {count} tiles, with {faults}. It needs two of each: 106.",
                deck=number,
                count=len(deck),
                faults=faults,
            ),
        )
    return deck


class _Plan(NamedTuple):
    kind: str
    detail: str
    typed: str


def _read_plan(typed: str) -> _Plan:
    kind, _, detail = typed.partition(":")
    kind, detail = kind.strip().lower(), detail.strip()
    if kind == "user":
        return _Plan("player", read_username("seats", detail), typed)
    return _Plan(kind, detail, typed)


def _read_place(plan: _Plan, creator: Player, present: Mapping[str, Player]) -> Place:
    levels: dict[str, Level] = {level: level for level in get_args(Level)}
    match plan.kind, plan.detail:
        case "me", "":
            return Place(player=creator)
        case "open", "":
            return Place()
        case "bot", level if level.lower() in levels:
            return Place(bot=levels[level.lower()])
        case "player", player_id:
            if invited := present.get(player_id):
                return Place(reserved_for=invited)
            raise invalid("seats", Sentence("There is no player with the id {player!r}.", player=player_id))
    raise invalid(
        "seats",
        Sentence(
            "{text!r} is not a seat. Each is `me`, `open`, `player:<id>`, `user:<username>`, `bot:easy`, "
            "`bot:medium` or `bot:hard`.",
            text=plan.typed,
        ),
    )

"""Reads the settings of a tournament, whether it is being made or changed."""

from datetime import datetime, timedelta
from typing import Annotated, Any

from django.utils import timezone
from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import asdict

from games.api.fields import RuleChanges, VariantName, read_rules, read_time, read_variant
from games.engine.options import options_of
from games.models import Tournament
from games.tables.setup import DEFAULT_TURN_SECONDS, MAX_BOT_DELAY_MS, MAX_BREAK_SECONDS, MAX_TURN_SECONDS
from games.tables.summaries import Visibility
from games.tournaments.organising import MAX_NAME, MAX_STAGES
from games.tournaments.seating import System
from okeyserver.http.parsing import Fields
from okeyserver.http.problems import invalid
from okeyserver.sentences import Sentence
from players import accounts, names

FURTHEST_START = timedelta(days=366)
# A form takes a while to fill in. A time further back is more likely in the wrong zone.
_JUST_PAST = timedelta(minutes=10)
_DEFAULTS: dict[str, Any] = {
    "system": "swiss",
    "stages": 3,
    "duplicate": False,
    "auto_advance": True,
    "starts_at": None,
    "visibility": "private",
    "variant": "classic",
    "rules": {},
    "turn_seconds": DEFAULT_TURN_SECONDS,
    "bot_delay_ms": 700,
    "break_seconds": 5,
}

_Name = Annotated[str, Meta(max_length=4 * MAX_NAME)]


class TournamentChanges(Fields, kw_only=True):
    """What is left out stays as it is."""

    name: _Name | UnsetType = UNSET
    """Up to 60 characters."""
    system: System | UnsetType = UNSET
    """How each stage is seated. The default is `swiss`."""
    stages: Annotated[int, Meta(ge=1, le=MAX_STAGES)] | UnsetType = UNSET
    """The default is 3. A knockout ignores it."""
    duplicate: bool | UnsetType = UNSET
    """Whether all tables of a stage get the same deals. The default is false."""
    auto_advance: bool | UnsetType = UNSET
    """Whether a stage starts as soon as the one before has ended. The default is true."""
    starts_at: Annotated[str, Meta(max_length=40)] | UnsetType | None = UNSET
    """When it starts by itself, in ISO 8601, and in UTC unless it names a zone. By default it waits for `/start`."""
    visibility: Visibility | UnsetType = UNSET
    """The default is `private`."""
    variant: VariantName | UnsetType = UNSET
    """The default is `classic`. Changing it resets the `rules`."""
    rules: RuleChanges | UnsetType = UNSET
    """The options that differ from the variant's own; see `GET /variants`."""
    turn_seconds: Annotated[int, Meta(ge=1, le=MAX_TURN_SECONDS)] | UnsetType | None = UNSET
    """The default is 30, and null means that too: without a clock, one absent player would stop everyone."""
    bot_delay_ms: Annotated[int, Meta(ge=0, le=MAX_BOT_DELAY_MS)] | UnsetType = UNSET
    """How long a bot waits before each move. The default is 700."""
    break_seconds: Annotated[float, Meta(ge=0, le=MAX_BREAK_SECONDS)] | UnsetType = UNSET
    """The break between two rounds of a match. The default is 5."""


class NewTournament(TournamentChanges, kw_only=True):
    """Only the name is needed."""

    name: _Name
    """Up to 60 characters."""


def read_settings(body: TournamentChanges, present: Tournament | None = None) -> dict[str, Any]:
    """The columns to set."""
    given = {name: value for name, value in asdict(body).items() if value is not UNSET}
    chosen = given if present else _DEFAULTS | given
    if "name" in chosen:
        with accounts.checking("name"):
            chosen["name"] = names.clean_name(chosen["name"], longest=MAX_NAME)
    if "turn_seconds" in chosen:
        chosen["turn_seconds"] = chosen["turn_seconds"] or DEFAULT_TURN_SECONDS
    if chosen.get("starts_at") is not None:
        chosen["starts_at"] = _read_start(chosen["starts_at"], present.starts_at if present else None)
    old_variant = present.variant if present else ""
    chosen["variant"] = variant = read_variant(chosen.get("variant", old_variant))
    if "rules" in chosen or variant != old_variant:
        chosen["rules"] = options_of(read_rules(variant, chosen.get("rules", {})))
    return chosen


def _read_start(typed: str, present: datetime | None) -> datetime:
    at, now = read_time("starts_at", typed), timezone.now()
    if at != present and not now - _JUST_PAST <= at <= now + FURTHEST_START:
        raise invalid("starts_at", Sentence("The start must lie in the future, and within a year."))
    return at

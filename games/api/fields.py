"""Request fields that several routes share, and how they are read as people type them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Annotated, Any

import msgspec
from rest_framework.request import Request

from games.engine import options
from games.engine.notation import MAX_TEXT, BadTile
from games.engine.options import BadOption, Rules, resolve
from okeyserver.http.components import Usually
from okeyserver.http.endpoints import player_id_for
from okeyserver.http.parsing import Fields
from okeyserver.http.problems import invalid
from okeyserver.sentences import Sentence
from players.finding import id_of_username
from players.names import without_at

MAX_TILES = 106

TileText = Annotated[str, Usually("Tile"), msgspec.Meta(max_length=40)]
TileList = (
    Annotated[list[TileText], msgspec.Meta(max_length=2 * MAX_TILES)]
    | Annotated[str, msgspec.Meta(max_length=MAX_TEXT)]
)
SeatNumber = Annotated[int, msgspec.Meta(ge=0, le=3)]
VariantName = Annotated[str, Usually("Variant"), msgspec.Meta(max_length=40, description="The variant.")]
RuleChanges = Annotated[dict[str, Any], "Rules", msgspec.Meta(description="Options to change; see `GET /variants`.")]
Code = Annotated[str, msgspec.Meta(max_length=40, description="A private game's `code` or `watch_code`.")]
PlayerId = Annotated[str, msgspec.Meta(max_length=32, description="A player's id, or `me`.")]
Since = Annotated[str, msgspec.Meta(max_length=40, description="A date or a time, in ISO 8601.")]
PlayerText = Annotated[str, msgspec.Meta(max_length=60, description="A player's id, or `user:<username>`.")]


class GameQuery(Fields, kw_only=True):
    code: Code | None = None


@contextmanager
def reading_tiles(field: str, deck: int | None = None) -> Iterator[None]:
    try:
        yield
    except BadTile as error:
        cause = error.sentence
        raise invalid(field, Sentence("Deck {deck}: {cause}", deck=deck, cause=cause) if deck else cause) from None


def read_variant(typed: str) -> str:
    try:
        return options.read_variant(without_at(typed))
    except BadOption as error:
        raise invalid("variant", error.sentence) from None


def read_username(field: str, typed: str) -> str:
    """The id of the player who has it."""
    player_id = id_of_username(typed)
    if player_id is None:
        raise invalid(field, Sentence("There is no player with the username {username!r}.", username=typed))
    return player_id


def read_player(request: Request, field: str, typed: str) -> str:
    """The id that a `PlayerText` stands for."""
    kind, _, detail = (part.strip() for part in typed.rpartition(":"))
    return read_username(field, detail) if kind.lower() == "user" else player_id_for(request, detail)


def read_time(field: str, typed: str) -> datetime:
    """A time with no zone is in UTC, and a date means its start."""
    # In a query, the + of a zone arrives as a space unless it was escaped.
    text = re.sub(r"([T ]\d\d:[\d:.]+) (?=\d\d)", r"\1+", typed.upper())
    try:
        at = datetime.fromisoformat(text)
        return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        detail = Sentence("{field} must be a date or a time, such as 2030-01-31 or 2030-01-31T12:00:00Z.", field=field)
        raise invalid(field, detail) from None


def read_rules(variant: str, changes: Mapping[str, Any]) -> Rules:
    try:
        return resolve(variant, changes)
    except BadOption as error:
        raise invalid("rules", error.sentence) from None

"""A receipt is filed with no player's name in it, so that deleting an account need not look through them all."""

from collections.abc import Iterator
from typing import Any

import msgspec

from players.api.shapes import name_of
from players.models import Player

_NAMES = ("name", "username")


def without_names(answer: bytes) -> bytes:
    document = msgspec.json.decode(answer)
    for player in _players_in(document):
        player.update(dict.fromkeys(player.keys() & _NAMES))
    return msgspec.json.encode(document)


def with_names(receipt: bytes) -> bytes:
    """Players are shown as they are now, in the fields that the first answer had."""
    document = msgspec.json.decode(receipt)
    mentions = list(_players_in(document))
    players = Player.objects.in_bulk({mention["id"] for mention in mentions})
    for mention in mentions:
        now = msgspec.structs.asdict(name_of(players[mention["id"]]))
        mention.update({field: now[field] for field in mention.keys() & now.keys()})
    return msgspec.json.encode(document)


def _players_in(part: Any) -> Iterator[dict[str, Any]]:
    if isinstance(part, dict) and part.keys() >= {"id", "name", "bot"}:
        yield part
    elif isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from _players_in(inner)

"""Many games as one download."""

import msgspec
from django.http import HttpResponse
from django.utils.cache import patch_cache_control
from rest_framework.request import Request

from games.api.fields import PlayerText, Since, VariantName, read_player, read_time, read_variant
from games.api.games import SortKey, sort_key
from games.api.records import FILE
from games.models import Game
from games.records.exporting import export
from games.store.log import read
from games.tables import listing
from games.tables.summaries import summary_of
from okeyserver.http import downloads
from okeyserver.http.clients import client_of
from okeyserver.http.endpoints import Endpoint, operation
from okeyserver.http.paging import Cursor, cursor_for, read_cursor
from okeyserver.http.parsing import Fields
from okeyserver.http.problems import invalid
from okeyserver.http.quotas import Quota
from okeyserver.sentences import Sentence
from players.auth import viewer
from players.models import Player

# About a megabyte. A longer game is a part by itself.
PART_EVENTS = 5000
PART_GAMES = 50
EXPORTED_PARTS = Quota("exported_parts", 6000, 3600, "parts of downloads of many games, of up to 5,000 events each")


class ExportQuery(Fields, kw_only=True):
    player: PlayerText | None = None
    """Keep the games of this player: an id, `me` or `user:<username>`."""
    variant: VariantName | None = None
    """Keep the games of this variant."""
    since: Since | None = None
    cursor: Cursor | None = None
    """Start after the game that came with this `cursor`."""


class ExportMany(Endpoint):
    tag = "replays"

    @operation("export_games", {200: FILE}, scope="play", access="anyone", quota=EXPORTED_PARTS, lane="downloads")
    def get(self, request: Request, query: ExportQuery) -> HttpResponse:
        """Download the ended games among public games and your own, oldest first, as JSON Lines.

        Each game is as in its own export, and is followed by a line with its summary, `game`, and a `cursor` to resume
        from. The last line of a whole download is `{"complete":true}`. `since` keeps the games created from then on.
        """
        player, wanted = viewer(request), _filters(request, query)
        found = listing.oldest_ended(player, wanted, read_cursor(query.cursor, SortKey), PART_GAMES + 1)
        games = _one_part(found)
        for _ in range(sum(game.seq for game in games) // (PART_EVENTS + 1)):
            EXPORTED_PARTS.spend(client_of(request))
        content = b"".join(_lines_of(game, player) for game in games)
        last = len(games) == len(found)
        response = FILE.answer(request, content + downloads.COMPLETE if last else content, "okey-games.jsonl")
        patch_cache_control(response, private=True, no_store=True)
        if not last:
            # A username can pass to another player meanwhile.
            whose = {"player": wanted.player_id} if wanted.player_id else {}
            downloads.go_on(request._request, response, {"cursor": cursor_for(sort_key(games[-1])), **whose})
        return response


def _filters(request: Request, query: ExportQuery) -> listing.Filters:
    player_id = read_player(request, "player", query.player) if query.player else None
    # An empty download would hide the mistake.
    if player_id is not None and not Player.objects.filter(pk=player_id).exists():
        raise invalid(
            "player", Sentence("There is no player with the id {id!r}. For a username, write user:NAME.", id=player_id)
        )
    return listing.Filters(
        player_id=player_id,
        variant=read_variant(query.variant) if query.variant else None,
        since=read_time("since", query.since) if query.since else None,
    )


def _one_part(games: list[Game]) -> list[Game]:
    events = 0
    for count, game in enumerate(games[:PART_GAMES]):
        events += game.seq
        if count and events > PART_EVENTS:
            return games[:count]
    return games[:PART_GAMES]


def _lines_of(game: Game, player: Player | None) -> bytes:
    """The note comes last, so whoever has a cursor has the whole game before it."""
    note = {"game": summary_of(game, player.id if player else ""), "cursor": cursor_for(sort_key(game))}
    return export(read.entries(game.id)) + msgspec.json.encode(note) + b"\n"

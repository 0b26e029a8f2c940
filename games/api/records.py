"""Games out to a file, and back in."""

from django.http import HttpResponse
from rest_framework.request import Request

from games.api import refusals
from games.api.fields import GameQuery
from games.api.rounds import IF_NONE_MATCH, tagged
from games.api.view_shapes import GameView, view_of
from games.records.checking import MAX_FILE_BYTES, check_file
from games.records.exporting import export
from games.records.importing import store
from games.records.lines import BadRecord
from games.store import receipts
from games.store.log import read
from games.tables import access
from okeyserver.http.answers import answer
from okeyserver.http.clients import address_of, client_of
from okeyserver.http.endpoints import Endpoint, Media, operation
from okeyserver.http.parsing import read_bytes
from okeyserver.http.problems import Problem
from okeyserver.http.quotas import Quota
from okeyserver.sentences import Sentence
from players.auth import caller, viewer

# The longest game takes a hundred times the work of a usual one, so both are also counted by size.
EXPORTS = Quota("exports", 1200, 3600, "exports, and one more for every 2,000 events")
IMPORTS = Quota("imports", 200, 3600, "imports, refused ones too", per="player")
IMPORTED_SIZE = Quota("imported_megabytes", 200, 3600, "whole megabytes of imports", per="address")

FILE = Media("application/x-ndjson", MAX_FILE_BYTES)


class Export(Endpoint):
    tag = "replays"

    @operation(
        "export_game",
        {200: FILE, 304: None},
        scope="play",
        access="anyone",
        quota=EXPORTS,
        headers=IF_NONE_MATCH,
        refusals=refusals.NOT_ENDED,
        lane="bulk",
    )
    def get(self, request: Request, game_id: str, query: GameQuery) -> HttpResponse:
        """Export an ended game as JSON Lines: a header, then every event with nothing hidden."""
        match = access.readable(game_id, viewer(request), query.code).match
        if not match.over:
            raise Problem("not_ended", Sentence("A game can be exported once it has ended."))
        for _ in range(match.seq // 2000):
            EXPORTS.spend(client_of(request))
        return tagged(request, FILE.answer(request, export(read.entries(game_id)), f"okey-{game_id}.jsonl"))


class Import(Endpoint):
    tag = "replays"

    @operation(
        "import_game",
        {201: GameView},
        scope="play",
        quota=IMPORTS,
        headers=receipts.HEADER,
        upload=FILE,
        lane="apart",
        refusals=refusals.INVALID_RECORD | refusals.KEY_REUSED,
    )
    def post(self, request: Request) -> HttpResponse:
        """Import an exported game.

        Every move, score and shuffle is judged again. The new game is private, and no statistic counts it.
        """
        player, file = caller(request), read_bytes(request._request, FILE.max_bytes)
        for _ in range(len(file) // 2**20):
            IMPORTED_SIZE.spend(address_of(request))
        try:
            record = check_file(file)
        except BadRecord as error:
            raise Problem("invalid_record", error.sentence) from None
        return receipts.once(request, record.header.sha256, lambda: answer(view_of(store(record, player), player), 201))

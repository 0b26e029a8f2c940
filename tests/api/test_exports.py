"""Many games as one download, and files that hold many. tests/http/test_downloads.py joins the parts."""

import json
import subprocess
from pathlib import Path

import pytest
from django.core.management import CommandError

from games.api import exports
from games.models import Game
from games.records import splitting
from tests.api.test_records import export
from tests.client import Client, ok, refused
from tests.e2e.test_docs import blocks
from tests.played import hours_ago, manage, play_on, played, statements
from tests.tournaments.club import Club, run_jobs

SHORT = {"turn_limit": 1, "max_rounds": 1}


def short(*clients, **settings):
    return played(*clients, rules=SHORT, **settings)


def download(client, **query):
    response = client.get("/games/export", **query)
    assert (response.status_code, response["Content-Type"]) == (200, "application/x-ndjson"), response.content
    return response.content


def notes_in(file):
    return [line for line in map(json.loads, file.splitlines()) if "game" in line]


def ids(client, **query):
    return [note["game"]["id"] for note in notes_in(download(client, **query))]


def test_each_game_is_its_own_export_with_a_note_after_it(ayla, nobody):
    games = [short(None, ayla, start=hours_ago(hours)) for hours in (5, 4)]
    listed = ok(ayla.get("/games"))["results"][::-1]
    rest = download(ayla)
    for game, summary in zip(games, listed, strict=True):
        file = export(nobody, game)
        assert rest.startswith(file)
        note, rest = rest.removeprefix(file).split(b"\n", 1)
        assert (json.loads(note)["game"], summary["your_seat"]) == (summary, 1)
    assert rest == b'{"complete":true}\n' == download(ayla, variant="101")
    assert "no-store" in ayla.get("/games/export")["Cache-Control"]


def test_it_holds_the_ended_games_that_are_public_or_the_callers_own(ayla, baran, nobody):
    public = short(baran, start=hours_ago(9))
    hers, his, shared = (
        short(*people, visibility="private", start=hours_ago(8 - n))
        for n, people in enumerate([[ayla], [baran], [ayla, baran]])
    )
    ayla.new_game(visibility="public"), ayla.new_game(seats=["me", "open", "open", "open"], visibility="public")
    ok(ayla.post(f"/games/{(abandoned := ayla.new_game())}/abandon"))
    assert ids(ayla) == [public, hers, shared, abandoned]
    assert ids(ayla, player="me") == [hers, shared, abandoned]
    assert ids(ayla, player=baran.id) == [public, shared]
    assert ids(baran.scoped("play"), player="me") == [public, his, shared]
    for outsider in (nobody, Client.staff(), baran.scoped("social")):
        assert ids(outsider) == ids(outsider, player=baran.id) == [public]
    assert ids(baran.scoped("social"), player="me") == [public]
    refused(nobody.get("/games/export", player="me"), 401, "unauthenticated")


def test_an_invitation_that_was_never_taken_opens_no_private_game(ayla, baran):
    game = ayla.new_game(seats=["me", f"player:{baran.id}", "open", "open"])
    ok(ayla.delete(f"/games/{game}"), 204)
    assert (ids(ayla), ids(baran), ids(baran, player=ayla.id)) == ([game], [], [])


def test_filters_are_read_as_people_type_them_and_mistakes_are_named(nobody):
    isil = Client.registered("Işıl")
    old, canak = short(isil, start=hours_ago(72)), short(variant="canak")
    assert ids(nobody, player=" User:IŞIL ") == ids(isil, player="Me") == [old]
    assert ids(nobody, variant="Çanak") == ids(nobody, since=hours_ago(24).date().isoformat()) == [canak]
    assert ids(nobody, player="", variant="", since="") == [old, canak]
    for field, typed in [("player", "isil"), ("variant", "chess"), ("since", "yesterday"), ("cursor", "x")]:
        assert field in refused(nobody.get("/games/export", **{field: typed}), 400, "invalid")["errors"]


def test_a_deleted_players_games_come_without_their_name(ayla, nobody):
    game = short(ayla)
    assert b"Ayla" in download(nobody)
    ok(ayla.delete("/me"), 204)
    assert ids(nobody, player=ayla.id) == [game]
    assert b"Ayla" not in download(nobody)


@pytest.mark.slow
def test_a_sealed_game_comes_only_to_its_own_seats_until_its_stage_ends(db, nobody):
    club = Club(8, duplicate=True, stages=1, visibility="public", rules=SHORT).start()
    first, second = club.tables()
    seated, rival = (club.clients[table["players"][0]] for table in (first, second))
    play_on(first["game"]), run_jobs()
    assert ids(seated) == [first["game"]]
    for other in (rival, club.organiser, nobody):
        assert ids(other) == ids(other, player=seated.id) == []
    play_on(second["game"]), run_jobs()
    assert set(ids(nobody)) == {first["game"], second["game"]}


@pytest.mark.parametrize("query", [{}, {"player": "me"}])
def test_any_cursor_gives_just_the_games_after_it_even_among_those_of_one_moment(ayla, query):
    start = hours_ago(2)
    games = {short(ayla, start=start) for _ in range(4)}
    assert Game.objects.values("created_at").distinct().count() == 1
    notes = notes_in(download(ayla, **query))
    order = [note["game"]["id"] for note in notes]
    assert (len(order), set(order)) == (4, games)
    for count, note in enumerate(notes, 1):
        assert ids(ayla, cursor=note["cursor"], **query) == order[count:]


def test_a_part_is_limited_by_games_and_by_events_and_counted_by_size(ayla, monkeypatch, quotas):
    games = [short(ayla, start=hours_ago(hours)) for hours in (5, 4, 3)]
    events = ayla.view(games[0])["seq"]
    assert len(statements(lambda: download(ayla))) <= 4 + len(games)
    monkeypatch.setattr(exports, "PART_GAMES", 2)
    assert (ids(ayla), b"complete" in download(ayla)) == (games[:2], False)
    monkeypatch.setattr(exports, "PART_EVENTS", events // 3)
    assert ids(ayla) == games[:1]
    exports.EXPORTED_PARTS._add(f"player:{ayla.id}", exports.EXPORTED_PARTS.limit - 7)
    assert refused(ayla.get("/games/export"), 429, "rate_limited")["facts"]["name"] == "exported_parts"


@pytest.fixture
def three(ayla):
    """A download of three games."""
    for hours in (5, 4, 3):
        short(ayla, start=hours_ago(hours))
    return download(ayla)


def verify(folder, content):
    (file := folder / "games.jsonl").write_bytes(content)
    try:
        return manage("verify", file)
    except CommandError as error:
        return f"refused: {error}"


def test_verify_takes_many_games_however_they_were_saved(three, tmp_path):
    resaved = "\n\n".join(json.dumps(json.loads(line), sort_keys=True) for line in three.splitlines()).encode()
    golden = b"".join(b"\xef\xbb\xbf" + each.read_bytes() for each in Path(__file__).parents[1].glob("golden/*.jsonl"))
    for content in (three, three.replace(b"\n", b"\r\n"), three.replace(b"\n", b"\r"), b"\xef\xbb\xbf" + resaved):
        assert verify(tmp_path, content).endswith("no difference (3 games).\n")
    assert verify(tmp_path, golden).endswith("no difference (5 games).\n")
    assert verify(tmp_path, b'{"complete":true}\n').endswith("no difference (0 games).\n")
    assert verify(tmp_path, b"\n").endswith("Line 1: the file is empty.")


def test_verify_names_the_line_of_each_bad_game(three, tmp_path, monkeypatch):
    lines = three.splitlines(keepends=True)
    _, second, third = (n for n, line in enumerate(lines) if line.startswith(b'{"format"'))
    lines[second + 3], lines[third + 2] = lines[second + 3].replace(b"medium", b"hard"), b"\xff\n"
    said = verify(tmp_path, b"".join(lines))
    assert f"Line {second + 4}: it is not as it was exported" in said
    assert f"Line {third + 3}: this is not UTF-8" in said
    monkeypatch.setattr(splitting, "MAX_FILE_BYTES", 1000)
    assert "Line 1: a game is at most 1,000 bytes long" in verify(tmp_path, three)


def test_verify_knows_a_cut_download_and_gives_the_cursor_for_the_rest(three, ayla, tmp_path):
    lines, notes = three.splitlines(keepends=True), notes_in(three)
    second = [n for n, line in enumerate(lines) if line.startswith(b'{"game"')][1]
    stopped = b'{"complete":false,"problem":{"detail":"The database is not answering."}}\n'
    whole = b"".join(lines[: second + 1])
    for cut in (whole, whole + stopped, whole + b'{"form', three[: len(whole) + 900], b"".join(lines[:-2])):
        said = verify(tmp_path, cut)
        assert said.startswith("refused")
        assert said.endswith(f"cursor={notes[1]['cursor']}")
    assert "The database is not answering." in verify(tmp_path, whole + stopped)
    rest = download(ayla, cursor=notes[1]["cursor"])
    assert verify(tmp_path, whole + stopped + rest).endswith("no difference (3 games).\n")


def test_the_documented_split_gives_files_that_import(three, ayla, baran, tmp_path):
    (tmp_path / "games.jsonl").write_bytes(three)
    [command] = [block for block in blocks("docs/records.md", "sh") if "awk" in block]
    subprocess.run(command, shell=True, cwd=tmp_path, check=True)
    files = [file.read_bytes() for file in sorted(tmp_path.glob("game-*"))]
    assert files == [export(ayla, note["game"]["id"]) for note in notes_in(three)]
    assert "another game starts here" in refused(baran.post("/games/import", three), 422, "invalid_record")["detail"]
    last = download(ayla, cursor=notes_in(three)[1]["cursor"])
    assert export(baran, ok(baran.post("/games/import", last), 201)["id"]) == files[2]

"""What an import accepts and refuses. A "resealed" file has right checksums, so only its content can give it away."""

import json
import re
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path
from random import Random

import msgspec
import pytest

from games.records.checking import check_file
from games.records.lines import BadRecord
from games.records.seal import Seal

GOLDEN = Path(__file__).parents[1] / "golden"
TEXT = (GOLDEN / "partnership.jsonl").read_text()


def parsed(variant="partnership"):
    return [json.loads(line) for line in (GOLDEN / f"{variant}.jsonl").read_text().splitlines()]


def saved(lines, **how):
    return "\n".join(json.dumps(line, **how) for line in lines).encode()


def resealed(lines):
    return saved([msgspec.to_builtins(Seal(lines[1:]).header(lines[0]["variant"])), *lines[1:]])


def first(lines, type):
    """The line's number, and the event."""
    return next((number, line) for number, line in enumerate(lines, 1) if line.get("type") == type)


def refusal(file):
    with pytest.raises(BadRecord) as error:
        check_file(file)
    return error.value.line, error.value.cause


def places(value, path=()):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*path, key)
        if isinstance(item, dict | list):
            yield from places(item, (*path, key))


SAVED_DIFFERENTLY = {
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "BOM": TEXT.encode("utf-8-sig"),
    "blank lines and indents": ("\n" + TEXT.replace("\n", " \n\n \t\n  ")).encode(),
    "no last line end": TEXT.rstrip().encode(),
    "sorted keys and spaces": saved(parsed(), sort_keys=True),
    "tiles in lower case": re.sub(r'"([YBKR]\d+|J)"', lambda tile: tile[0].lower(), TEXT).encode(),
    "tiles in Turkish": re.sub(r'"R(\d+)"', r'"kırmızı \1"', TEXT).encode(),
    "5 as 5.0": re.sub(r'(":-?\d+)([,}])', r"\1.0\2", TEXT).encode(),
    "times as JavaScript writes them": TEXT.replace('000Z"', 'Z"').encode(),
    "times in another zone": TEXT.replace("T12:", "T15:").replace('Z"', '+03:00"').encode(),
}


@pytest.mark.parametrize("how", SAVED_DIFFERENTLY)
def test_a_file_that_was_only_saved_differently_reads_the_same(how):
    assert SAVED_DIFFERENTLY[how] != TEXT.encode()
    assert check_file(SAVED_DIFFERENTLY[how]) == check_file(TEXT.encode())


@pytest.mark.parametrize(
    ("type", "field", "value"),
    [
        ("game_created", "commitment", "0" * 64),
        ("game_created", "at", "2026-01-01T11:00:00Z"),
        ("seat_taken", "bot", "hard"),
        ("game_started", "entropy", "bad"),
        ("game_started", "turn_seconds", 31),
        ("tile_drawn", "auto", True),
        ("round_ended", "seed", None),
        ("game_ended", "at", "2027-01-01T00:00:00Z"),
    ],
)
def test_a_change_that_is_legal_in_itself_is_refused_on_its_own_line(type, field, value):
    lines = parsed()
    number, event = first(lines, type)
    event[field] = value
    assert refusal(saved(lines))[0] == number


def test_a_finish_that_was_laid_out_in_another_order_is_refused():
    lines = parsed()
    number, finish = first(lines, "hand_finished")
    finish["sets"].reverse()
    assert refusal(saved(lines)) == (number, "it is not as it was exported (the header's checksum for it differs)")
    assert check_file(resealed(lines)).entries[number - 2].event.sets == tuple(map(tuple, finish["sets"]))
    one, other = finish["sets"][:2]
    one[1], other[1] = other[1], one[1]
    line, cause = refusal(resealed(lines))
    assert (line, "no set" in cause) == (number, True)


@pytest.mark.parametrize(
    ("variant", "type", "field", "value", "cause"),
    [
        ("classic", "game_created", "variant", "chess", "not a variant"),
        ("classic", "game_created", "commitment", "\0", "64 hex digits"),
        ("classic", "game_created", "rules", {"turn_limit": 10**30}, "from 1 to 400"),
        ("classic", "game_created", "at", "0001-01-01T00:00:00+23:00", "in the year 1"),
        ("classic", "game_started", "entropy", "a\0", "hex digits"),
        ("classic", "game_started", "turn_seconds", 10**30, "from 1 to 86400"),
        ("classic", "game_started", "break_seconds", -1, "from 0 to 3600"),
        ("classic", "game_started", "first_dealer", 4, "from 0 to 3"),
        ("classic", "round_dealt", "pile_tiles", ["R1"], "pile_tiles"),
        ("classic", "round_dealt", "carried", None, "no field 'carried'"),
        ("canak", "round_dealt", "pile_tiles", ["R1"] * 48, "106 tiles"),
        ("classic", "tile_discarded", "tile", "R14", "not a tile"),
        ("classic", "tile_discarded", "note", None, "no field 'note'"),
        ("classic", "tile_discarded", "at", "2025-01-01T00:00:00Z", "earlier"),
        ("classic", "tile_discarded", "type", "tile_eaten", "not a type of event"),
        ("classic", "tile_drawn", "tile", "J", "differs from what the rules give in: tile"),
        ("classic", "hand_finished", "kind", "pairs", "in: kind"),
        ("classic", "round_ended", "scores", [20, 20, 20, 99], "in: scores"),
        ("classic", "round_ended", "seed", "f" * 64, "commitment"),
        ("casual", "pile_refilled", "pile_tiles", ["R1"], "in: pile_tiles"),
        ("101", "tiles_melded", "points", 200, "in: points"),
        ("101", "tile_laid_off", "meld", 10**30, "against the rules"),
        ("101", "game_ended", "winners", [2], "in: winners"),
    ],
)
def test_right_checksums_do_not_save_a_wrong_game(variant, type, field, value, cause):
    lines = parsed(variant)
    number, event = first(lines, type)
    event[field] = value
    line, said = refusal(resealed(lines))
    assert line == number
    assert cause in said


def test_a_file_cut_short_or_out_of_order_is_refused_where_it_goes_wrong():
    lines = parsed()
    assert refusal(saved(lines[:-1])) == (len(lines) - 1, "the file is cut short: it stops here, before game_ended")
    assert refusal(saved(lines[:1]))[0] == 1
    assert refusal(TEXT[:-9].encode())[0] == len(lines)
    assert "header" in refusal(saved(lines[1:]))[1]
    for broken in (lines[:19] + lines[20:], lines[:19] + lines[18:], [*lines[:19], lines[20], lines[19], *lines[21:]]):
        line, cause = refusal(saved(broken))
        assert (line, "out of order" in cause) == (20, True)
    assert refusal(saved([*lines, lines[-1] | {"seq": len(lines)}])) == (
        len(lines) + 1,
        "nothing can follow game_ended",
    )


def test_lines_are_numbered_as_an_editor_shows_them():
    assert refusal(("\r\n\r\n" + TEXT.replace("\n", "\r\n\r\n").replace('"seq":2,', '"seq":9,')).encode())[0] == 7


@pytest.mark.parametrize("field", ["format", "variant", "events", "sha256", "checks", "other"])
def test_a_changed_header_is_refused(field):
    lines = parsed()
    lines[0][field] = 2 if field in ("format", "events") else "ffff"
    line, cause = refusal(saved(lines))
    assert (line, field in cause) == (1, True)


@pytest.mark.parametrize(
    "line",
    [
        b"[" * 9000 + b"]" * 9000,
        b'{"a":' + b"[" * 9000 + b"]" * 9000 + b"}",
        b'{"a":' + b"[" * 200 + b"]" * 200 + b"}",
        b'{"seq":' + b"9" * 9000 + b"}",
        b'{"seq":1e999}',
        b'{"seq":NaN}',
        b'{"type":"\\ud800"}',
        b"\xff\xfe\x00garbage",
        b"null",
        b"x" * 100_000,
    ],
    ids=range(10),
)
def test_what_is_no_event_is_refused_by_its_line(line):
    assert refusal(line)[0] == 1
    assert refusal(TEXT.splitlines()[0].encode() + b"\n" + line)[0] == 2


def test_a_file_in_another_encoding_is_refused_with_the_remedy():
    with pytest.raises(BadRecord, match="Line 1: this is not UTF-8"):
        check_file(TEXT.encode("utf-16"))


def test_an_empty_file_is_refused():
    assert refusal(b" \n") == (1, "the file is empty")


@pytest.mark.parametrize("variant", ["canak", "101"])
def test_no_value_in_any_field_gets_through_or_breaks_the_judge(variant):
    original, rng = parsed(variant), Random(1)
    odd = [None, True, -1, 3, 10**25, 1.5, "", "\0", "R1", "J", [], [[]], {}, {"a": 1}, "9999-12-31T23:59:59Z"]
    by_field = {(line["type"], *path): number for number, line in enumerate(original[1:], 1) for path in places(line)}
    for (_, *path), number in rng.sample(
        [item for item in by_field.items() if {2, *range(4, 50)}.isdisjoint(item[0])], 80
    ):
        lines = [*original[:number], deepcopy(original[number]), *original[number + 1 :]]
        holder = reduce(getitem, path[:-1], lines[number])
        holder[path[-1]] = rng.choice([value for value in odd if value != holder[path[-1]]])
        assert refusal(saved(lines))[0] == number + 1, (path, holder)

import unicodedata

import pytest

from games.engine.notation import MAX_TEXT, BadTile, check_copies, read_tile, read_tiles
from games.engine.tiles import TILES

TYPED = {
    "R5": ["r5", " R5 ", "5R", "R05", "R 5", "5 r", "red 5", "Red5", "5 red", "kırmızı 5", "KIRMIZI 5", "KİRMİZİ 5"],
    "Y5": ["y5", "yellow 5", "sari 5", "sarı 5", "SARI5", "5 sarı"],
    "B13": ["b13", "13b", "blue 13", "mavi 13", "MAVİ 13", unicodedata.normalize("NFD", "MAVİ 13"), "Ｂ１３"],
    "K1": ["k1", "K01", "black 1", "siyah 1", "SİYAH 1", "kara 1", "K\u00a01", "\ufeffK1\r\n"],
    "J": ["j", "sahte okey", "SAHTE OKEY", "sahte", "false joker", "fake  okey"],
}


def test_every_tile_reads_as_it_is_written():
    assert read_tiles(" ".join(TILES)) == read_tiles(list(TILES)) == TILES


@pytest.mark.parametrize(("tile", "typed"), [(tile, typed) for tile, ways in TYPED.items() for typed in ways])
def test_a_tile_is_read_as_people_type_it(tile, typed):
    assert read_tile(typed) == tile
    assert read_tiles(f"B2 {typed} 3y") == read_tiles(["B2", typed, "3y"]) == ("B2", tile, "Y3")


@pytest.mark.parametrize("text", ["R5,K13,J", "r5; k13; j;", "R5\r\n\r\nK13\nJ\n", "\tR5  K13 , J", "red 5 13 siyah J"])
def test_a_list_takes_any_usual_separator(text):
    assert read_tiles(text) == ("R5", "K13", "J")


def test_a_bare_colour_or_number_joins_the_next_word():
    assert read_tiles("red 5 blue 6") == read_tiles("5 red 6 blue") == ("R5", "B6")


def test_two_numbers_never_join_into_one():
    with pytest.raises(BadTile, match="'1' is not a tile"):
        read_tiles("1 2R R10")


def test_no_text_is_no_tiles():
    assert read_tiles(" ,\n") == ()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "sarı .* or siyah") for typed in ("S5", "5s", "s 5")),
        *((typed, "ambiguous.*false joker") for typed in ("okey", "JOKER")),
        *((typed, "from 1 to 13") for typed in ("R0", "R14", "R100")),
        *((typed, "not a tile") for typed in ("green 5", "R", "5", "R5B", "R-5", "R5.5", "R²²²²", "R" + "9" * 3000)),
        *((typed, "one tile") for typed in ("", "R5 R6")),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_one_tile_is_refused_with_the_cause(typed, cause):
    with pytest.raises(BadTile, match=cause) as error:
        read_tile(typed)
    assert len(str(error.value)) < 200


def test_an_endless_list_is_refused():
    with pytest.raises(BadTile, match=str(MAX_TEXT)):
        read_tiles("R5 " * MAX_TEXT)


def test_there_are_only_two_of_a_tile():
    check_copies(read_tiles("R5 R5 J J"))
    with pytest.raises(BadTile, match="R5 appears 3 times"):
        check_copies(read_tiles("R5 r5 5R"))

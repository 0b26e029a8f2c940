from contextlib import suppress
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.notation import BadTile, read_tiles
from games.engine.tiles import TILES

SEEDED = settings(derandomize=True, max_examples=400, deadline=None, database=None)
NAMES = {
    "Y": ["y", "yellow", "sarı", "sari"],
    "B": ["b", "blue", "mavi"],
    "K": ["k", "black", "siyah"],
    "R": ["r", "red", "kırmızı"],
}
PIECES = [
    *chain(*NAMES.values()),
    "J",
    "s",
    "okey",
    "sahte",
    "0",
    "5",
    "13",
    "14",
    " ",
    ",",
    "İ",
    "²",
    "٥",
    "\u0307",
    "\0",
]


@st.composite
def typed(draw, tile):
    if tile == "J":
        text = draw(st.sampled_from(["j", "sahte okey", "false joker"]))
    else:
        parts = [draw(st.sampled_from(NAMES[tile[0]])), tile[1:].zfill(draw(st.integers(1, 2)))]
        text = draw(st.sampled_from(["", " ", "  "])).join(draw(st.permutations(parts)))
    return draw(st.sampled_from([text, text.upper(), text.title(), text.replace("i", "İ").upper()]))


@SEEDED
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_any_text_is_tiles_or_a_named_refusal(text):
    with suppress(BadTile):
        assert set(read_tiles(text)) <= set(TILES)


@pytest.mark.slow
@SEEDED
@given(st.data(), st.lists(st.sampled_from(TILES), max_size=6), st.sampled_from([" ", ",", ", ", ";", "\r\n", "\t"]))
def test_however_tiles_are_typed_they_read_the_same(data, tiles, separator):
    words = [data.draw(typed(tile)) for tile in tiles]
    assert read_tiles(separator.join(words)) == read_tiles(words) == tuple(tiles)

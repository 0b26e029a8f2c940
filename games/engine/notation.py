"""Reads tiles as people type them: "r5", "5R", "R05", "red 5", "KIRMIZI 5", "sahte okey"."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from games.engine.tiles import FALSE_JOKER, NUMBERS, TILES, Tile, Tiles
from okeyserver.sentences import Sentence

MAX_TEXT = 4000

_COLOURS = {
    **dict.fromkeys(("y", "yellow", "sari"), "Y"),
    **dict.fromkeys(("b", "blue", "mavi", "m"), "B"),
    **dict.fromkeys(("k", "black", "siyah", "kara"), "K"),
    **dict.fromkeys(("r", "red", "kirmizi"), "R"),
}
_FALSE = ("sahte", "false", "fake")
_WILD = ("okey", "joker")
_FALSE_JOKERS = {"j", "sahte", *(false + wild for false in _FALSE for wild in _WILD)}
_WORD = re.compile(r"[^\s,;]+")
_FACE = re.compile(r"(?P<before>[a-z]*)(?P<number>[0-9]{1,3})(?P<after>[a-z]*)")
_CANONICAL = frozenset(TILES)


class BadTile(ValueError):
    def __init__(self, sentence: Sentence) -> None:
        super().__init__(sentence)
        self.sentence = sentence


def read_tile(text: str) -> Tile:
    if text in _CANONICAL:
        return text
    tiles = read_tiles(text)
    if len(tiles) != 1:
        raise BadTile(Sentence("Expected one tile, but {text!r} names {count}.", text=text[:40], count=len(tiles)))
    return tiles[0]


def read_tiles(text: str | Iterable[str]) -> Tiles:
    """A list of tiles, or one string of them with commas, semicolons or white space between."""
    if not isinstance(text, str):
        return tuple(read_tile(item) for item in text)
    if len(text) > MAX_TEXT:
        raise BadTile(Sentence("A list of tiles is at most {limit} characters long.", limit=MAX_TEXT))
    words = [word for word in _WORD.findall(text) if plain(word)]
    words.reverse()
    tiles = []
    while words:
        typed = words.pop()
        if words and _joins(plain(typed), plain(words[-1])):
            typed = f"{typed} {words.pop()}"
        tiles.append(_tile(typed))
    return tuple(tiles)


def check_copies(tiles: Iterable[Tile]) -> None:
    for tile, copies in Counter(tiles).items():
        if copies > 2:
            raise BadTile(
                Sentence("{tile} appears {copies} times, but the game has only two.", tile=tile, copies=copies)
            )


def plain(word: str) -> str:
    """Lower case without accents, so that Turkish letters match however they were typed."""
    letters = unicodedata.normalize("NFKD", word).casefold().replace("ı", "i")
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf", "Zs"))


def _joins(word: str, following: str) -> bool:
    if word in _FALSE:
        return following in _WILD
    if word.isdecimal():
        return not following[0].isdecimal()
    return word in _COLOURS or word == "s"


def _tile(typed: str) -> Tile:
    word, shown = plain(typed), typed[:40]
    if word in _FALSE_JOKERS:
        return FALSE_JOKER
    if word in _WILD:
        raise BadTile(
            Sentence("{text!r} is ambiguous: write the okey's colour and number, or J for a false joker.", text=shown)
        )
    parts = _FACE.fullmatch(word)
    name = (parts["before"] or parts["after"]) if parts and not (parts["before"] and parts["after"]) else ""
    if name == "s":
        raise BadTile(Sentence("{text!r} is ambiguous: S could be sarı (write Y) or siyah (write K).", text=shown))
    if parts is None or name not in _COLOURS:
        raise BadTile(
            Sentence(
                "{text!r} is not a tile. Write a colour (Y, B, K or R) and a number, such as R5, or J.", text=shown
            )
        )
    if int(parts["number"]) not in NUMBERS:
        raise BadTile(Sentence("{text!r} is not a tile: numbers run from 1 to 13.", text=shown))
    return f"{_COLOURS[name]}{int(parts['number'])}"

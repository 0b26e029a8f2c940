"""Which names a reader would take for each other, or for the staff's. It builds on Unicode's table of confusables."""

import unicodedata
from collections import defaultdict
from functools import cache
from itertools import product

import regex
from confusable_homoglyphs.utils import load

from players.names import DELETED_NAME, INVISIBLE, fold, username_key

# These are refused as any word of a name. The next ones have everyday uses, and are refused only as a whole name.
_STAFF_WORDS = (
    *("admin", "administrator", "moderator", "staff", "support", "official"),
    *("yönetici", "yönetim", "yetkili", "görevli", "destek"),
)
_STAFF_NAMES = ("mod", "root", "system", "server", "okey", "sistem", "sunucu", DELETED_NAME, "Silinmiş oyuncu")
# What is run together with a staff word, as in `siteadmin` or `yöneticisi`. Any letters would catch `Badminton`.
_BEFORE = ("okey", "site", "sys", "system", "sistem", "server", "sunucu", "super", "the")
_AFTER = ("okey", "team", "ekibi", "s", "i", "si", "ler", "leri")
# Between separators, and then also at each digit and each capital that starts a word.
_WORDS = (regex.compile(r"[\pL\pM\pN]+"), regex.compile(r"\p{Lu}?[\p{Ll}\pM]+|[\p{Lu}\pM]+(?!\p{Ll})"))


def looks_of(name: str) -> set[str]:
    """Two names look alike if they share one of these: how it looks as it is written, and in small letters.

    One key for both would have to make `i` an `l`, by way of `I`, and so take Aslı for Asil.
    """
    visible = INVISIBLE.sub("", unicodedata.normalize("NFKC", name))
    return {_skeleton(username_key(_skeleton(each))) for each in (visible, username_key(visible))}


def is_reserved(name: str) -> bool:
    wholes = _outlines(name, regex.sub(r"\pN", "", name))
    words = _outlines(*(word for pattern in _WORDS for word in pattern.findall(name)))
    staff_words, staff_names = _reserved()
    return bool((wholes | words) & staff_words or wholes & staff_names)


@cache
def _reserved() -> tuple[set[str], set[str]]:
    parts = _outlines("", *_BEFORE), _outlines(*_STAFF_WORDS), _outlines("", *_AFTER)
    return set(map("".join, product(*parts))), _outlines(*_STAFF_NAMES)


def _outlines(*names: str) -> set[str]:
    """Rougher than looks, since they are only compared with a few words: no marks, no punctuation, and `l` is `i`."""
    return {regex.sub(r"[\W_]", "", fold(look)).replace("l", "i") for name in names for look in looks_of(name)}


def _skeleton(text: str) -> str:
    """As Unicode's Technical Standard 39 defines it."""
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).translate(prototypes()))


@cache
def prototypes() -> dict[int, str]:
    """What each character is taken for.

    The library lists each pair both ways round, with direction marks about right-to-left text. A prototype is the one
    that several others are paired with, or else the longer or the lower of its pair.
    """
    paired: defaultdict[str, set[str]] = defaultdict(set)
    for text, others in load("confusables.json").items():
        paired[text.strip("\u200e")] |= {other["c"].strip("\u200e") for other in others}
    best = {
        text: min(text, *others, key=lambda each: (-len(paired[each]), -len(each), each))
        for text, others in paired.items()
    }
    return {ord(text): prototype for text, prototype in best.items() if len(text) == 1 and prototype != text}

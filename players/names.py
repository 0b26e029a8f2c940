"""What people may call themselves, when two usernames are the same, and how a name is searched for."""

import re
import string
import unicodedata

from django.core.exceptions import ValidationError
from django.db.models import Func, TextField, Value

from okeyserver.sentences import Sentence

MAX_NAME = 32
_USERNAME = re.compile(r"[\w.-]{2,32}")
# Emoji and several scripts need the two joiners. Other format characters hide or reorder text.
_JOINERS = "\u200c\u200d"
_MARKS = "[\u0300-\u036f]"
# The Latin, Greek and Cyrillic capitals, spelt out since lower() in SQL follows the database's locale.
# Small letters come first only to end PostgreSQL's scan of this table early.
_SMALL = (
    {letter: letter for letter in string.ascii_lowercase}
    | {"ı": "i", "\u03c2": "\u03c3"}
    | {c: c.lower() for c in map(chr, range(0x530)) if c.isupper() and unicodedata.is_normalized("NFKD", c)}
)


class BadName(ValidationError):
    def __init__(self, sentence: Sentence) -> None:
        super().__init__(str(sentence))
        self.sentence = sentence


def clean_name(typed: str) -> str:
    if any(unicodedata.category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp") and c not in _JOINERS for c in typed):
        raise BadName(Sentence("A name cannot contain control characters."))
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not name.strip(_JOINERS + " ") or len(name) > MAX_NAME:
        raise BadName(Sentence("A name is 1 to {limit} characters long.", limit=MAX_NAME))
    return name


def clean_username(typed: str) -> str:
    # Lower-casing İ outside a Turkish locale leaves an i with a second dot.
    username = unicodedata.normalize("NFKC", typed).strip().replace("i\u0307", "i")
    if not _USERNAME.fullmatch(username):
        raise BadName(Sentence("A username is 2 to 32 letters, digits, dots, dashes or underscores."))
    return username


def validate_username(typed: str) -> None:
    clean_username(typed)


def username_key(username: str) -> str:
    """İ, I, ı and i are one letter here: which of them pair up depends on the keyboard's language."""
    folded = unicodedata.normalize("NFKC", username).strip().casefold().replace("ı", "i").replace("i\u0307", "i")
    return unicodedata.normalize("NFKC", folded)


def fold(typed: str) -> str:
    """Text as searches compare it, with no capitals, marks or spare spaces: `Işıl` and `İŞİL` both give `isil`."""
    bare = re.sub(_MARKS, "", unicodedata.normalize("NFKD", typed))
    return " ".join("".join(_SMALL.get(c, c) for c in bare).split())


def folded(column: str) -> Func:
    """`fold` in SQL, but for the spaces. It is the same in every database locale, and can be indexed."""
    apart = Func(column, template="normalize(%(expressions)s, NFKD)", output_field=TextField())
    bare = Func(apart, Value(_MARKS), Value(""), Value("g"), function="regexp_replace", output_field=TextField())
    letters = Value("".join(_SMALL)), Value("".join(_SMALL.values()))
    return Func(bare, *letters, function="translate", output_field=TextField())

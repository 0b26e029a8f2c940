"""What people may call themselves, when two usernames are the same, and how a name is searched for."""

import re
import string
import unicodedata

import regex
from django.core.exceptions import ValidationError
from django.db.models import Func, TextField, Value

from okeyserver.sentences import Sentence

MAX_NAME = 32
DELETED_NAME = "Deleted player"
_USERNAME = re.compile(r"[\w.-]{2,32}")
_DEFAULT_NAME = re.compile(r"Guest \d{4}")
# Controls, all that Unicode lets a font leave out or gives no shape, and the few signs that are drawn as a blank.
INVISIBLE = regex.compile(
    r"[\p{Other}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800\ufffc\U00013441\U00013442\U00016fe4\U0001d159]"
)
# Where a joiner or a selector changes what is drawn: in emoji, and in scripts whose letters join.
_SHAPING = regex.compile(
    r"""(?<=\p{Extended_Pictographic}[\ufe0f\p{Emoji_Modifier}]?) \u200d (?=\p{Extended_Pictographic})
    | (?<=\p{Extended_Pictographic}) [\ufe0e\ufe0f] | (?<=[0-9\#*]) \ufe0f (?=\u20e3)
    | (?<=\p{Joining_Type=D}\p{Mn}*) \u200c (?=[\p{Joining_Type=D}\p{Joining_Type=R}])
    | (?<=\p{Canonical_Combining_Class=Virama}) [\u200c\u200d]""",
    regex.VERBOSE,
)
# A mark with no letter under it lands on its neighbours, and so does a tall pile of them.
_STRAY_MARKS = regex.compile(r"(?:^| )\pM|[\p{Mn}\p{Me}]{5}")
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


class Taken(BadName):
    """Somebody has this username or one that looks like it, or it is kept for the staff."""


def clean_name(typed: str, longest: int = MAX_NAME) -> str:
    """For any name that a user gives, to themselves or to a thing."""
    _need_visible(_SHAPING.sub("", typed.strip()))
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not 0 < len(name) <= longest:
        raise BadName(Sentence("A name is 1 to {limit} characters long.", limit=longest))
    if _STRAY_MARKS.search(name):
        raise BadName(Sentence("An accent must stand on a letter, and a letter can have four at most."))
    return name


def _need_visible(text: str) -> None:
    if found := INVISIBLE.search(text):
        code = f"U+{ord(found[0]):04X}"
        raise BadName(Sentence("A name cannot contain invisible or control characters, such as {code}.", code=code))


def is_made_up(name: str) -> bool:
    return bool(_DEFAULT_NAME.fullmatch(name))


def full_name(name: str, username: str | None) -> str:
    """Tells apart players who have the same name. The pages' `lib/names.js` follows the same rule."""
    if username is None:
        full = name if name == DELETED_NAME or is_made_up(name) else f"{name} (guest)"
    else:
        full = name if name == username else f"{name} (@{username})"
    # Names from before invisible characters were refused may still hold some.
    return made_visible(full)


def made_visible(text: str) -> str:
    """For a name that cannot be refused."""
    return INVISIBLE.sub(lambda found: found[0] if _SHAPING.match(text, found.start()) else "□", text)


def clean_username(typed: str) -> str:
    _need_visible(typed.strip())
    # Lower-casing İ outside a Turkish locale leaves an i with a second dot.
    username = unicodedata.normalize("NFKC", typed).strip().replace("i\u0307", "i")
    if not _USERNAME.fullmatch(username):
        raise BadName(Sentence("A username is 2 to 32 letters, digits, dots, dashes or underscores."))
    return username


def validate_username(typed: str) -> None:
    clean_username(typed)


def username_key(username: str) -> str:
    """İ, I, ı and i are one letter here: which of them pair up depends on the keyboard's language."""
    folded = without_at(unicodedata.normalize("NFKC", username)).casefold().replace("ı", "i").replace("i\u0307", "i")
    return unicodedata.normalize("NFKC", folded)


def without_at(username: str) -> str:
    """People type a username as the pages show it, with an @ before it."""
    return username.strip().removeprefix("@")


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

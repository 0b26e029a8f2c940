"""What people may call themselves, and when two usernames are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError

from okeyserver.sentences import Sentence

MAX_NAME = 32
_USERNAME = re.compile(r"[\w.-]{2,32}")
# Emoji and several scripts need the two joiners. Other format characters hide or reorder text.
_JOINERS = "\u200c\u200d"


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

"""Which addresses a player may be sent back to with a code. RFC 8252 gives the rules for apps on a device."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

from oauthlib.uri_validate import is_absolute_uri

from okeyserver.sentences import Sentence

_LOOPBACK = re.compile(r"(?P<origin>http://(127\.0\.0\.1|\[::1\]|localhost))(:\d{1,5})?(?P<rest>[/?].*)?", re.ASCII)
_HTTPS = re.compile(r"https://[\w.-]+(:\d{1,5})?([/?].*)?", re.ASCII)
# The dot also rules out every scheme that a browser would run or read itself, such as javascript:.
_OWN_SCHEME = re.compile(r"[a-z][a-z\d+-]*(\.[a-z\d+-]+)+:/.*", re.ASCII | re.IGNORECASE)


def fault_in(uri: str) -> Sentence | None:
    """Why an app cannot register this address."""
    if not _is_whole(uri):
        return Sentence(
            "{uri!r} is not a whole address in ASCII, with no space and no #. Percent-encode other letters.", uri=uri
        )
    if not any(kind.fullmatch(uri) for kind in (_HTTPS, _LOOPBACK, _OWN_SCHEME)):
        return Sentence(
            "{uri!r} must start with https:// and a host, with http://127.0.0.1, or with a scheme of the app's own "
            "that has a dot, such as com.example.okey:/.",
            uri=uri,
        )
    return None


def is_registered(uri: str, registered: Collection[str]) -> bool:
    """Letter for letter, except that a program on the player's own machine takes whichever port is free."""
    return _is_whole(uri) and _without_loopback_port(uri) in map(_without_loopback_port, registered)


def _is_whole(uri: str) -> bool:
    try:
        # This raises for a port that is out of range, and for a bad host in brackets.
        return urlsplit(uri).port != 0 and uri.isprintable() and bool(is_absolute_uri(uri))
    except ValueError:
        return False


def _without_loopback_port(uri: str) -> str:
    found = _LOOPBACK.fullmatch(uri)
    return found["origin"] + (found["rest"] or "") if found else uri

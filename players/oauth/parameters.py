"""Reads an OAuth request's parameters, before oauthlib sees them."""

from collections.abc import Collection
from urllib.parse import parse_qsl

from okeyserver.http.problems import invalid
from okeyserver.sentences import Sentence

MAX_BYTES = 8000


def read(encoded: str, known: Collection[str]) -> dict[str, str]:
    """Others are ignored, as RFC 6749 asks. oauthlib would let one set its own attributes, such as `user`."""
    if len(encoded) > MAX_BYTES:
        raise invalid("request", Sentence("An OAuth request may have {limit:,} bytes.", limit=MAX_BYTES))
    given: dict[str, str] = {}
    for name, value in parse_qsl(encoded):
        if name not in known:
            continue
        if name in given:
            raise invalid("request", Sentence("{field!r} is given {count} times.", field=name, count=2))
        if "\0" in value:
            raise invalid("request", Sentence("{field} contains a NUL character.", field=name))
        given[name] = value
    if "scope" in given:
        given["scope"] = " ".join(dict.fromkeys(given["scope"].lower().replace(",", " ").split()))
    return {name: value for name, value in given.items() if value}

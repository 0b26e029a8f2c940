"""Lists are paged by an opaque cursor: the sort key of the last row given."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Sequence
from typing import Annotated, Generic, TypeVar

import msgspec
from django.http import HttpRequest
from rest_framework.utils.urls import replace_query_param

from okeyserver.http.parsing import Fields
from okeyserver.http.problems import invalid
from okeyserver.sentences import Sentence

T = TypeVar("T")
Row = TypeVar("Row")
MAX_PAGE = 100

Cursor = Annotated[str, msgspec.Meta(max_length=400)]


class Page(msgspec.Struct, Generic[T]):
    """Follow `next` until it is null."""

    results: list[T]
    """This page's entries."""
    next: str | None = None
    """The address of the next page, or null on the last."""


class PageQuery(Fields, kw_only=True):
    cursor: Cursor | None = None
    """Taken from `next`."""
    limit: Annotated[int, msgspec.Meta(ge=1, le=MAX_PAGE)] = 50
    """The most entries on a page."""

    def after(self, key: type[T]) -> T | None:
        """The sort key that the page starts after."""
        return read_cursor(self.cursor, key)


def cursor_for(key: object) -> str:
    return urlsafe_b64encode(msgspec.json.encode(key)).decode().rstrip("=")


def read_cursor(cursor: str | None, key: type[T]) -> T | None:
    if cursor is None:
        return None
    try:
        text = urlsafe_b64decode(cursor + "==")
        if b"\\u0000" in text:
            raise ValueError
        return msgspec.json.decode(text, type=key)
    except (ValueError, msgspec.DecodeError):
        raise invalid("cursor", Sentence("This is not a cursor that the server gave.")) from None


def link(request: HttpRequest, name: str, value: str | int) -> str:
    return replace_query_param(request.build_absolute_uri(), name, value)


def page(
    request: HttpRequest, rows: Sequence[Row], limit: int, key: Callable[[Row], object], shape: Callable[[Row], T]
) -> Page[T]:
    """`rows` holds up to `limit + 1`; the extra one only tells that there is more."""
    results = [shape(row) for row in rows[:limit]]
    if len(rows) <= limit:
        return Page(results)
    return Page(results, link(request, "cursor", cursor_for(key(rows[limit - 1]))))

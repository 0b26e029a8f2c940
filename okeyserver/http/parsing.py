"""Reads bodies and query strings strictly, into typed shapes."""

import json
import re
from typing import Annotated, Any, TypeVar

import msgspec
from django.http import HttpRequest

from okeyserver.http.mistakes import mistake_in
from okeyserver.http.problems import Problem, invalid
from okeyserver.sentences import Sentence

T = TypeVar("T")
MAX_BODY_BYTES = 512 * 1024
MAX_DEPTH = 16

Seq = Annotated[int, msgspec.Meta(ge=0, le=2**31 - 1)]

_SURROGATE = re.compile(r"[\ud800-\udfff]")


class Fields(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """This request has no fields."""


def read_bytes(request: HttpRequest, limit: int = MAX_BODY_BYTES) -> bytes:
    if not hasattr(request, "_body"):
        if int(request.META.get("CONTENT_LENGTH") or 0) > limit:
            raise Problem("too_large", Sentence("That is too large: the limit is {limit:,} bytes.", limit=limit))
        request._body = request.read()
    return request.body


def read_body(request: HttpRequest, shape: type[T]) -> T:
    """Whatever its Content-Type says, a body is JSON; an empty one means {}."""
    try:
        document = json.loads(read_bytes(request).decode("utf-8-sig").rstrip() or "{}")
    except UnicodeDecodeError:
        raise invalid("body", Sentence("The body is not UTF-8 text.")) from None
    except json.JSONDecodeError as error:
        raise invalid(
            "body",
            Sentence(
                "The body is not valid JSON: {reason}: line {line} column {column}.",
                reason=error.msg,
                line=error.lineno,
                column=error.colno,
            ),
        ) from None
    except ValueError:
        raise invalid("body", Sentence("The body holds a number that is too long.")) from None
    except RecursionError:
        raise _too_deep("body") from None
    if not isinstance(document, dict):
        raise invalid("body", Sentence("The body must be a JSON object."))
    for field, value in document.items():
        _check_text("body", field, 1)
        _check_text(field[:60], value, 1)
    return _convert(document, shape, strict=True)


def read_query(request: HttpRequest, shape: type[T]) -> T:
    given = {}
    for name, values in request.GET.lists() if request.META.get("QUERY_STRING") else ():
        _check_text("query", [name, *values], 0)
        if len(values) > 1:
            raise invalid(name[:60], Sentence("{field!r} is given {count} times.", field=name[:60], count=len(values)))
        # "_" is the usual cache buster. A blank value means none, except for a flag: a bare ?dry_run must not move.
        if name != "_" and (values[0].strip() or name not in _blankable(shape)):
            given[name] = values[0].strip()
    return _convert(given, shape, strict=False)


def _blankable(shape: Any) -> set[str]:
    return {field.encode_name for field in msgspec.structs.fields(shape) if not isinstance(field.default, bool)}


def _convert(document: object, shape: type[T], *, strict: bool) -> T:
    try:
        return msgspec.convert(document, shape, strict=strict)
    except msgspec.ValidationError as error:
        field, clause = mistake_in(error)
        raise invalid(field or "body", Sentence("{mistake:capital}.", mistake=clause)) from None


def _check_text(field: str, value: object, depth: int) -> None:
    if isinstance(value, str):
        if "\0" in value:
            raise invalid(field, Sentence("{field} contains a NUL character.", field=field))
        if _SURROGATE.search(value):
            raise invalid(field, Sentence("{field} contains a lone surrogate.", field=field))
    elif isinstance(value, list | dict):
        if depth >= MAX_DEPTH:
            raise _too_deep(field)
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_text(field, item, depth + 1)


def _too_deep(field: str) -> Problem:
    return invalid(field, Sentence("The body is nested more than {limit} levels deep.", limit=MAX_DEPTH))

"""Reads bodies and query strings strictly, into typed shapes."""

import json
import re
from typing import Annotated, Any, TypeVar

import msgspec
from django.http import HttpRequest

from okeyserver.http.problems import Problem, invalid

T = TypeVar("T")
MAX_BODY_BYTES = 512 * 1024
MAX_DEPTH = 16

Seq = Annotated[int, msgspec.Meta(ge=0, le=2**31 - 1)]

_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")
_NAMED_FIELD = re.compile(r"at `\$\.(\w+)|field `(.*)`$", re.DOTALL)


class Fields(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    """This request has no fields."""


def read_bytes(request: HttpRequest, limit: int = MAX_BODY_BYTES) -> bytes:
    if not hasattr(request, "_body"):
        if int(request.META.get("CONTENT_LENGTH") or 0) > limit:
            raise Problem("too_large", f"The body is over this route's limit of {limit:,} bytes.")
        request._body = request.read()
    return request.body


def read_body(request: HttpRequest, shape: type[T]) -> T:
    """Whatever its Content-Type says, a body is JSON; an empty one means {}."""
    try:
        document = json.loads(read_bytes(request).decode("utf-8-sig").rstrip() or "{}")
    except UnicodeDecodeError:
        raise invalid("body", "The body is not UTF-8 text.") from None
    except json.JSONDecodeError as error:
        raise invalid("body", f"The body is not valid JSON: {error}.") from None
    except ValueError:
        raise invalid("body", "The body holds a number that is too long.") from None
    except RecursionError:
        raise _too_deep("body") from None
    if not isinstance(document, dict):
        raise invalid("body", "The body must be a JSON object.")
    for field, value in document.items():
        _check_text("body", field, 1)
        _check_text(field[:60], value, 1)
    return _convert(document, shape, strict=True)


def read_query(request: HttpRequest, shape: type[T]) -> T:
    given = {}
    for name, values in request.GET.lists():
        _check_text("query", [name, *values], 0)
        if len(values) > 1:
            raise invalid(name[:60], f"{name[:60]!r} is given {len(values)} times.")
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
        message = str(error)
        named = _NAMED_FIELD.search(message)
        field = (named[1] or named[2]) if named else "body"
        raise invalid(field[:60], message[:300].replace("`$.", "`").replace(" - at ", " at ") + ".") from None


def _check_text(field: str, value: object, depth: int) -> None:
    if isinstance(value, str):
        if found := _UNSTORABLE.search(value):
            raise invalid(field, f"{field} contains {'a NUL character' if found[0] == chr(0) else 'a lone surrogate'}.")
    elif isinstance(value, list | dict):
        if depth >= MAX_DEPTH:
            raise _too_deep(field)
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_text(field, item, depth + 1)


def _too_deep(field: str) -> Problem:
    return invalid(field, f"The body is nested more than {MAX_DEPTH} levels deep.")

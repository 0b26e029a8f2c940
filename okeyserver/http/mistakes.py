"""Reads msgspec's validation errors, which are only English text, back into templates and values."""

import re
from ast import literal_eval
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from okeyserver.sentences import Sentence

MAX_QUOTED = 60

_PLACED = re.compile(r"(.*) - at (?:`key` in )?`\$\.?([\w.\[\]]*)`", re.DOTALL)
_FIELD = re.compile(r"Object (missing required|contains unknown) field `(.*)`", re.DOTALL)
_WRONG_TYPE = re.compile(r"Expected `([^`]+)`, got `([^`]+)`")
_BOUND = re.compile(r"Expected `(\w+)` (of length )?([<>]=?) (-?[\d.]+)")
_CHOICE = re.compile(r"Invalid (?:enum )?value (.+)", re.DOTALL)
_PATTERN = re.compile(r"Expected `str` matching regex (.+)")


class Mistake(NamedTuple):
    """`field` is the outermost field at fault, if there is one. `clause` has no capital and no full stop."""

    field: str | None
    clause: Sentence


def mistake_in(error: msgspec.ValidationError) -> Mistake:
    placed = _PLACED.fullmatch(str(error))
    message, path = placed.groups() if placed else (str(error), "")
    clause = _clause(message)
    if not path:
        return Mistake(clause.facts.get("field"), clause)
    return Mistake(re.split(r"[.\[]", path)[0], Sentence("{mistake} at `{path}`", mistake=clause, path=path))


def _clause(message: str) -> Sentence:
    if found := _FIELD.fullmatch(message):
        if found[1] == "missing required":
            return Sentence("object missing required field `{field}`", field=found[2])
        return Sentence("object contains unknown field `{field}`", field=found[2][:MAX_QUOTED])
    if found := _WRONG_TYPE.fullmatch(message):
        return Sentence("expected `{expected}`, got `{got}`", expected=found[1], got=found[2])
    if found := _BOUND.fullmatch(message):
        return _out_of_bounds(found[1], bool(found[2]), found[3], literal_eval(found[4]))
    if found := _PATTERN.fullmatch(message):
        return Sentence("expected `str` matching regex {pattern!r}", pattern=literal_eval(found[1]))
    if found := _CHOICE.fullmatch(message):
        with suppress(SyntaxError, ValueError):
            value = literal_eval(found[1])
            shown = value[:MAX_QUOTED] if isinstance(value, str) else value
            return Sentence("invalid value {value!r}", value=shown)
    return Sentence("the value cannot be read ({reason})", reason=message[:200])


def _out_of_bounds(expected: str, of_length: bool, sign: str, bound: Any) -> Sentence:
    match of_length, sign:
        case True, ">=":
            return Sentence("expected `{expected}` of length >= {minimum}", expected=expected, minimum=bound)
        case True, _:
            return Sentence("expected `{expected}` of length <= {maximum}", expected=expected, maximum=bound)
        case _, ">=":
            return Sentence("expected `{expected}` >= {minimum}", expected=expected, minimum=bound)
        case _, "<=":
            return Sentence("expected `{expected}` <= {maximum}", expected=expected, maximum=bound)
        case _, ">":
            return Sentence("expected `{expected}` > {above}", expected=expected, above=bound)
    return Sentence("expected `{expected}` < {below}", expected=expected, below=bound)

"""Turns shapes into the schema's components. msgspec does the most; this adds names, descriptions and exactness.

A type that is no class gets a name in two steps: `define("Tile", ...)` says what it is, and `Annotated[str, "Tile"]`
stands for it. The mark is plain text so that the engine, which imports no framework, can use it too.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, is_dataclass
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec

from okeyserver.http.descriptions import descriptions_of

Schema = dict[str, Any]

_REFERENCE = "#/components/schemas/{name}"
_TIME_FIELD = re.compile(r"^(at|now|deadline)$|_at$")
_DEFINED: dict[str, tuple[str, Callable[[], Any]]] = {}
_LITERALS: dict[Any, str] = {}


@dataclass(frozen=True)
class Usually:
    """Marks text that is usually of a named type, but may be another: `r5` is read as the `Tile` `R5`."""

    name: str


def define(name: str, description: str, shape: Callable[[], Any]) -> None:
    """`shape` gives a type or a finished schema. It is called once every app has loaded."""
    _DEFINED[name] = description, shape


def name_literal(name: str, description: str, literal: Any) -> None:
    """A Literal of words is known by its values, so it needs no mark, which would hide them from `get_args`."""
    define(name, description, lambda: {"type": "string", "enum": list(get_args(literal))})
    _LITERALS[literal] = name


class Components:
    """Gathers in `found` the components of all the shapes that it is asked about."""

    def __init__(self) -> None:
        self.found: dict[str, Schema] = {}
        self._seen: set[Any] = set()

    def schema_of(self, shape: Any) -> Schema:
        (schema,), _ = msgspec.json.schema_components([self._marked(shape)], ref_template=_REFERENCE)
        return _finished(schema)

    def fields_of(self, shape: Any) -> dict[str, Schema]:
        """By their names in JSON, each with its description."""
        descriptions, fields = descriptions_of(get_origin(shape) or shape), {}
        for name, json_name, hint in _fields(shape):
            schema = fields[json_name] = self.schema_of(hint)
            for choice in schema.get("anyOf", [schema]):
                # msgspec names the format only of a time that it is told has a zone. Here every time has one.
                if _TIME_FIELD.search(json_name) and choice.get("type") == "string":
                    choice["format"] = "date-time"
            if name in descriptions:
                schema["description"] = descriptions[name]
        return fields

    def _marked(self, hint: Any) -> Any:
        """The type with its marks in a form that msgspec passes on. Each component in it is added on the way."""
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Annotated:
            inner = parts[0] if any(isinstance(mark, str) for mark in parts[1:]) else self._marked(parts[0])
            return Annotated[inner, *map(self._as_meta, parts[1:])]
        if origin is Literal and hint in _LITERALS:
            return Annotated[hint, self._as_meta(_LITERALS[hint])]
        if origin in (Union, UnionType):
            return Union[*map(self._marked, parts)]
        if origin in (list, tuple, dict, Mapping):
            return origin[*map(self._marked, parts)]
        if hasattr(origin or hint, "__struct_fields__") or is_dataclass(hint):
            self._add_class(hint)
        return hint

    def _as_meta(self, mark: Any) -> Any:
        if not isinstance(mark, str | Usually):
            return mark
        keyword, name = ("$is", mark) if isinstance(mark, str) else ("$usually", mark.name)
        self._add_defined(name)
        return msgspec.Meta(extra_json_schema={keyword: _REFERENCE.format(name=name)})

    def _add_defined(self, name: str) -> None:
        if name not in self._seen:
            self._seen.add(name)
            description, make = _DEFINED[name]
            shape = make()
            schema = shape if isinstance(shape, dict) else self.schema_of(shape)
            self._add(name, schema | {"description": description})

    def _add_class(self, shape: Any) -> None:
        if shape in self._seen:
            return
        self._seen.add(shape)
        (reference,), components = msgspec.json.schema_components([shape], ref_template="{name}")
        definition, fields = components[reference["$ref"]], self.fields_of(shape)
        config = getattr(get_origin(shape) or shape, "__struct_config__", None)
        always_whole = config and not (config.omit_defaults or config.forbid_unknown_fields)
        for name, plain in definition["properties"].items():
            if name not in fields:
                fields = {name: {"type": "string", **plain, "description": f"Always `{plain['enum'][0]}`."}} | fields
            elif "default" in plain and always_whole:
                definition["required"].append(name)
            elif "default" in plain and not is_dataclass(shape):
                _tell_default(fields[name], plain["default"])
        self._add(reference["$ref"], definition | {"properties": fields})

    def _add(self, name: str, definition: Schema) -> None:
        if name in self.found:
            raise TypeError(f"Two different shapes are named {name}.")
        # Generators name classes after titles, and "Page[Token]" is no class name.
        self.found[name] = definition | {"title": name}


def _fields(shape: Any) -> list[tuple[str, str, Any]]:
    if is_dataclass(shape):
        hints = get_type_hints(shape, include_extras=True)
        return [(name, name, hint) for name, hint in hints.items() if name != "TYPE"]
    return [(field.name, field.encode_name, field.type) for field in msgspec.structs.fields(shape)]


def _tell_default(field: Schema, default: object) -> None:
    """In words, since openapi-typescript takes a field that has a `default` for one that cannot be left out."""
    field.setdefault("examples", [default])
    if default not in (None, "", {}) and "description" in field:
        field["description"] += f" The default is `{json.dumps(default)}`."


def _finished(schema: Schema) -> Schema:
    notes: Schema = {key: schema.pop(key) for key in ("description", "examples") if key in schema}
    if "$is" in schema:
        return {"$ref": schema["$is"]} | notes
    if "$usually" in schema:
        return {"anyOf": [{"$ref": schema.pop("$usually")}, schema]} | notes
    for key in ("items", "additionalProperties"):
        if isinstance(schema.get(key), dict):
            schema[key] = _finished(schema[key])
    if "discriminator" in schema:
        schema["oneOf"] = schema.pop("anyOf")
    elif "anyOf" in schema:
        choices = [_finished(choice) for choice in schema["anyOf"]]
        # What is said of `X` is said of `X | None`.
        said = [choice.pop("description") for choice in choices if "description" in choice]
        notes = {"description": said[0]} | notes if said else notes
        schema["anyOf"] = [each for choice in choices for each in choice.get("anyOf", [choice])]
    if schema.get("type") == "object":
        # Without this, openapi-typescript allows no key at all.
        schema.setdefault("additionalProperties", True)
    if "enum" in schema and all(isinstance(value, str) for value in schema["enum"]):
        schema["type"] = "string"
    return schema | notes

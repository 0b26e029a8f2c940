"""Finds what an OpenAPI schema has lost since a release: whatever could break a client that was written then."""

from math import inf

JSON_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", type(None): "null"}
ANY_FILE = "application/octet-stream"
UPPER_BOUNDS = ("maximum", "maxLength", "maxItems")
LOWER_BOUNDS = ("minimum", "minLength", "minItems")


def losses(old, new):
    return list(_Comparison(old, new).losses())


class _Comparison:
    """`sent` says that a schema describes what clients send. Otherwise it describes what they receive."""

    def __init__(self, old, new):
        self.old, self.new = old, new

    def losses(self):
        # Generated clients name their classes after the components.
        for kind, components in self.old["components"].items():
            yield from _gone(components, self.new["components"].get(kind, {}), "component")
        yield from _gone(self.old["paths"], self.new["paths"], "path")
        for path, old, new in _in_both(self.old["paths"], self.new["paths"]):
            yield from _gone(old, new, f"{path}: method")
            for method, *operations in _in_both(old, new):
                yield from self._operation(*operations, f"{method.upper()} {path}")

    def _operation(self, old, new, where):
        # Generated clients name their functions after the id, and their modules after the first tag.
        if (old["operationId"], old["tags"][0]) != (new["operationId"], new["tags"][0]):
            yield f"{where}: the operationId or the tag has changed"
        for way in old.get("security") or [{}]:
            if way not in (new.get("security") or [{}]):
                yield f"{where}: access with {list(way) or 'no token'} has gone"
        yield from self._schema(_parameters(old), _parameters(new), f"{where} parameters", sent=True)
        old_body, new_body = old.get("requestBody", {}), new.get("requestBody", {})
        if new_body.get("required") and not old_body.get("required"):
            yield f"{where}: the body is newly required"
        yield from self._content(old_body, new_body, f"{where} body", sent=True)
        yield from _gone(old["responses"], new["responses"], f"{where}: status")
        for status, *responses in _in_both(old["responses"], new["responses"]):
            yield from self._content(*responses, f"{where} {status}", sent=False)

    def _content(self, old, new, where, sent):
        old, new = old.get("content", {}), new.get("content", {})
        if sent and ANY_FILE in new:
            new = dict.fromkeys(old, new[ANY_FILE]) | new
        yield from _gone(old, new, f"{where}: media type")
        for media_type, before, after in _in_both(old, new):
            # A stream is text, whether its schema says just that or describes its events.
            if (media_type, before["schema"]) == ("text/event-stream", {"type": "string"}):
                continue
            yield from self._schema(before["schema"], after["schema"], where, sent)

    def _schema(self, old, new, where, sent):
        choices = list(_choices(new, self.new))
        for before in _choices(old, self.old):
            candidates = [after for after in choices if _takes(after, before) or (not sent and _lists(after, before))]
            if not candidates:
                what = f"value {before['const']!r}" if "const" in before else f"type {before.get('title', '')}"
                yield f"{where}: {what.strip()} ({before.get('type', 'any')}) has gone"
                continue
            # Of several objects, such as the moves, the namesake is the one to compare with.
            namesakes = [after for after in candidates if after.get("title") == before.get("title")]
            yield from min(
                (list(self._choice(before, after, where, sent)) for after in namesakes or candidates), key=len
            )

    def _choice(self, old, new, where, sent):
        old_fields, new_fields = old.get("properties", {}), new.get("properties", {})
        yield from _gone(old_fields, new_fields, f"{where}: field")
        for name, *fields in _in_both(old_fields, new_fields):
            yield from self._schema(*fields, f"{where}.{name}", sent)
        for part in ("items", "additionalProperties"):
            if isinstance(new.get(part), dict) and old.get(part) is not False:
                yield from self._schema(old.get(part, {}), new[part], f"{where}[]", sent)
        old_required, new_required = set(old.get("required", [])), set(new.get("required", []))
        if sent:
            yield from (f"{where}: {name} is newly required" for name in new_required - old_required)
            yield from _stricter(old, new, where)
        else:
            yield from (f"{where}: {name} may now be left out" for name in old_required - new_required)


def _stricter(old, new, where):
    tighter = [name for name in UPPER_BOUNDS if new.get(name, inf) < old.get(name, inf)]
    tighter += [name for name in LOWER_BOUNDS if new.get(name, -inf) > old.get(name, -inf)]
    tighter += ["pattern"] if new.get("pattern") not in (None, old.get("pattern")) else []
    if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
        tighter.append("additionalProperties")
    return (f"{where}: {name} is stricter" for name in tighter)


def _choices(schema, document):
    """The schema as plain alternatives, each with no reference, one type at most and one value at most."""
    if "$ref" in schema:
        yield from _choices(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]], document)
    elif members := schema.get("anyOf") or schema.get("oneOf"):
        for member in members:
            yield from _choices(member, document)
    elif "enum" in schema:
        yield from ({"const": value, "type": JSON_TYPES[type(value)]} for value in schema["enum"])
    elif isinstance(schema.get("type"), list):
        yield from (schema | {"type": name} for name in schema["type"])
    else:
        assert "allOf" not in schema, "This comparison does not read allOf."
        yield schema


def _takes(new, old):
    if "const" in new:
        return "const" in old and (new["const"], new.get("type")) == (old["const"], old.get("type"))
    return new.get("type") in (None, old.get("type")) or (old.get("type"), new["type"]) == ("integer", "number")


def _lists(new, old):
    """An answer's text stays text when the schema starts to list its values."""
    return "const" in new and "const" not in old and new["type"] == old.get("type")


def _parameters(operation):
    """An operation's parameters as the fields of one object."""
    named = {f"{each['name']} in {each['in']}": each for each in operation.get("parameters", [])}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _gone(old, new, what):
    return (f"{what} {name} has gone" for name in old if name not in new)


def _in_both(old, new):
    return ((name, old[name], new[name]) for name in old if name in new)

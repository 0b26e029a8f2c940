"""Describes each operation in OpenAPI, from the same shapes that parse its request and form its answer."""

import inspect
import re
from http import HTTPStatus
from typing import Any

import msgspec
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentRegistry, ResolvedComponent

from okeyserver.http import problems
from okeyserver.http.components import Components, Schema
from okeyserver.http.endpoints import ANY_FILE, Media, OneOf, Operation, Stream

_REFUSALS = (400, 401, 403, 404, 409, 413, 422, 429, 503)


class OperationSchema(AutoSchema):
    def get_operation(
        self, path: str, path_regex: str, path_prefix: str, method: str, registry: ComponentRegistry
    ) -> Schema | None:
        handler = getattr(self.view, method.lower())
        if not hasattr(handler, "operation"):
            return None
        # There is one registry for each writing of the schema.
        self.components: Components = vars(registry).setdefault("gathered", Components())
        about: Operation = handler.operation
        summary, _, description = inspect.cleandoc(handler.__doc__ or "").partition("\n\n")
        described: Schema = {
            "operationId": about.name,
            "summary": summary,
            "description": description,
            "tags": [self.view.tag],  # type: ignore[attr-defined]
            "security": _security(about),
            "x-scope": about.scope,
            "parameters": [*self._in_path(path, path_regex), *self._in_query(about.query), *self._in_headers(about)],
            "requestBody": about.body and {"content": self._content(about.body, sent=True)},
            "responses": self._responses(about),
        }
        for name, definition in self.components.found.items():
            registry.register_on_missing(ResolvedComponent(name, ResolvedComponent.SCHEMA, definition, name))
        return {name: value for name, value in described.items() if value}

    def _in_path(self, path: str, route: str) -> list[Schema]:
        number, text = {"type": "integer", "minimum": 1}, {"type": "string"}
        return [
            {"name": name, "in": "path", "required": True, "schema": number if f"<int:{name}>" in route else text}
            for name in re.findall(r"{(\w+)}", path)
        ]

    def _in_query(self, shape: Any) -> list[Schema]:
        if shape is None:
            return []
        parameters, schemas = [], self.components.fields_of(shape)
        for field in msgspec.structs.fields(shape):
            schema = schemas[field.encode_name]
            about = {"name": field.encode_name, "in": "query", "required": field.required}
            if "description" in schema:
                about["description"] = schema.pop("description")
            # A query cannot say null; it leaves the parameter out.
            choices = [choice for choice in schema.get("anyOf", [schema]) if choice != {"type": "null"}]
            schema = {"anyOf": choices} if choices[1:] else choices[0]
            if field.default not in (None, msgspec.NODEFAULT):
                schema["default"] = field.default
            parameters.append(about | {"schema": schema})
        return parameters

    def _in_headers(self, about: Operation) -> list[Schema]:
        return [
            {"name": name, "in": "header", "description": meaning, "schema": {"type": "string"}}
            for name, meaning in about.headers.items()
        ]

    def _responses(self, about: Operation) -> Schema:
        refusal = {problems.CONTENT_TYPE: {"schema": self._schema(problems.ProblemDocument)}}
        contents = {status: shape and self._content(shape) for status, shape in about.answers.items()}
        return {
            str(status): {"description": _description(status, about)} | ({"content": content} if content else {})
            for status, content in (contents | dict.fromkeys(_REFUSALS, refusal)).items()
        }

    def _content(self, shape: Any, *, sent: bool = False) -> Schema:
        if isinstance(shape, Stream):
            return {"text/event-stream": {"schema": self._schema(shape.data)}}
        if not isinstance(shape, Media):
            return {"application/json": {"schema": self._schema(shape)}}
        if shape.content_type.startswith("text/"):
            return {shape.content_type: {"schema": {"type": "string"}}}
        # Generators know no other type of file, and some give up on a request that names one.
        types = [ANY_FILE] if sent else [shape.content_type, ANY_FILE]
        return {each: {"schema": {"type": "string", "format": "binary"}} for each in types}

    def _schema(self, shape: Any) -> Schema:
        if isinstance(shape, OneOf):
            return {"oneOf": [self._schema(each) for each in shape.shapes]}
        return self.components.schema_of(shape)


def _security(about: Operation) -> list[Schema]:
    ways: list[Schema] = [{"token": []}]
    if about.scope not in ("account", "staff"):
        ways.append({"oauth": [] if about.scope == "none" else [about.scope]})
    return [*ways, {}] if about.access == "anyone" else ways


def _description(status: int, about: Operation) -> str:
    title = str(problems.TITLES.get(status) or HTTPStatus(status).phrase)
    codes = [f"`{code}`" for code in sorted(problems.ON_ANY_ROUTE | about.refusals) if problems.STATUS[code] == status]
    return f"{title}: {', '.join(codes)}" if codes else title

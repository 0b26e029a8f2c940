"""Describes each operation in OpenAPI, from the same shapes that parse its request and form its answer."""

import inspect
import re
from http import HTTPStatus
from typing import Any

import msgspec
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentRegistry, ResolvedComponent

from okeyserver.http import problems
from okeyserver.http.endpoints import Media, OneOf, Operation

Schema = dict[str, Any]
_TIME_FIELD = re.compile(r"^(at|now|deadline)$|_at$")
_REFUSALS = (400, 401, 403, 404, 409, 413, 422, 429, 503)


class OperationSchema(AutoSchema):
    def get_operation(
        self, path: str, path_regex: str, path_prefix: str, method: str, registry: ComponentRegistry
    ) -> Schema | None:
        handler = getattr(self.view, method.lower())
        if not hasattr(handler, "operation"):
            return None
        self.registry = registry
        about: Operation = handler.operation
        summary, _, description = inspect.cleandoc(handler.__doc__ or "").partition("\n\n")
        described: Schema = {
            "operationId": about.name,
            "summary": summary,
            "description": description,
            "tags": [self.view.tag],  # type: ignore[attr-defined]
            "security": [{"token": []}, {}] if about.access == "anyone" else [{"token": []}],
            "parameters": [*self._in_path(path, path_regex), *self._in_query(about.query), *self._in_headers(about)],
            "requestBody": about.body and {"content": self._content(about.body)},
            "responses": self._responses(about),
        }
        return {name: value for name, value in described.items() if value}

    def _in_path(self, path: str, route: str) -> list[Schema]:
        number, text = {"type": "integer", "minimum": 1}, {"type": "string"}
        return [
            {"name": name, "in": "path", "required": True, "schema": number if f"<int:{name}>" in route else text}
            for name in re.findall(r"{(\w+)}", path)
        ]

    def _in_query(self, shape: Any) -> list[Schema]:
        parameters = []
        for field in msgspec.structs.fields(shape) if shape else ():
            schema = self._schema(field.type)
            # A query cannot say null; it leaves the parameter out.
            schema = next(choice for choice in schema.get("anyOf", [schema]) if choice != {"type": "null"})
            if field.default not in (None, msgspec.NODEFAULT):
                schema["default"] = field.default
            parameters.append({"name": field.encode_name, "in": "query", "required": field.required, "schema": schema})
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

    def _content(self, shape: Any) -> Schema:
        if isinstance(shape, Media):
            file = {} if shape.content_type.startswith("text/") else {"format": "binary"}
            return {shape.content_type: {"schema": {"type": "string", **file}}}
        return {"application/json": {"schema": self._schema(shape)}}

    def _schema(self, shape: Any) -> Schema:
        if isinstance(shape, OneOf):
            return {"oneOf": [self._schema(each) for each in shape.shapes]}
        (schema,), components = msgspec.json.schema_components([shape], ref_template="#/components/schemas/{name}")
        for name, definition in components.items():
            _mark_times(definition)
            # Generators name classes after titles, and "Page[Token]" is no class name.
            component = ResolvedComponent(name, ResolvedComponent.SCHEMA, definition | {"title": name}, name)
            self.registry.register_on_missing(component)
            if self.registry[component].schema != component.schema:
                raise TypeError(f"Two different shapes are named {name}.")
        return schema


def _description(status: int, about: Operation) -> str:
    title = str(problems.TITLES.get(status) or HTTPStatus(status).phrase)
    codes = [f"`{code}`" for code in sorted(problems.ON_ANY_ROUTE | about.refusals) if problems.STATUS[code] == status]
    return f"{title}: {', '.join(codes)}" if codes else title


def _mark_times(definition: Schema) -> None:
    """msgspec names the format only of a time that it is told has a zone. Here every time has one."""
    for name, field in definition.get("properties", {}).items():
        for choice in field.get("anyOf", [field]):
            if _TIME_FIELD.search(name) and choice.get("type") == "string":
                choice["format"] = "date-time"

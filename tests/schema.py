"""The committed OpenAPI schema, to hold answers against."""

import json
from functools import cache
from pathlib import Path

from jsonschema_rs import Draft202012Validator

COMMITTED = Path(__file__).parents[1] / "docs" / "openapi.json"
SCHEMA = json.loads(COMMITTED.read_text())
OPERATIONS = {each["operationId"]: each for path in SCHEMA["paths"].values() for each in path.values()}


def validator(name):
    return _validator({"$ref": f"#/components/schemas/{name}"})


@cache
def answer_validator(operation, status):
    return _validator(OPERATIONS[operation]["responses"][str(status)]["content"]["application/json"]["schema"])


def _validator(shape):
    return Draft202012Validator(shape | {"components": SCHEMA["components"]})

"""Reads the docstring that stands under a field. Python itself throws those away."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise


def descriptions_of(shape: type) -> dict[str, str]:
    """By field, inherited ones included."""
    found: dict[str, str] = {}
    for each in reversed(shape.__mro__):
        if inspect.get_annotations(each):
            found |= _in_module(each.__module__).get(each.__name__, {})
    return found


@cache
def _in_module(name: str) -> dict[str, dict[str, str]]:
    classes = ast.parse(inspect.getsource(sys.modules[name])).body
    return {each.name: _in_class(each) for each in classes if isinstance(each, ast.ClassDef)}


def _in_class(definition: ast.ClassDef) -> dict[str, str]:
    found = {}
    for pair in pairwise(definition.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                found[field] = " ".join(text.split())
    return found

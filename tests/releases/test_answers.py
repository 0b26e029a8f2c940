"""The comparison of answers allows new fields, and nothing else."""

import json

import pytest

from tests.releases.answers import changes

OLD = {"seats": [{"score": 1, "away": False}], "winners": None}


def export(digest, **event):
    return {"file": f"{json.dumps({'sha256': digest, 'checks': digest})}\n{json.dumps(event)}\n"}


def test_fields_may_be_added():
    assert not list(changes(OLD, {"seats": [{"score": 1, "away": False, "fines": 0}], "winners": None, "draw": True}))
    assert not list(changes(export("a", seat=1), export("b", seat=1, why="okey")))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (OLD, {"seats": OLD["seats"]}),
        (OLD, OLD | {"seats": []}),
        (OLD, OLD | {"seats": OLD["seats"] * 2}),
        (OLD, OLD | {"seats": [{"score": 2, "away": False}]}),
        (OLD, OLD | {"seats": [{"score": 1, "away": 0}]}),
        (OLD, OLD | {"winners": []}),
        (export("a", seat=1), export("b", seat=1)),
        (export("a", seat=1), export("b", seat=2)),
    ],
)
def test_any_other_change_is_found(old, new):
    assert list(changes(old, new))

"""The locks follow pyproject.toml. Run requirements/lock after changing it."""

import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.e2e.stack import CHECKOUT

PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]
FOR_DEVELOPERS = [requirement for extra in ("test", "lint", "env", "train") for requirement in EXTRAS[extra]]


def pins(name):
    return set(re.findall(r"^([\w.-]+)==(\S+)", (CHECKOUT / f"requirements/{name}.txt").read_text(), re.MULTILINE))


@pytest.mark.parametrize(
    ("lock", "wanted"),
    [("base", PROJECT["dependencies"]), ("dev", PROJECT["dependencies"] + FOR_DEVELOPERS)],
)
def test_every_dependency_is_pinned_within_its_range(lock, wanted):
    for requirement in map(Requirement, wanted):
        versions = [version for name, version in pins(lock) if name == canonicalize_name(requirement.name)]
        assert versions, requirement
        assert all(version in requirement.specifier for version in versions), requirement


def test_the_tests_run_on_the_versions_that_the_server_runs_on():
    assert pins("base") | pins("installer") <= pins("dev")

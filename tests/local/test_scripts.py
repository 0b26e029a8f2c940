"""The tools that check the pages' scripts."""

import json

from tests.e2e.stack import CHECKOUT


def test_no_script_is_hidden_from_the_type_checker():
    scripts = [path for folder in ("okeyserver/static", "clients") for path in (CHECKOUT / folder).rglob("*.js")]
    assert scripts
    assert [path for path in scripts if "@ts-nocheck" in path.read_text()] == []


def test_the_lock_pins_each_package_by_hash_and_works_with_any_mirror():
    packages = json.loads((CHECKOUT / "package-lock.json").read_text())["packages"]
    assert packages.pop("")["devDependencies"] == json.loads((CHECKOUT / "package.json").read_text())["devDependencies"]
    assert [name for name, package in packages.items() if "resolved" in package or "integrity" not in package] == []

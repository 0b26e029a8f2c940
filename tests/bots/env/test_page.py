"""docs/environment.md and its example, as a reader would use them."""

import json
import os
import re
import subprocess
import sys

import pytest

import bots.env
from bots.env import action_names, layout
from tests.bots.test_kit import listed_under
from tests.e2e.stack import CHECKOUT
from tests.releases.kept import python_blocks

PAGE = CHECKOUT / "docs/environment.md"


def test_the_pages_loop_plays_an_episode():
    names = {}
    exec("\n".join(python_blocks(PAGE)), names)
    assert (names["game"].agents, names["terminated"], set(names["info"])) == ([], True, {"score", "rank"})


def test_the_page_describes_every_field_and_every_name():
    assert listed_under("Field", PAGE) == set(layout("classic"))
    assert listed_under("Field", PAGE) | listed_under("Field of 101", PAGE) == set(layout("101"))
    assert {name.partition("(")[0] for name in listed_under("In `bots.env`", PAGE)} == set(bots.env.__all__)
    sizes = [max(cells.stop for cells in layout(variant).values()) for variant in ("classic", "101")]
    assert "{:,} cells in the classic variants and {:,} in 101".format(*sizes) in PAGE.read_text()


@pytest.mark.parametrize(("variant", "column"), [("classic", 2), ("101", 3)])
def test_the_page_gives_every_action_its_number(variant, column):
    table, described = PAGE.read_text().split("\n| Action |")[1].split("\n\n")[0], []
    for row in (line.split("|") for line in table.splitlines()[2:]):
        if numbers := [int(number) for number in re.findall(r"\d+", row[column])]:
            pattern = re.sub("TILE|FACES|N", ".+", "|".join(re.findall("`(.+?)`", row[1])))
            names = action_names(variant)[numbers[0] : numbers[-1] + 1]
            described += [name for name in names if re.fullmatch(pattern, name)]
    assert tuple(described) == action_names(variant)


@pytest.mark.slow
def test_the_example_trains_an_agent_that_holds_its_own_in_the_arena(tmp_path):
    def run(*command):
        settings = os.environ | {"PYTHONPATH": str(CHECKOUT)}
        return subprocess.check_output([sys.executable, *command], cwd=tmp_path, env=settings, text=True)

    run(CHECKOUT / "examples/agent.py", "--episodes=60")
    report = run("-m", "okeyserver", "arena", "examples.agent:choose", "easy", "--decks=12", "--jobs=1", "--json")
    # Untrained, it wins none.
    assert json.loads(report)["share"]["value"] > 0.2

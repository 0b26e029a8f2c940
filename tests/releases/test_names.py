"""The Python names, commands, flags and settings that a release documented keep working."""

import doctest
import json
import pkgutil
import subprocess
import sys

import pytest
from django.core.management import get_commands, load_command_class

from tests.e2e.stack import CHECKOUT, OKEYSERVER, clean_environment
from tests.releases import kept

each_release = pytest.mark.parametrize("release", kept.RELEASES)
# The release's own copy is run too, so that editing a page cannot hide a break.
each_copy_of_the_docs = pytest.mark.parametrize(
    "docs",
    [CHECKOUT / "docs", *(kept.HERE / release / "examples" for release in kept.RELEASES)],
    ids=["today", *kept.RELEASES],
)

SETTINGS_READ = """
import os
read, plain = set(), type(os.environ).__getitem__
type(os.environ).__getitem__ = lambda self, name: read.add(name) or plain(self, name)
import okeyserver.settings
print(*read)
"""
# The calls that yuzbir-bots.md gives in its text.
YUZBIR_BOT = """
from bots.brain.yuzbir import choose, cost

def bot(sight, rng):
    assert cost(sight, choose(sight=sight, level="hard", rng=rng).move) == 0
    return choose(sight, "medium", rng).move
"""


def output_of(*command, cwd=CHECKOUT):
    env = clean_environment() | {"PYTHONPATH": str(CHECKOUT)}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def arena(folder, *arguments):
    said = output_of(*OKEYSERVER, "arena", *arguments, "--decks=1", "--jobs=1", "--json", cwd=folder)
    return json.loads(said)


@each_copy_of_the_docs
def test_the_classic_solvers_example_prints_what_it_says(docs):
    session = "\n".join(kept.python_blocks(docs / "solver.md"))
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(session, {}, "solver.md", None, 0))
    assert result.attempted
    assert not result.failed


@each_copy_of_the_docs
def test_the_101_solvers_example_runs(docs):
    program = "\n".join(kept.python_blocks(docs / "yuzbir-bots.md"))
    assert "assert" in program
    exec(program, {})


@pytest.mark.slow
@each_copy_of_the_docs
def test_the_example_bot_plays_in_the_arena(docs, tmp_path):
    blocks = [block for page in docs.glob("*bots.md") for block in kept.python_blocks(page)]
    (bot,) = [block for block in blocks if block.startswith("# mybot.py")]
    (tmp_path / "mybot.py").write_text(bot)
    assert "mybot:choose" in arena(tmp_path, "mybot:choose", "baseline", "--rule", "wrap=false").values()


@pytest.mark.slow
def test_a_bot_can_ask_the_101_bots_for_moves_and_their_costs(tmp_path):
    (tmp_path / "asking.py").write_text(YUZBIR_BOT)
    assert "asking:bot" in arena(tmp_path, "asking:bot", "easy", "--variant", "101").values()


def test_the_solver_has_the_methods_that_its_page_lists():
    solver_for = pkgutil.resolve_name("games.engine.classic.solver.solver_for")
    solver = solver_for("R5", wrap=True, false_jokers_wild=False, pairs=True)
    hand = ["Y1", "Y2", "Y3", "Y4", "B5", "B6", "B7", "B8", "K11", "K12", "K13", "R1", "R2", "R3"]
    arrangement = solver.arrange(hand, "sets")
    assert (solver.win(hand), solver.outlook(hand, "sets").distance) == ("sets", 0)
    assert (len(arrangement.sets), len(arrangement.rest)) == (4, 0)


@each_release
def test_every_dotted_name_in_the_releases_docs_imports(release):
    for name in kept.surface(release)["python"]:
        pkgutil.resolve_name(name)


@each_release
def test_no_command_or_flag_has_gone(release):
    for name, flags in kept.surface(release)["commands"].items():
        if name == "up":
            help_text = output_of(*OKEYSERVER, "up", "--help")
        else:
            help_text = load_command_class(get_commands()[name], name).create_parser("run", name).format_help()
        assert set(flags) <= set(kept.flags_in(help_text)), name


@each_release
def test_every_setting_is_still_read(release):
    env = clean_environment() | {"DATABASE_URL": "postgresql:///okey?host=/nonexistent"}
    read = subprocess.check_output([sys.executable, "-c", SETTINGS_READ], cwd=CHECKOUT, env=env, text=True)
    assert set(kept.surface(release)["settings"]) <= set(read.split())

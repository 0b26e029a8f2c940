"""`./run train` as its user meets it. Each part's own tests are beside this file."""

import json
import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bots.training.__main__ import main

CHECKOUT = Path(__file__).parents[2]
# Runs the command with this in place of the classic part, whose compiling is slow.
WITH_A_PART = """
import runpy, sys, time, types
from concurrent.futures import ThreadPoolExecutor
from bots.training.run import Trained

def train(run):
    {}
    return Trained({{"seed": run.seed_for("test"), "scale": run.scale}}, {{"rounds": 1}})

sys.modules["bots.training.classic"] = types.SimpleNamespace(train=train)
runpy.run_module("bots.training", run_name="__main__")
"""


def start(program, *arguments, **env):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(
        [sys.executable, *program, *arguments], cwd=CHECKOUT, env=os.environ | env, text=True, **pipes
    )


def finished(program, *arguments, **env):
    process = start(program, *arguments, **env)
    errors = process.communicate()[1]
    return process.returncode, errors


@pytest.mark.parametrize("flag", ["--jobs=0", "--jobs=257", "--scale=0", "--scale=11", "--scale=nan", "canak"])
def test_a_bad_argument_is_named_before_anything_is_made(flag, tmp_path, capsys):
    with pytest.raises(SystemExit):
        main([flag, f"--out={tmp_path}"])
    assert flag.partition("=")[0] in capsys.readouterr().err.splitlines()[-1]
    assert not list(tmp_path.iterdir())


def test_the_command_in_a_file_makes_that_file_again(tmp_path):
    program = ["-c", WITH_A_PART.format("")]
    asked = [" Classic", "--seed=-Şule's seed", "--scale=0.5", "--out=~/first"]
    assert finished(program, *asked, HOME=str(tmp_path)) == (0, "")
    first = (tmp_path / "first/classic/weights.json").read_text()
    again = shlex.split(json.loads(first)["made"]["command"].removeprefix("python -m bots.training"))
    assert finished(program, *again, f"--out={tmp_path}") == (0, "")
    assert (tmp_path / "classic/weights.json").read_text() == first


def test_ctrl_c_does_not_wait_for_a_busy_thread_and_keeps_the_old_file(tmp_path):
    old = tmp_path / "classic/weights.json"
    old.parent.mkdir()
    old.write_text("old")
    busy = "with ThreadPoolExecutor() as pool: task = pool.submit(time.sleep, 600); run.say('busy'); task.result()"
    with start(["-c", WITH_A_PART.format(busy)], "classic", f"--out={tmp_path}") as process:
        try:
            assert process.stderr.readline() == "busy\n"
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == -signal.SIGINT
        finally:
            process.kill()
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


def test_without_the_extra_it_says_what_to_install(tmp_path):
    program = ["-c", WITH_A_PART.format("sys.modules['numba'] = None; import numba")]
    code, errors = finished(program, "classic", f"--out={tmp_path}")
    assert (code, errors.count("\n")) == (1, 1)
    assert "okeyserver[train]" in errors


def test_the_servers_own_command_points_to_it(tmp_path):
    code, errors = finished(["-m", "okeyserver"], "train", f"--data={tmp_path}")
    assert code == 1
    assert "python -m bots.training" in errors
    assert not list(tmp_path.iterdir())


def test_the_first_releases_tuning_command_leads_to_it():
    code, errors = finished(["-m", "benchmarks.tuning"], "a seed", "--jobs=0")
    assert (code, errors.splitlines()[-1]) == (2, "python -m bots.training: error: --jobs must be from 1 to 256")

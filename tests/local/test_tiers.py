import subprocess
import sys

from tests.e2e.stack import CHECKOUT


def collected(*arguments):
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q", *arguments]
    return subprocess.check_output(command, cwd=CHECKOUT, text=True)


def test_the_fast_tier_leaves_out_the_slow_folders_and_the_tests_marked_slow():
    fast, marked = collected("--fast"), "tests/releases/test_backup.py"
    assert [part for part in ("tests/e2e/", "tests/local/", marked) if f"\n{part}" in fast] == []
    assert [part for part in ("tests/api/", "tests/engine/", "tests/releases/") if f"\n{part}" not in fast] == []
    assert f"{marked}::" in collected(marked)

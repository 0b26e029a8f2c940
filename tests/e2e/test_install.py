"""The project installed into a clean environment, far from the checkout. These tests need a package index."""

import re
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.e2e.guest import Guest
from tests.e2e.stack import CHECKOUT, Stack, clean_environment

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=clean_environment(), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def uv(*arguments, cwd):
    run(sys.executable, "-m", "uv", "--system-certs", *arguments, cwd=cwd)


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository, so that changes not yet committed are tested too."""
    path = tmp_path_factory.mktemp("source") / "okey"
    unwanted = shutil.ignore_patterns(".git", ".venv", "node_modules", "*_cache", "__pycache__")
    shutil.copytree(CHECKOUT, path, ignore=unwanted)
    run("git", "init", cwd=path)
    run("git", "add", ".", cwd=path)
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    run("git", *author, "commit", "--message", "All", cwd=path)
    return path


def install(package, folder):
    uv("venv", "--python", sys.executable, "venv", cwd=folder)
    uv("pip", "install", "--python", "venv", "--constraint", CHECKOUT / "requirements/base.txt", package, cwd=folder)
    return folder / "venv"


@pytest.fixture(scope="module")
def from_wheel(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    uv("build", "--python", sys.executable, "--out-dir", folder, cwd=repository)
    [wheel] = folder.glob("*.whl")
    return install(wheel, folder)


def installed_files(venv):
    """Every library's name and version, and the hash of each of the project's files."""
    [record] = venv.glob("lib/*/site-packages/okeyserver-*.dist-info/RECORD")
    files = {line for line in record.read_text().splitlines() if not line.startswith(("okeyserver-", ".."))}
    return files | {path.name for path in venv.glob("lib/*/site-packages/*.dist-info")}


def test_a_git_url_installs_exactly_what_the_wheel_does(repository, from_wheel, tmp_path):
    from_git = install(f"git+{repository.as_uri()}", tmp_path)
    assert installed_files(from_git) == installed_files(from_wheel)
    run(from_git / "bin/okeyserver", "--help", cwd=tmp_path)


def test_an_installed_server_serves_the_api_the_pages_and_the_admin(from_wheel, tmp_path):
    with Stack(program=[from_wheel / "bin/okeyserver"], cwd=tmp_path, env={"PYTHONDONTWRITEBYTECODE": ""}) as stack:
        guest = Guest(stack.url)
        game = guest.new_game(rules={"max_rounds": 1})
        assert guest.play(game)["winners"]

        account = {"username": "program", "password": "a long test password", "bot": True}
        program = Guest(stack.url, Guest(stack.url).post("/auth/register", account)["token"])
        own = program.new_game(rules={"max_rounds": 1, "turn_limit": 1})
        run(*stack.program, "bot", "hard", "--url", stack.url, "--token", program.token, "--games=1", cwd=tmp_path)
        assert program.view(own)["status"] == "finished"

        with httpx.Client(base_url=stack.url, trust_env=False, follow_redirects=True, timeout=30) as browser:
            for path in ("/", f"/play/{game}", f"/replay/{game}", "/admin/", "/api/docs"):
                page = browser.get(path).raise_for_status()
                files = re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text)
                assert files, path
                for file in files:
                    browser.get(file).raise_for_status()
            browser.get("/static/okey/client/client.js").raise_for_status()

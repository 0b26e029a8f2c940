"""What the command does before it starts any server."""

import socket
import subprocess

import pytest

from tests.e2e.stack import CHECKOUT, OKEYSERVER, clean_environment


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def okeyserver(data):
    def run(*arguments, **env):
        command = [*OKEYSERVER, *arguments, "--data", data]
        return subprocess.run(command, env=clean_environment() | env, cwd=CHECKOUT, capture_output=True, text=True)

    return run


def assert_one_line(done, words):
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert words in line


@pytest.mark.parametrize("arguments", [["--help"], ["backup", "--help"]])
def test_help_touches_no_data(okeyserver, data, arguments):
    done = okeyserver(*arguments)
    assert (done.returncode, done.stdout[:6]) == (0, "usage:")
    assert not data.exists()


def test_a_mistyped_command_gets_a_suggestion_and_no_database(okeyserver, data):
    done = okeyserver("bakup")
    assert done.returncode == 1
    assert "Did you mean backup?" in done.stderr
    assert not data.exists()


def test_verifying_a_file_needs_no_database(okeyserver, data, tmp_path):
    done = okeyserver("verify", tmp_path / "missing.jsonl")
    assert done.returncode != 0
    assert "missing.jsonl" in done.stderr
    assert not data.exists()


def test_the_production_settings_pass_django_s_deployment_checks(okeyserver, data):
    done = okeyserver("check", "--deploy", "--fail-level=WARNING", OKEY_ALLOWED_HOSTS="okey.example")
    assert done.returncode == 0, done.stderr
    assert not data.exists()


def test_a_taken_port_is_explained_in_one_line(okeyserver):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other:
        port = other.getsockname()[1]
        assert_one_line(okeyserver("--port", str(port)), f"Port {port} is already in use")


def test_a_data_folder_that_is_a_file_is_explained_in_one_line(okeyserver, data):
    data.write_text("mine")
    assert_one_line(okeyserver("--port", "0"), str(data))
    assert data.read_text() == "mine"


@pytest.mark.parametrize("option", ["--port=65536", "--port=eighty", "--web=0", "--host= ", "--prot=80"])
def test_a_bad_option_is_named(okeyserver, data, option):
    done = okeyserver(option)
    assert done.returncode == 2
    assert option.partition("=")[0] in done.stderr.splitlines()[-1]
    assert not data.exists()


@pytest.mark.parametrize(
    "url",
    [
        "sqlite:///hunter2",
        "postgresql:///okey?password=hunter2%zz",
        "postgresql://okey:hunter2@/okey?host=/nonexistent",
    ],
)
def test_an_unusable_database_is_explained_without_its_password(okeyserver, url):
    done = okeyserver("--port", "0", DATABASE_URL=url, REDIS_URL="unix:///nonexistent")
    assert_one_line(done, "DATABASE_URL")
    assert "hunter2" not in done.stderr


def test_the_arena_needs_no_database(okeyserver, data):
    done = okeyserver("arena", "easy", "easy", "--decks", "2", "--jobs", "1")
    assert done.returncode == 0, done.stderr
    assert not data.exists()


def test_secrets_may_come_from_files(okeyserver, data, tmp_path):
    (tmp_path / "key").write_text("from a file\n")
    servers = {"DATABASE_URL": "postgresql:///okey?host=/nonexistent", "REDIS_URL": "unix:///nonexistent"}
    show = "from django.conf import settings; print(settings.SECRET_KEY)"
    done = okeyserver("shell", "--verbosity=0", "-c", show, OKEY_SECRET_KEY_FILE=str(tmp_path / "key"), **servers)
    assert done.stdout == "from a file\n"
    assert not data.exists()


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("OKEY_HTTPS", "of", "OKEY_HTTPS must be on or off"),
        ("OKEY_REGISTRATION", "off", "OKEY_REGISTRATION must be open or closed"),
        ("OKEY_NOTICE", "\udcfe", "OKEY_NOTICE must be encoded as UTF-8"),
        ("OKEY_TERMS_URL", "javascript:alert(1)", "starts with https://"),
        ("OKEY_QUOTA_HINTS", "10/m", "OKEY_QUOTA_HINTS must be a whole number of at least 1"),
        ("OKEY_QUOTA_SIGNUPS", "10", "OKEY_QUOTA_SIGNUPS names no quota. The nearest is OKEY_QUOTA_SIGN_UPS"),
    ],
)
def test_a_slip_in_a_setting_is_explained_in_one_line(okeyserver, name, value, words):
    assert_one_line(okeyserver("check", **{name: value}), words)

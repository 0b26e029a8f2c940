"""Choosing PostgreSQL's programs, with stand-ins that only tell their version."""

import pytest

from okeyserver.local import Trouble, programs
from okeyserver.local.fetch import DONE


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "empty"))
    monkeypatch.setenv("OKEY_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("OKEY_SERVERS", raising=False)
    monkeypatch.setattr(programs, "POSTGRES_HOMES", [f"{tmp_path}/postgres-*"])

    def install(version):
        initdb = tmp_path / f"postgres-{version}" / "initdb"
        initdb.parent.mkdir()
        initdb.write_text(f"#!/bin/sh\necho 'initdb (PostgreSQL) {version}'\n")
        initdb.chmod(0o755)
        return initdb.parent

    return install


@pytest.fixture
def installer(monkeypatch):
    """Put a shell script in the place of the program that fetches; $3 is the folder to fill."""
    return lambda script: monkeypatch.setattr(
        programs, "PYTHON", ["/bin/sh", "-c", f"PATH=/bin:/usr/bin; {script}", ""]
    )


def test_a_new_folder_gets_the_newest_postgres_and_an_old_one_keeps_its_own(install):
    _, older, newer = install("9.6.24"), install("15.2"), install("16.1")
    assert programs.postgres_folder(None) == newer
    assert programs.postgres_folder(15) == older


def test_a_version_that_is_missing_or_too_old_is_fetched(install, installer, tmp_path):
    install("13.9")
    installer(f'mkdir "$3"; touch "$3/{DONE}"')
    assert programs.postgres_folder(None) == tmp_path / "cache/postgresql-17/bin"
    assert programs.postgres_folder(16) == tmp_path / "cache/postgresql-16/bin"


def test_a_fetch_counts_once_it_is_complete_even_if_the_installer_then_crashes(install, installer):
    installer(f'mkdir "$3"; touch "$3/{DONE}"; kill -KILL $$')
    fetched = programs.redis_server()
    installer("exit 1")
    assert programs.redis_server() == fetched


def test_a_broken_fetch_is_explained_and_the_next_starts_afresh(install, installer):
    installer('mkdir "$3"; touch "$3/half"; echo no network >&2; exit 1')
    with pytest.raises(Trouble, match=r"no network.*DATABASE_URL"):
        programs.redis_server()
    installer(f'mkdir "$3"; touch "$3/{DONE}"')
    assert not (programs.redis_server().parents[1] / "half").exists()

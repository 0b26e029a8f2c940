import os
import secrets
from pathlib import Path

import msgspec
import pytest

from players import inbox, notice_shapes
from players.api.shapes import name_of
from players.models import Player
from tests.client import Client
from tests.mail import MailServer

# Their tests start whole servers, browsers or installers. A slow test anywhere else is marked `slow`.
SLOW_FOLDERS = [Path(__file__).with_name(name) for name in ("e2e", "local")]


def pytest_addoption(parser):
    parser.addoption("--fast", action="store_true", help="leave out tests/e2e, tests/local and tests marked slow")


def pytest_ignore_collect(collection_path, config):
    # None leaves the choice to pytest's own rules.
    return (config.getoption("fast") and collection_path in SLOW_FOLDERS) or None


def pytest_collection_modifyitems(config, items):
    if config.getoption("fast"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("OKEY_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"OKEY_TEST_NO_SKIPS allows no skip: {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def only_declared_notices(monkeypatch):
    """Keeps the schema's `Notice` complete: every notice that a test causes must fit its declared shape."""
    post = inbox.post

    def checked(notices, now, also=()):
        notices = list(notices)
        for _, type, data in notices:
            shape = notice_shapes.declared().get(type)
            assert shape, f"Declare the notice {type} as a subclass of NoticeShape."
            assert set(data) <= set(shape.__struct_encode_fields__), f"{shape.__name__} lacks a field of {data}."
            named = {field: name_of(Player(id=data[field])) for field in inbox.NAMING if field in data}
            msgspec.convert(msgspec.to_builtins({**data, **named, "seq": 1, "at": now}), shape)
        post(notices, now, also)

    monkeypatch.setattr(inbox, "post", checked)


@pytest.fixture
def nobody(db):
    """A client with no token."""
    return Client()


@pytest.fixture
def ayla(db):
    return Client.guest("Ayla")


@pytest.fixture
def baran(db):
    return Client.guest("Baran")


@pytest.fixture
def quotas(settings):
    """Turns the quotas on, all unspent."""
    settings.OKEY_RATE_LIMITS = True
    settings.OKEY_REDIS_PREFIX += secrets.token_hex(4)


@pytest.fixture
def mail(settings):
    """Turns e-mail on, and gives the SMTP server that it goes to."""
    with MailServer() as server:
        settings.OKEY_EMAIL_URL, settings.OKEY_PUBLIC_URL = server.url, "https://okey.example"
        settings.DEFAULT_FROM_EMAIL = "Okey <okey@okey.example>"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server

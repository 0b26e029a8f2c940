import os
import secrets
from pathlib import Path

import pytest

from tests.client import Client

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

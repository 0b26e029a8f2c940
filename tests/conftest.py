import os
import secrets

import pytest

from tests.client import Client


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

import pytest

from tests.e2e.stack import Stack


@pytest.fixture(scope="session")
def server():
    """One real server for every test that only uses it. A test that breaks things starts a Stack of its own."""
    with Stack(env={"OKEY_WEBHOOKS_TO_LOOPBACK": "on"}) as stack:
        yield stack

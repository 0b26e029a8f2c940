import logging
from threading import Thread

import pytest

from bots.remote.thinking import Thinker
from tests.client import Client
from tests.remote.direct import Direct


@pytest.fixture
def program(db):
    return Client.registered("program", bot=True)


@pytest.fixture
def library(program):
    return Direct(program)


@pytest.fixture
def thinker():
    thinker = Thinker()
    Thread(target=thinker.serve, daemon=True).start()
    yield thinker
    thinker.close()


@pytest.fixture
def said(caplog):
    """Gives the runner's lines that hold some text."""
    caplog.set_level(logging.INFO, "bots.remote")
    return lambda text="": [line for line in caplog.messages if text in line]

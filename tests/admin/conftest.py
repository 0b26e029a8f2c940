import django.test
import pytest

from players.models import Player


@pytest.fixture
def operator(db):
    browser = django.test.Client()
    browser.force_login(Player.objects.create_superuser("operator"))
    return browser

"""For every template: `{{ player|labelled }}` takes a Player or a PlayerName."""

from django.template import Library

from players.api.shapes import PlayerName
from players.models import Player
from players.names import full_name

register = Library()


@register.filter
def labelled(player: Player | PlayerName) -> str:
    return full_name(player.name, player.username)

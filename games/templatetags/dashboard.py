"""What the dashboard's pages and lists repeat."""

from django.template import Library
from django.urls import reverse
from django.utils.html import format_html

from players.api.shapes import PlayerName
from players.models import Player
from players.templatetags.names import labelled

register = Library()


@register.simple_tag
def link(page: str, row_id: str, words: str) -> str:
    return format_html('<a class="link" href="{}"><bdi>{}</bdi></a>', reverse(page, args=[row_id]), words)


@register.filter
def linked(player: Player | PlayerName) -> str:
    return link("admin:players_player_change", player.id, labelled(player))


@register.simple_tag
def detail(label: str, value: object, *, whole: bool = False) -> str:
    """A row of a page's details. One click selects all of a value that is `whole`."""
    row = '<tr><td class="soft">{}</td><td class="{}"><bdi>{}</bdi></td></tr>'
    return format_html(row, label, "end whole" if whole else "end", value)

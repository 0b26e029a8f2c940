"""Finding registered players by their usernames."""

from players.models import SEARCH_KEY, Player
from players.names import fold, username_key, without_at


def starting_with(typed: str, after: tuple[str, str] | None, count: int) -> list[Player]:
    """In the order of `search_key` and then id. Banned players are left out, and deleted ones have no username."""
    players = Player.objects.filter(username__isnull=False, banned=False).annotate(search_key=SEARCH_KEY)
    if after:
        players = players.filter(search_key__gte=after[0]).exclude(search_key=after[0], id__lte=after[1])
    start = fold(without_at(typed))
    return list(players.filter(search_key__startswith=start).order_by("search_key", "id")[:count]) if start else []


def id_of_username(typed: str) -> str | None:
    return Player.objects.filter(username_key=username_key(typed)).values_list("id", flat=True).first()

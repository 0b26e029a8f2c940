"""How many unfinished games one player may have."""

from django.conf import settings
from django.db.models import QuerySet

from games.models import Membership
from games.models.games import UNFINISHED
from games.store import states
from okeyserver.http.problems import Problem
from okeyserver.infra.database import query
from players.models import Player

MAX_UNFINISHED = 20
MAX_ONLY_BOTS = 2


def lock_player(player: Player) -> None:
    """Makes one player's requests for games take turns. Take it before any game's lock."""
    if not query("SELECT 1 FROM players_player WHERE id = %s AND NOT deleted FOR NO KEY UPDATE", [player.id]):
        raise Problem("unauthenticated", "This account has been deleted.")


def need_room(player: Player, *, only_bots: bool = False, besides: str = "") -> None:
    """An invitation does not count, or anyone could use up another's allowance."""
    if not settings.OKEY_RATE_LIMITS:
        return
    games = dict(unfinished(player).exclude(role="invited").exclude(game=besides).values_list("game", "only_bots"))
    if len(games) >= MAX_UNFINISHED and sum(not _left_to_others(game, player) for game in games) >= MAX_UNFINISHED:
        detail = f"You have {MAX_UNFINISHED} unfinished games. One that all its people have left ends in ten minutes."
        raise Problem("rate_limited", detail, retry_after=60)
    if only_bots and sum(games.values()) >= MAX_ONLY_BOTS:
        detail = f"You have {MAX_ONLY_BOTS} unfinished games with no person in them. Wait for one to end."
        raise Problem("rate_limited", detail, retry_after=60)


def unfinished(player: Player) -> QuerySet[Membership]:
    return Membership.objects.filter(player=player, status__in=UNFINISHED)


def _left_to_others(game_id: str, player: Player) -> bool:
    """Such a game counts for those who stayed: they alone decide how long it lasts."""
    state = states.load(game_id)
    seat = state.seat_of(player)
    return seat is not None and state.match.sitter(seat).away and state.game.deserted_at is None

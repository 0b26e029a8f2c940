"""How many unfinished games one player may have."""

from collections.abc import Collection

from django.conf import settings
from django.db.models import Q, QuerySet

from games.models import Membership
from games.models.games import UNFINISHED
from games.store import states
from okeyserver.http.problems import too_many
from okeyserver.infra import limits
from okeyserver.sentences import Sentence
from players.locking import lock_players
from players.models import Player

MAX_UNFINISHED = limits.at_once("unfinished_games", 20)
MAX_ONLY_BOTS = limits.at_once("unfinished_games_with_no_person", 2)
OWN_ROLES = ("seated", "creator")


def lock_player(player: Player, inviting: Collection[str] = ()) -> dict[str, Player]:
    """Locks the player who asks for a seat, and those whom they invite. Take it before any game's lock.

    The answer holds those who have not departed, by id.
    """
    return {id: each for id, each in lock_players(player, inviting).items() if each.is_active}


def need_room(player: Player, *, only_bots: bool = False, besides: str = "") -> None:
    """An invitation does not count, or anyone could use up another's allowance. Nor does a tournament's game."""
    if not settings.OKEY_RATE_LIMITS:
        return
    counted = unfinished(player).filter(role__in=OWN_ROLES, game__tournament=None)
    games = list(counted.exclude(game=besides).values_list("game", flat=True))
    if len(games) >= MAX_UNFINISHED and sum(not _left_to_others(game, player) for game in games) >= MAX_UNFINISHED:
        detail = Sentence(
            "You have {limit} unfinished games. End one, or wait for one to end.",
            name="unfinished_games",
            limit=MAX_UNFINISHED,
        )
        raise too_many(detail)
    if only_bots and with_no_person(player.id).exclude(game=besides).count() >= MAX_ONLY_BOTS:
        detail = Sentence(
            "You have {limit} unfinished games with no person in them. End one, or wait for one to end.",
            name="unfinished_games_with_no_person",
            limit=MAX_ONLY_BOTS,
        )
        raise too_many(detail)


def unfinished(player: Player) -> QuerySet[Membership]:
    return Membership.objects.filter(player=player, status__in=UNFINISHED)


def with_no_person(player_id: str) -> QuerySet[Membership]:
    """The games that bots play on the player's account: those made so, and those that all their people have left."""
    left = Q(role="seated", game__deserted_at__isnull=False, game__rated=False, game__paused=False)
    left &= Q(game__tournament=None)
    return Membership.objects.filter(Q(only_bots=True, role="creator") | left, player=player_id, status__in=UNFINISHED)


def _left_to_others(game_id: str, player: Player) -> bool:
    """Such a game counts for those who stayed: they alone decide how long it lasts."""
    state = states.load(game_id)
    seat = state.seat_of(player)
    return seat is not None and state.match.sitter(seat).away and state.game.deserted_at is None

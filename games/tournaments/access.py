"""Who may see a tournament, and who may run it."""

from django.db.models import Q

from games.models import Entrant, Tournament
from games.tables.access import follows
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.models import Player


def no_such_tournament() -> Problem:
    return Problem("not_found", Sentence("There is no such tournament, or it is private and needs its code."))


def readable(tournament_id: str, player: Player | None, code: str | None) -> Tournament:
    tournament = Tournament.objects.select_related("organiser").filter(pk=tournament_id).first()
    if tournament is None:
        raise no_such_tournament()
    need_access(tournament, player, code)
    return tournament


def need_access(tournament: Tournament, player: Player | None, code: str | None) -> None:
    """To an outsider, a private tournament does not exist."""
    if not (tournament.visibility == "public" or (player and player.is_staff) or follows(tournament.id, player, code)):
        raise no_such_tournament()


def need_organiser(tournament: Tournament, player: Player, code: str | None) -> None:
    need_access(tournament, player, code)
    if player.id != tournament.organiser_id:
        raise Problem("forbidden", Sentence("Only the tournament's organiser may do this."))


def need_unfinished(tournament: Tournament) -> None:
    if tournament.over:
        raise Problem("tournament_over", Sentence("The tournament is over."))


def own(player: Player) -> Q:
    """The tournaments that the player organises, has entered, or is asked to enter as a partner."""
    entries = Entrant.objects.filter(Q(player=player) | Q(asked=player, unheard=False))
    organised = Tournament.objects.filter(organiser=player).values("pk")
    return Q(pk__in=organised.union(entries.values("tournament")))

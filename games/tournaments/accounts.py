"""What becomes of a player's tournaments when their account is merged, banned or deleted."""

from games.models import Tournament
from games.models.games import UNFINISHED
from games.tournaments import access, entries, organising
from games.tournaments.editing import editing
from players.models import Player

# A name that a deleted account chose may be its owner's own.
ERASED_NAME = "Tournament"


def bring_entries(guest: Player, account: Player) -> bool:
    """An entry stays behind if the account has one too, and with it its games: nobody may hold two seats of a stage."""
    for tournament_id in Tournament.objects.filter(access.own(guest)).values_list("pk", flat=True):
        with editing(tournament_id) as edit:
            tournament, entrants = edit.tournament, edit.tournament.entrants
            if tournament.organiser_id == guest.id:
                tournament.organiser = account
            if not entrants.filter(player=account).exists():
                entrants.filter(player=guest).update(player=account)
            entrants.filter(asked=guest).update(asked=account)
            entrants.filter(player=account, asked=account).update(asked=None)
    return False


def let_go(player: Player) -> None:
    """They withdraw. A tournament of theirs is cancelled if it has not started, and otherwise runs on by itself."""
    if player.deleted:
        Tournament.objects.filter(organiser=player).update(name=ERASED_NAME)
    unfinished = Tournament.objects.filter(access.own(player), status__in=UNFINISHED)
    for tournament_id in unfinished.values_list("pk", flat=True):
        with editing(tournament_id) as edit:
            tournament = edit.tournament
            if tournament.over:
                continue
            entries.take_out(edit, player.id, "withdrawn")
            if tournament.organiser_id == player.id and tournament.status == "waiting":
                organising.call_off(edit)
            elif tournament.organiser_id == player.id:
                tournament.auto_advance = True
                organising.go_on_if_waiting(edit)
        entries.leave_table(tournament_id, player.id)

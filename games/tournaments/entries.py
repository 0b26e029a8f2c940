"""Entering a tournament, and leaving it."""

from django.conf import settings
from django.db import transaction

from games.models import Entrant, Seat, Tournament
from games.models.games import UNFINISHED
from games.store.changes import changing
from games.tables import allowances
from games.tables.access import follows
from games.tournaments import access, pairs, standings, waking
from games.tournaments.editing import Edit, editing
from okeyserver.http.problems import Problem, invalid, too_many
from okeyserver.infra import limits
from okeyserver.sentences import Sentence
from players.models import Player
from players.social import blocks

MAX_ENTRANTS = 1000
MAX_ENTERED = limits.at_once("entered_tournaments", 20)


@transaction.atomic
def join(tournament_id: str, player: Player, code: str | None, partner_id: str | None) -> None:
    """Joining again changes nothing, but brings back one who withdrew, or names another partner while none agreed."""
    present = allowances.lock_player(player, [partner_id] if partner_id else [])
    with editing(tournament_id) as edit:
        tournament = edit.tournament
        access.need_access(tournament, player, code)
        access.need_unfinished(tournament)
        if partner_id and not tournament.teams:
            raise invalid("partner", Sentence("This tournament is not played in teams."))
        if partner_id and (partner_id not in present or partner_id == player.id):
            raise invalid("partner", Sentence("Your partner must be another player."))
        entrant = tournament.entrants.filter(player=player).first() or Entrant(tournament=tournament, player=player)
        if entrant.pk is None or entrant.state != "entered":
            _need_welcome(tournament, entrant, code)
            entrant.state = "entered"
            entrant.save()
        if tournament.teams:
            pairs.seek(edit, entrant, present.get(partner_id or ""))
        waking.plan_start(tournament)


def withdraw(tournament_id: str, player: Player, code: str | None) -> None:
    with editing(tournament_id) as edit:
        access.need_access(edit.tournament, player, code)
        access.need_unfinished(edit.tournament)
        take_out(edit, player.id, "withdrawn")
        pairs.decline(edit.tournament.entrants.all(), player)
    leave_table(tournament_id, player.id)


def decline(tournament_id: str, player: Player, code: str | None, asker_id: str) -> None:
    with editing(tournament_id) as edit:
        access.need_access(edit.tournament, player, code)
        access.need_unfinished(edit.tournament)
        edit.quiet = not pairs.decline(edit.tournament.entrants.filter(player=asker_id), player)


def remove(tournament_id: str, organiser: Player, code: str | None, player_id: str) -> None:
    with editing(tournament_id) as edit:
        access.need_organiser(edit.tournament, organiser, code)
        access.need_unfinished(edit.tournament)
        if player_id == organiser.id:
            take_out(edit, player_id, "withdrawn")
        elif not take_out(edit, player_id, "removed"):
            raise invalid("player", Sentence("That player has not entered."))
    leave_table(tournament_id, player_id)


def take_out(edit: Edit, player_id: str, state: str) -> bool:
    """Their partner withdraws with them. False if they have no entry."""
    entrants = edit.tournament.entrants
    entrant = entrants.filter(player=player_id).first()
    if entrant is None:
        return False
    if entrant.state == "entered" or (state == "removed" and entrant.state == "withdrawn"):
        if state == "removed":
            edit.tell(player_id, "entry_ended", why="removed")
        entrants.filter(pk=entrant.pk).update(state=state, asked=None)
        if entrant.partner and entrant.partner.state == "entered":
            edit.tell(entrant.partner.player_id, "entry_ended", why="partner_left")
            entrants.filter(pk=entrant.partner.pk).update(state="withdrawn")
        entrants.filter(state="withdrawn", last_stage=0).delete()
    return True


def leave_table(tournament_id: str, player_id: str) -> None:
    """A bot plays the rest of their match, so that nobody waits for their clock."""
    seats = Seat.objects.filter(player=player_id, game__tournament=tournament_id, game__status="playing")
    for game_id, number in seats.values_list("game", "number"):
        with transaction.atomic(), changing(game_id) as change:
            if not change.match.over:
                change.set_away(number, True)


def _need_welcome(tournament: Tournament, entrant: Entrant, code: str | None) -> None:
    # The organiser's block reads the same as a removal, so that it cannot be told from one.
    pair = (tournament.organiser_id, entrant.player_id)
    if entrant.state == "removed" or pair in blocks.among(pair):
        raise Problem("forbidden", Sentence("The organiser has barred you from this tournament.", why="banned"))
    if tournament.visibility != "public" and not follows(tournament.id, entrant.player, code):
        raise Problem("forbidden", Sentence("Entering a private tournament takes its code.", why="code"))
    if tournament.system == "knockout" and tournament.seated:
        raise Problem("already_started", Sentence("Nobody can enter a knockout once it has started."))
    if tournament.seated >= tournament.stages and entrant.last_stage < tournament.seated:
        raise Problem("already_started", Sentence("The last stage has already started."))
    if entrant.pk is None and tournament.entrants.filter(standings.LISTED).count() >= MAX_ENTRANTS:
        raise Problem("tournament_full", Sentence("A tournament takes {limit:,} entrants.", limit=MAX_ENTRANTS))
    entered = Entrant.objects.filter(player=entrant.player_id, state="entered", tournament__status__in=UNFINISHED)
    if settings.OKEY_RATE_LIMITS and entered.count() >= MAX_ENTERED:
        detail = Sentence(
            "You have entered {limit} unfinished tournaments. Withdraw from one, or wait for one to end.",
            name="entered_tournaments",
            limit=MAX_ENTERED,
        )
        raise too_many(detail)

"""What an organiser does: sets a tournament up, changes it, starts its stages, and calls it off."""

from collections.abc import Callable, Mapping
from typing import Any

from django.conf import settings
from django.db import transaction

from games.models import Tournament
from games.models.games import UNFINISHED
from games.tables import allowances
from games.tables.codes import new_code
from games.tournaments import access, stages, waking
from games.tournaments.editing import Edit, editing
from okeyserver.http.problems import Problem, invalid, too_many
from okeyserver.infra import limits
from okeyserver.sentences import Sentence
from players.models import Player

MAX_NAME = 60
MAX_STAGES = 20
MAX_ORGANISED = limits.at_once("organised_tournaments", 10)
_FIXED_BY_THE_START = ("system", "duplicate", "starts_at", "visibility", "variant", "rules")


@transaction.atomic
def create(organiser: Player, chosen: Mapping[str, Any]) -> Tournament:
    allowances.lock_player(organiser)
    unfinished = Tournament.objects.filter(organiser=organiser, status__in=UNFINISHED)
    if settings.OKEY_RATE_LIMITS and unfinished.count() >= MAX_ORGANISED:
        detail = Sentence(
            "You organise {limit} unfinished tournaments. Cancel one, or wait for one to end.",
            name="organised_tournaments",
            limit=MAX_ORGANISED,
        )
        raise too_many(detail)
    tournament = Tournament(organiser=organiser, code=new_code(), seq=1, **chosen)
    while Tournament.objects.filter(code=tournament.code).exists():
        tournament.code = new_code()
    _need_sound(tournament)
    waking.plan_start(tournament)
    tournament.save(force_insert=True)
    return tournament


def change(
    tournament_id: str, player: Player, code: str | None, read: Callable[[Tournament], Mapping[str, Any]]
) -> None:
    """`read` gives the new settings, which may depend on the present ones."""
    with editing(tournament_id) as edit:
        tournament = edit.tournament
        access.need_organiser(tournament, player, code)
        access.need_unfinished(tournament)
        changed = {name: value for name, value in read(tournament).items() if value != getattr(tournament, name)}
        if tournament.system == "knockout" and tournament.status == "playing":
            changed.pop("stages", None)
        if tournament.status == "playing" and (fixed := [name for name in changed if name in _FIXED_BY_THE_START]):
            raise Problem("already_started", Sentence("After the start, {field} cannot change.", field=fixed[0]))
        vars(tournament).update(changed)
        _need_sound(tournament)
        if not tournament.teams:
            tournament.entrants.exclude(partner=None, asked=None).update(partner=None, asked=None)
        waking.plan_start(tournament)
        go_on_if_waiting(edit)


def start(tournament_id: str, player: Player, code: str | None) -> None:
    with editing(tournament_id) as edit:
        access.need_organiser(edit.tournament, player, code)
        access.need_unfinished(edit.tournament)
        if edit.tournament.status != "waiting":
            raise Problem("already_started", Sentence("The tournament has already started."))
        if lack := stages.lack_of_entrants(edit.tournament):
            raise Problem("too_few_entrants", lack)
        stages.call_next(edit, at_once=True)


def advance(tournament_id: str, player: Player, code: str | None) -> None:
    with editing(tournament_id) as edit:
        tournament = edit.tournament
        access.need_organiser(tournament, player, code)
        access.need_unfinished(tournament)
        if tournament.status == "waiting":
            raise Problem("not_started", Sentence("The tournament has not started yet."))
        if playing := tournament.tables.filter(stage=tournament.seated, outcome__isnull=True).count():
            detail = Sentence(
                "Stage {stage} is not over. Tables in play: {tables}.", stage=tournament.seated, tables=playing
            )
            raise Problem("stage_in_play", detail)
        stages.call_next(edit, at_once=True)


def cancel(tournament_id: str, player: Player, code: str | None) -> None:
    with editing(tournament_id) as edit:
        access.need_organiser(edit.tournament, player, code)
        if edit.tournament.status != "cancelled":
            call_off(edit)


def call_off(edit: Edit) -> None:
    access.need_unfinished(edit.tournament)
    stages.end(edit, "cancelled")
    edit.proceed(at_once=True)


def go_on_if_waiting(edit: Edit) -> None:
    """For one that waits between two stages, and whose settings now say otherwise."""
    tournament = edit.tournament
    if tournament.status == "playing" and tournament.called == tournament.settled:
        if tournament.settled >= tournament.stages:
            stages.end(edit, "finished")
        elif tournament.auto_advance:
            stages.call_next(edit, at_once=True)


def _need_sound(tournament: Tournament) -> None:
    if tournament.duplicate and tournament.system == "knockout":
        raise invalid("duplicate", Sentence("A knockout cannot be played as duplicate."))
    begun = max(tournament.called, tournament.seated)
    if tournament.system != "knockout" and tournament.stages < begun:
        raise invalid("stages", Sentence("Stage {stage} has already begun.", stage=begun))

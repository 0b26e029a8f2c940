"""Takes a tournament from stage to stage.

`proceed` does one step at a time, each in a transaction of its own under the tournament's lock, and chooses it from
what is stored. So it may be killed anywhere, or run twice at once, and each step is still taken exactly once.
"""

from datetime import timedelta
from itertools import count
from typing import Literal, cast

from django.utils import timezone

from games.models import Entrant, Tournament, TournamentTable
from games.tournaments import pairs, seating, standings, tables
from games.tournaments.editing import Edit, editing
from games.tournaments.seating import Field, Side, System
from okeyserver.sentences import Sentence
from players.social import blocks

MIN_ENTRANTS = 4
# A tournament that is not advanced for this long finishes as it stands.
LONGEST_WAIT = timedelta(days=30)
# After this many, a large one makes way for other jobs until the scheduler's next look at the outbox.
STEPS_A_JOB = 24
# Each game that is dealt brings four players to the web processes, which must go on answering other games' moves.
DEALS_A_JOB = 1


def lack_of_entrants(tournament: Tournament) -> Sentence | None:
    """Why it cannot start yet."""
    entered = tournament.entrants.filter(state="entered")
    if tournament.teams:
        ready = entered.exclude(partner=None).count() + 2 * len(pairs.willing(tournament))
    else:
        ready = entered.count()
    # Duplicate needs a second table.
    needed = MIN_ENTRANTS + tournament.duplicate * (2 if tournament.teams else 1)
    if ready >= needed:
        return None
    if tournament.teams:
        return Sentence(
            "It takes {needed} entrants in pairs to start, and there are {ready}.", needed=needed, ready=ready
        )
    return Sentence("It takes {needed} entrants to start, and there are {ready}.", needed=needed, ready=ready)


def call_next(edit: Edit, *, at_once: bool) -> None:
    tournament = edit.tournament
    tournament.status, tournament.called, tournament.wake_at = "playing", tournament.stage + 1, None
    edit.proceed(at_once=at_once)


def end(edit: Edit, status: Literal["finished", "cancelled"]) -> None:
    """After a cancellation, `proceed` ends the games that are still in play."""
    tournament = edit.tournament
    tournament.status, tournament.ended_at, tournament.wake_at = status, timezone.now(), None
    entrants = standings.entrants_of(tournament)
    lines = standings.lines_of(tournament, entrants) if status == "finished" else []
    told = dict.fromkeys([tournament.organiser_id, *(entrant.player_id for entrant in entrants.values())])
    for player_id, rank in (told | {entrants[line.entrant].player_id: line.rank for line in lines}).items():
        edit.tell(player_id, "tournament_ended", status=status, rank=rank)


def proceed(tournament_id: str) -> None:
    for steps in count(1):
        with editing(tournament_id) as edit:
            if not _step(edit):
                return
            dealing = edit.tournament.stage < edit.tournament.seated
            if steps % (DEALS_A_JOB if dealing else STEPS_A_JOB) == 0 and edit.large:
                edit.proceed(at_once=False)
                return


def _step(edit: Edit) -> bool:
    """False if nothing was due. That still tells the streams, since a table may have ended."""
    tournament = edit.tournament
    current = tournament.tables.filter(stage=tournament.seated).order_by("number")
    cancelled = tournament.status == "cancelled"
    if tournament.settled == tournament.seated:
        if tournament.over or tournament.called <= tournament.seated:
            # The event that ended it must stay the last.
            edit.quiet = tournament.over
            return False
        _seat(edit)
    elif not cancelled and (table := current.filter(game=None).first()):
        tables.open_game(tournament, table)
        edit.quiet = True
    elif not cancelled and tournament.stage < tournament.seated:
        _announce(edit, list(current))
    elif table := current.filter(game__isnull=False, outcome__isnull=True).first():
        if not cancelled:
            return False
        tables.cut_short(table)
        edit.quiet = True
    elif table := current.filter(game__sealed=True).first():
        tables.unseal(tournament, table)
        edit.quiet = True
    elif cancelled:
        return False
    else:
        _settle(edit, list(current))
    return True


def _seat(edit: Edit) -> None:
    tournament, stage = edit.tournament, edit.tournament.seated + 1
    if tournament.teams:
        pairs.pair_the_willing(tournament)
    entered = _field(tournament)
    if len(entered.sides) < 2:
        end(edit, "finished" if tournament.settled else "cancelled")
        return
    system, fewest = cast("System", tournament.system), 2 if tournament.duplicate else 1
    seated = seating.seat(system, entered, stage, tournament.id, fewest_tables=fewest)
    TournamentTable.objects.bulk_create(
        TournamentTable(tournament=tournament, stage=stage, number=number, entrants=seats)
        for number, seats in enumerate(seated, 1)
    )
    tournament.entrants.filter(pk__in=[each for side in entered.sides for each in side]).update(last_stage=stage)
    tournament.seated = stage
    if system == "knockout":
        tournament.stages = stage - 1 + seating.knockout_stages(len(entered.sides), 2 if tournament.teams else 4)


def _field(tournament: Tournament) -> Field:
    entrants = standings.entrants_of(tournament)
    lines = standings.lines_of(tournament, entrants)
    sides = [
        side
        for side in standings.sides_of(entrants[line.entrant] for line in lines)
        if len(side) == 1 + tournament.teams and all(entrants[each].state == "entered" for each in side)
    ]
    of_player = {entrant.player_id: entrant.pk for entrant in entrants.values()}
    return Field(
        sides,
        {line.entrant: line.points for line in lines},
        [tuple(seats) for seats in tournament.tables.order_by("stage", "number").values_list("entrants", flat=True)],
        [(of_player[one], of_player[other]) for one, other in sorted(blocks.among(of_player))],
    )


def _announce(edit: Edit, current: list[TournamentTable]) -> None:
    """Only now does the stage show, so that nobody finds it with their table missing."""
    tournament = edit.tournament
    tournament.stage = tournament.seated
    players = dict(tournament.entrants.filter(state="entered").values_list("pk", "player"))
    for table in current:
        for seat, entrant in enumerate(table.entrants):
            if entrant in players:
                where = {"stage": table.stage, "table": table.number, "game": table.game_id, "seat": seat}
                edit.tell(players[entrant], "stage_started", **where)


def _settle(edit: Edit, current: list[TournamentTable]) -> None:
    tournament = edit.tournament
    tournament.settled = tournament.stage
    if tournament.stage >= tournament.stages:
        end(edit, "finished")
        return
    if tournament.system == "knockout":
        _eliminate(edit, current)
    if tournament.auto_advance:
        tournament.called = tournament.stage + 1
    elif tournament.called == tournament.stage:
        tournament.wake_at = timezone.now() + LONGEST_WAIT


def _eliminate(edit: Edit, current: list[TournamentTable]) -> None:
    """A tie at a table goes to the better line of the standings, and then to whoever entered first."""
    tournament = edit.tournament
    entrants = standings.entrants_of(tournament)
    lines = {line.entrant: line for line in standings.lines_of(tournament, entrants)}

    def merit(side: Side) -> tuple[float, ...]:
        marks = [(lines[each], mark) for each in side if (mark := lines[each].marks[-1])]
        return max((mark.points, not mark.forfeited, line.points, line.score, -line.entrant) for line, mark in marks)

    out: list[Entrant] = []
    for table in current:
        sides = standings.sides_of(entrants[each] for each in table.entrants if each)
        still_in = [side for side in sides if all(entrants[each].state == "entered" for each in side)]
        beaten = sorted(still_in, key=merit, reverse=True)[seating.going_on(len(sides)) :]
        out += [entrants[each] for side in beaten for each in side]
    tournament.entrants.filter(pk__in=[entrant.pk for entrant in out]).update(state="eliminated")
    for entrant in out:
        edit.tell(entrant.player_id, "entry_ended", why="eliminated")

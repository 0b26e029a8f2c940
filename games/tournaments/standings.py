"""The standings. They are added up from each table's outcome, which is a projection of that game's log."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import Q

from games.models import Entrant, Tournament, TournamentTable
from games.results.forfeits import forfeited_seats
from games.store.changes import Change
from games.store.states import GameState
from games.tournaments import scoring
from games.tournaments.editing import JOB
from games.tournaments.scoring import Line, Mark, Outcome, Played
from games.tournaments.seating import Side
from okeyserver.infra import outbox

# All entrants but those who were removed before they ever sat. Their rows only keep them out.
LISTED = Q(state="entered") | Q(last_stage__gt=0)


def record(change: Change) -> None:
    """For a change that ends a game. What follows from it needs the tournament's lock, and so is left to a job."""
    if change.game.tournament_id:
        save_outcome(change.state)


def save_outcome(state: GameState) -> None:
    TournamentTable.objects.filter(game=state.game).update(outcome=projected_outcome(state))
    outbox.add(JOB, {"tournament_id": state.game.tournament_id})


def projected_outcome(state: GameState) -> dict[str, Any] | None:
    match = state.match
    return scoring.outcome_of(match, forfeited_seats(state.game, match))._asdict() if match.over else None


def entrants_of(tournament: Tournament) -> dict[int, Entrant]:
    """By id, in the order in which they came."""
    return {each.pk: each for each in tournament.entrants.filter(LISTED).select_related("player").order_by("pk")}


def sides_of(entrants: Iterable[Entrant]) -> list[Side]:
    sides = (tuple(sorted(filter(None, (entrant.pk, entrant.partner_id)))) for entrant in entrants)
    return list(dict.fromkeys(sides))


def lines_of(tournament: Tournament, entrants: Mapping[int, Entrant]) -> list[Line]:
    stages = _marks_by_stage(tournament)
    reached = _reached(tournament, entrants.values(), stages) if tournament.system == "knockout" else None
    return scoring.standings(sides_of(entrants.values()), stages, reached)


def _marks_by_stage(tournament: Tournament) -> list[dict[int, Mark]]:
    """A table counts as soon as it has ended, unless its stage is sealed, or was cut short by a cancellation."""
    counted = tournament.settled if tournament.duplicate or tournament.over else tournament.stage
    tables = tournament.tables.filter(stage__lte=counted, outcome__isnull=False)
    played = defaultdict(list)
    for stage, entrants, outcome in tables.values_list("stage", "entrants", "outcome"):
        assert outcome is not None
        played[stage].append(Played(entrants, Outcome(**outcome)))
    return [
        scoring.marks_of(played[stage], teams=tournament.teams, duplicate=tournament.duplicate)
        for stage in range(1, counted + 1)
    ]


def _reached(
    tournament: Tournament, entrants: Iterable[Entrant], stages: Sequence[Mapping[int, Mark]]
) -> dict[int, float]:
    """The stage that each has got to. The final table is ranked by its own match, as a fraction on top."""
    final = stages[-1] if len(stages) == tournament.stages else {}
    reached: dict[int, float] = {}
    for entrant in entrants:
        waits_for_next = entrant.state == "entered" and entrant.last_stage == tournament.settled < tournament.stages
        reached[entrant.pk] = entrant.last_stage + waits_for_next
        if mark := final.get(entrant.pk):
            reached[entrant.pk] += (mark.points + (not mark.forfeited)) / 10
    return reached

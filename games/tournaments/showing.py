"""Reads a tournament and its standings into their shapes."""

from collections.abc import Callable, Collection
from threading import Lock
from typing import Any, TypeVar

from cachetools import TTLCache, cached
from django.db.models import Count, OuterRef, QuerySet, Subquery
from msgspec.structs import asdict, replace

from games.engine.options import options_of, recorded_rules
from games.models import Entrant, Tournament, TournamentTable
from games.tables.access import follows
from games.tournaments import editing, pairs, standings
from games.tournaments.scoring import Line
from games.tournaments.seating import knockout_stages
from games.tournaments.shapes import EntrantView, Standing, Standings, TableView, TournamentSummary, TournamentView
from okeyserver.http.answers import plain_number
from players.api.shapes import name_of
from players.models import Player

T = TypeVar("T")


def with_counts(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Ready for `summary_of`."""
    entrants = Entrant.objects.filter(standings.LISTED, tournament=OuterRef("pk"))
    in_play = TournamentTable.objects.filter(tournament=OuterRef("pk"), stage=OuterRef("stage"), outcome__isnull=True)
    counts = {"entrant_count": entrants.values("tournament"), "tables_in_play": in_play.values("tournament")}
    return tournaments.select_related("organiser").annotate(
        **{name: Subquery(rows.annotate(count=Count("pk")).values("count")) for name, rows in counts.items()}
    )


def _fetch(tournament_id: str) -> Tournament:
    return with_counts(Tournament.objects.all()).get(pk=tournament_id)


def summary_of(tournament: Tournament) -> TournamentSummary:
    row = {name: value for name, value in vars(tournament).items() if name in TournamentSummary.__struct_fields__}
    row |= {
        "organiser": name_of(tournament.organiser),
        "rules": options_of(recorded_rules(tournament.variant, tournament.rules)),
        "break_seconds": plain_number(tournament.break_seconds),
        "entrant_count": row["entrant_count"] or 0,
        "tables_in_play": row["tables_in_play"] or 0,
        "awaits_advance": tournament.status == "playing" and tournament.called == tournament.settled,
    }
    if tournament.system == "knockout" and not tournament.seated:
        side = 2 if tournament.teams else 1
        row["stages"] = knockout_stages(row["entrant_count"] // side, 4 // side)
    return TournamentSummary(**row)


def view_of(tournament_id: str, player: Player | None, code: str | None) -> TournamentView:
    view = _view(_fetch(tournament_id))
    if unheard := _unheard(view, player):
        entrants = [replace(each, asked=None) if each.id in unheard else each for each in view.entrants]
        view = replace(view, entrants=entrants)
    return view if follows(tournament_id, player, code) else replace(view, code=None)


def standings_of(tournament_id: str, player: Player | None = None) -> Standings:
    shared = _standings(_fetch(tournament_id))
    return standings_without(shared, _unheard(shared.tournament, player))


def standings_without(shared: Standings, askers: Collection[str]) -> Standings:
    """With no sign of these players' requests for a partner."""
    lines = [replace(line, asked=None) if line.player.id in askers else line for line in shared.results]
    return replace(shared, results=lines)


def _unheard(tournament: TournamentSummary, player: Player | None) -> set[str]:
    return pairs.unheard(tournament.id).get(player.id, set()) if player and tournament.rules.get("teams") else set()


def _shared_if_large(read: Callable[[Tournament], T]) -> Callable[[Tournament], T]:
    """All its entrants ask at the same moments. Only a player's name can change while the key stays the same."""

    def key(tournament: Tournament) -> tuple[object, ...]:
        return tournament.id, tournament.seq, vars(tournament)["tables_in_play"]

    shared = cached(TTLCache(8, ttl=5), key, Lock())(read)

    def reading(tournament: Tournament) -> T:
        large = (vars(tournament)["entrant_count"] or 0) > editing.LARGE_ABOVE
        return shared(tournament) if large else read(tournament)

    return reading


@_shared_if_large
def _view(tournament: Tournament) -> TournamentView:
    entrants = standings.entrants_of(tournament)
    rows = tournament.tables.filter(stage__lte=tournament.stage).order_by("stage", "number")
    tables = [
        TableView(
            stage,
            number,
            game,
            [entrants[each].player_id if each else None for each in seats],
            "sealed" if sealed else "ended" if ended_at else "playing",
        )
        for stage, number, game, seats, sealed, ended_at in rows.values_list(
            "stage", "number", "game", "entrants", "game__sealed", "game__ended_at"
        )
    ]
    return TournamentView(
        **asdict(summary_of(tournament)),
        code=tournament.code,
        entrants=[
            EntrantView(**asdict(name_of(each.player)), **_entry(tournament, each, entrants))
            for each in entrants.values()
        ],
        tables=tables,
    )


@_shared_if_large
def _standings(tournament: Tournament) -> Standings:
    entrants, summary = standings.entrants_of(tournament), summary_of(tournament)
    results = [_standing(tournament, line, entrants) for line in standings.lines_of(tournament, entrants)]
    return Standings(results=results, status=summary.status, stage=summary.stage, tournament=summary)


def _entry(tournament: Tournament, entrant: Entrant, entrants: dict[int, Entrant]) -> dict[str, Any]:
    partner = entrants.get(entrant.partner_id or 0)
    alone = tournament.teams and entrant.state == "entered" and not (partner and partner.state == "entered")
    state = "unpaired" if alone else entrant.state
    return {"state": state, "partner": partner and partner.player_id, "asked": entrant.asked_id}


def _standing(tournament: Tournament, line: Line, entrants: dict[int, Entrant]) -> Standing:
    entrant = entrants[line.entrant]
    return Standing(
        rank=line.rank,
        player=name_of(entrant.player),
        points=_shown(line.points),
        score=_shown(line.score),
        played=sum(mark is not None for mark in line.marks),
        by_stage=[None if mark is None else _shown(mark.points) for mark in line.marks],
        places=line.places,
        forfeits=[stage for stage, mark in enumerate(line.marks, 1) if mark and mark.forfeited],
        **_entry(tournament, entrant, entrants),
    )


def _shown(number: float) -> float:
    return plain_number(round(number, 6))

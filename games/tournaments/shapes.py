"""A tournament and its standings, as routes, streams and the dashboard show them."""

from datetime import datetime
from typing import Any, Literal, TypeAlias

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from msgspec import Struct
from msgspec.structs import asdict

from games.engine.option import OptionValues
from games.engine.options import VariantId, options_of, recorded_rules
from games.models import Entrant, Tournament, TournamentTable
from games.tables.access import follows
from games.tables.summaries import Visibility
from games.tournaments import standings
from games.tournaments.scoring import Line
from games.tournaments.seating import System, knockout_stages
from okeyserver.http.answers import plain_number
from players.api.shapes import PlayerName, name_of
from players.models import Player

Status: TypeAlias = Literal["waiting", "playing", "finished", "cancelled"]
EntryState: TypeAlias = Literal["entered", "unpaired", "withdrawn", "removed", "eliminated"]


class TournamentSummary(Struct, kw_only=True):
    """A tournament's settings, and how far it has got."""

    id: str
    """The tournament's id."""
    name: str
    """What its organiser called it."""
    organiser: PlayerName
    """Who runs it."""
    visibility: Visibility
    """A private one is not listed, and needs its `code`."""
    system: System
    """How each stage is seated."""
    stages: int
    """How many stages it has. In a knockout, this follows from the number of entrants."""
    duplicate: bool
    """Whether all tables of a stage get the same deals."""
    auto_advance: bool
    """Whether a stage starts as soon as the one before has ended."""
    starts_at: datetime | None
    """When it starts by itself."""
    variant: VariantId
    """The variant of its games."""
    rules: OptionValues
    """Every option of its games."""
    turn_seconds: int
    """The time for a turn."""
    bot_delay_ms: int
    """How long a bot waits before each move."""
    break_seconds: float
    """The break between two rounds of a match."""
    status: Status
    """It goes from `waiting` to `playing`, and ends as `finished` or `cancelled`."""
    stage: int
    """The latest stage to have begun, or 0."""
    tables_in_play: int
    """How many tables of that stage have not ended."""
    awaits_advance: bool
    """Whether that stage has ended, and the next waits for the organiser."""
    entrant_count: int
    """How many entrants it lists."""
    seq: int
    """Grows with each change."""
    created_at: datetime
    """When it was made."""
    ended_at: datetime | None
    """When it finished or was cancelled."""


class EntrantView(PlayerName):
    """A player who has entered."""

    state: EntryState
    """Only those who are `entered` are seated in the next stage. One who is `unpaired` lacks a partner."""
    partner: str | None
    """In teams, their partner's id."""
    asked: str | None
    """The id of the player whom they have asked to be their partner, and who has not yet agreed."""


class TableView(Struct):
    """One table of one stage."""

    stage: int
    """From 1."""
    number: int
    """From 1 in each stage."""
    game: str
    """The id of its game."""
    players: list[str | None]
    """A player's id for each seat, or null for a bot."""
    status: Literal["playing", "ended", "sealed"]
    """A table of a duplicate stage is `sealed` until all have ended."""


class TournamentView(TournamentSummary, kw_only=True):
    """A tournament with its entrants and its tables."""

    code: str | None
    """It lets anyone see and enter a private tournament. It is null for an outsider who did not send it."""
    entrants: list[EntrantView]
    """In the order in which they came. Those who left before they ever sat are not listed."""
    tables: list[TableView]
    """Those of every stage so far, in order."""


class Standing(Struct):
    """One entrant's line."""

    rank: int
    """From 1. Those with equal `points` and `score` share it."""
    player: PlayerName
    """The entrant."""
    points: float
    """The sum of `by_stage`."""
    score: float
    """It breaks ties: the sum of their final scores, each less the table's mean, counted so that more is better."""
    played: int
    """How many of their matches have been counted."""
    by_stage: list[float | None]
    """Their points in each stage so far, or null where they have none yet or did not play."""
    places: list[int]
    """Their rank after each of those stages."""
    forfeits: list[int]
    """The stages in which they forfeited."""
    state: EntryState
    """As in the tournament's `entrants`."""
    partner: str | None
    """In teams, their partner's id."""
    asked: str | None
    """The id of the player whom they have asked to be their partner."""


class Standings(Struct, kw_only=True):
    """Always one page."""

    results: list[Standing]
    """Best first."""
    next: None = None
    """Always null."""
    status: Status
    """The tournament's status."""
    stage: int
    """The latest stage to have begun, or 0."""
    tournament: TournamentSummary
    """The tournament as these standings found it."""


class StandingsEvent(Standings, kw_only=True, tag_field="type", tag="standings"):
    """The standings, as a stream carries them."""

    seq: int
    """The tournament's `seq`. Only the latest is sent, so there may be gaps."""


def with_counts(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Ready for `summary_of`."""
    entrants = Entrant.objects.filter(Q(state="entered") | Q(last_stage__gt=0), tournament=OuterRef("pk"))
    in_play = TournamentTable.objects.filter(tournament=OuterRef("pk"), stage=OuterRef("stage"), outcome__isnull=True)
    counts = {"entrant_count": entrants.values("tournament"), "tables_in_play": in_play.values("tournament")}
    return tournaments.select_related("organiser").annotate(
        **{name: Subquery(rows.annotate(count=Count("pk")).values("count")) for name, rows in counts.items()}
    )


def fetch(tournament_id: str) -> Tournament:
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
    tournament = fetch(tournament_id)
    entrants = _entrants(tournament)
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
        code=tournament.code if follows(tournament.id, player, code) else None,
        entrants=[
            EntrantView(**asdict(name_of(each.player)), **_entry(tournament, each, entrants))
            for each in entrants.values()
        ],
        tables=tables,
    )


def standings_of(tournament_id: str) -> Standings:
    tournament = fetch(tournament_id)
    entrants, summary = _entrants(tournament), summary_of(tournament)
    results = [
        _standing(tournament, line, entrants) for line in standings.lines_of(tournament, list(entrants.values()))
    ]
    return Standings(results=results, status=summary.status, stage=summary.stage, tournament=summary)


def _entrants(tournament: Tournament) -> dict[int, Entrant]:
    return {entrant.pk: entrant for entrant in standings.listed(tournament).select_related("player")}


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

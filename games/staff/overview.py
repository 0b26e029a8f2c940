"""The dashboard's figures. Their cost grows with what is going on now, and never with history."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from msgspec import Struct

from games.models import Game, Report, Ticket, Tournament
from games.results.stats.server import Busy, ServerStats, activity, server_stats
from games.tables.access import unsealed_for
from games.tables.summaries import GameSummary, summary_of, with_seats
from games.timing import scheduling
from okeyserver.infra import health, queues
from players.models import Player, Token
from players.social.presence import ONLINE

HOURS = 48
LISTED = 8
ROLES = {
    "web": "No web process is reporting.",
    "scheduler": "No scheduler is running, so clocks and paced bots stand still.",
    "moves": "No worker is moving bots.",
    "reviews": "No worker is computing reviews.",
}


class Hour(Busy):
    start: datetime
    """When the hour began."""


class BotLag(Struct):
    """Seconds from a bot's move falling due to its being stored."""

    median: float | None
    """The median of `latest`, or null if that is empty."""
    p95: float | None
    """The 95th percentile of `latest`, or null if that is empty."""
    latest: list[float]
    """The latest moves' seconds, oldest first."""


class Overview(Struct):
    """The dashboard's figures."""

    now: datetime
    """When they were taken."""
    warnings: list[str]
    """What needs attention, in English."""
    live_games: int
    """How many games are in play."""
    waiting_games: int
    """How many games are waiting to start."""
    overdue_games: int
    """How many games the server is keeping waiting."""
    live_tournaments: int
    """How many tournaments are being played."""
    players_online: int
    """How many players have made a request, or followed a stream, in the last five minutes."""
    players_searching: int
    """How many players are waiting in matchmaking."""
    open_reports: int
    """How many reports wait for staff."""
    streams: int
    """How many streams are open."""
    bot_lag: BotLag
    """How late the bots move."""
    queues: dict[str, int | None]
    """How many tasks wait for each kind of worker, or null without Redis."""
    processes: list[health.Process]
    """The processes that are reporting. It is empty without Redis."""
    live: list[GameSummary]
    """The games that moved last."""
    overdue: list[GameSummary]
    """The games that have been kept waiting longest."""
    hours: list[Hour]
    """The last 48 hours, oldest first."""
    stats: ServerStats
    """The whole server's statistics."""


def overview(staff: Player) -> Overview:
    now, alive, overdue = timezone.now(), health.processes(), scheduling.overdue_games().count()
    return Overview(
        now=now,
        warnings=_warnings(alive, overdue),
        live_games=scheduling.live_games().count(),
        waiting_games=Game.objects.filter(wake_at__isnull=False, status="waiting").count(),
        overdue_games=overdue,
        live_tournaments=Tournament.objects.filter(status="playing").count(),
        players_online=Token.objects.filter(used_at__gt=now - ONLINE).values("player").distinct().count(),
        players_searching=Ticket.objects.filter(game=None).count(),
        open_reports=Report.objects.filter(closing=None).count(),
        streams=sum(process.streams for process in alive or ()),
        bot_lag=_bot_lag(),
        queues={worker: queues.backlog(worker) for worker in queues.SERVED_BY},
        processes=alive or [],
        live=_listed(staff, scheduling.live_games().order_by("-updated_at")),
        overdue=_listed(staff, scheduling.overdue_games().order_by("due_at")) if overdue else [],
        hours=[Hour(start=start, **counts) for start, counts in activity("hour", HOURS).items()],
        stats=server_stats(),
    )


def _listed(staff: Player, games: QuerySet[Game]) -> list[GameSummary]:
    return [summary_of(game, "") for game in with_seats(games.filter(unsealed_for(staff)))[:LISTED]]


def _warnings(alive: list[health.Process] | None, overdue: int) -> list[str]:
    if alive is None:
        return ["Redis is not answering, so bots and clocks wait."]
    running = {process.role for process in alive}
    late = [f"Games kept waiting over {scheduling.OVERDUE.seconds} seconds: {overdue}."] if overdue else []
    return [warning for role, warning in ROLES.items() if role not in running] + late


def _bot_lag() -> BotLag:
    latest = [round(lag, 4) for lag in reversed(health.bot_lags())]
    ranked = sorted(latest)
    median, p95 = (ranked[int(share * len(ranked))] if ranked else None for share in (0.5, 0.95))
    return BotLag(median, p95, latest)

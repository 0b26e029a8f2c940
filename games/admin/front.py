"""The front page: the staff overview, arranged for its template."""

from typing import Any

import msgspec
from django.http import HttpRequest

from games.admin.base import staff_of
from games.staff.overview import ROLES, overview

_TITLES = {"web": "Web", "scheduler": "Scheduler", "moves": "Bot workers", "reviews": "Review workers"}


def front_page(request: HttpRequest, context: dict[str, Any]) -> dict[str, Any]:
    figures = overview(staff_of(request))
    roles = [
        {
            "title": _TITLES[role],
            "alive": [process for process in figures.processes if process.role == role],
            "queue": figures.queues.get(role),
        }
        for role in ROLES
    ]
    lag = figures.bot_lag
    return context | {
        "figures": figures,
        "today": figures.stats.days[-1],
        "roles": roles,
        "lag_ms": lag.median is not None and lag.p95 is not None and [round(1000 * lag.median), round(1000 * lag.p95)],
        "plots": msgspec.to_builtins({"hours": figures.hours, "lags": lag.latest, "stats": figures.stats}),
    }

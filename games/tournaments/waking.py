"""When a tournament starts by itself, and when it has waited too long."""

from datetime import timedelta

from django.utils import timezone

from games.models import Tournament
from games.tournaments import stages
from games.tournaments.editing import editing

# With too few entrants at its time, it starts as soon as there are enough, but no later than this.
LATEST_START = timedelta(hours=1)
UNSTARTED_LIFE = timedelta(days=30)
_BATCH = 50


def plan_start(tournament: Tournament) -> None:
    """Call this whenever a waiting tournament's time or entrants change."""
    if tournament.status == "waiting":
        tournament.wake_at = tournament.starts_at or timezone.now() + UNSTARTED_LIFE


def wake_due() -> bool:
    due = Tournament.objects.filter(wake_at__lte=timezone.now()).order_by("wake_at")
    batch = list(due.values_list("pk", flat=True)[:_BATCH])
    for tournament_id in batch:
        _wake(tournament_id)
    return len(batch) == _BATCH


def _wake(tournament_id: str) -> None:
    with editing(tournament_id) as edit:
        tournament, now = edit.tournament, timezone.now()
        if tournament.wake_at is None or tournament.wake_at > now:
            edit.quiet = True
        elif tournament.status == "playing":
            stages.end(edit, "finished")
        elif tournament.starts_at and not stages.lack_of_entrants(tournament):
            stages.call_next(edit, at_once=False)
        elif tournament.starts_at and now < tournament.starts_at + LATEST_START:
            tournament.wake_at = tournament.starts_at + LATEST_START
        else:
            stages.end(edit, "cancelled")

"""Has a review computed on the `reviews` queue, where it delays no live move, and keeps it."""

from datetime import timedelta

import msgspec
from django.utils import timezone

from bots.models import Review
from bots.review.report import report
from games.engine.events import Entry, RoundDealt
from games.store.log import read
from okeyserver.celery import app
from okeyserver.http.problems import Problem
from okeyserver.http.quotas import Quota
from okeyserver.infra.database import DOWN
from okeyserver.infra.queues import enqueue
from okeyserver.sentences import Sentence

REVIEWS = Quota("reviews", 300, 3600, "reviews that had yet to be computed", per="player")
LEASE = timedelta(seconds=20)
_TASK = "bots.review"
# Its reviews were stored without the version of the bots that made them.
_FIRST_RELEASE = {"bot_version": 1}


def ended_round(game_id: str, number: int, latest: int) -> list[Entry]:
    """The round's events, from its deal to its end. `latest` is the last round dealt."""
    if not 1 <= number <= latest:
        raise Problem("not_found", Sentence("The game has no such round."))
    end = next((entry for entry in read.round_ends(game_id) if entry.round == number), None)
    if end is None:
        raise Problem("not_ended", Sentence("Round {round} has not ended yet.", round=number))
    entries = read.entries_for_state(game_id, end.seq)
    return entries[next(place for place, entry in enumerate(entries) if isinstance(entry.event, RoundDealt)) :]


def cached_or_asked(game_id: str, number: int, latest: int, client: str) -> object | None:
    """The review, or None while it is being computed. A lost task is made good by the next request after its lease."""
    now = timezone.now()
    this = Review.objects.filter(game_id=game_id, round=number)
    review = this.first()
    if review is None:
        ended_round(game_id, number, latest)
        REVIEWS.spend(client)
        _, due = Review.objects.get_or_create(game_id=game_id, round=number, defaults={"asked_at": now})
    elif review.report is None:
        due = bool(this.filter(asked_at__lte=now - LEASE).update(asked_at=now))
    else:
        return {**_FIRST_RELEASE, **review.report}
    if due:
        enqueue("reviews", _TASK, game_id, number)
    return None


@app.task(name=_TASK, throws=DOWN)
def compute(game_id: str, number: int) -> None:
    waiting = Review.objects.filter(game_id=game_id, round=number, report__isnull=True)
    if waiting.exists():
        waiting.update(report=msgspec.to_builtins(report(number, ended_round(game_id, number, number))))

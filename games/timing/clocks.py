"""What happens when time runs out.

A turn times out only if its player could have moved. That takes evidence: every process has reported from beyond the
deadline, and none has reported an outage or a failed request of that player since the turn began.
"""

from datetime import datetime, timedelta

from django.db.models import F

from games.engine.match import Match
from games.models import Game
from games.store.changes import changing
from games.store.deadlines import Deadline, deadlines
from games.timing import pulses
from okeyserver.infra.timestamps import moment

_NEXT_BEAT = timedelta(seconds=pulses.BEAT_SECONDS / 2)


def next_deadline(game: Game, match: Match, now: datetime) -> Deadline | None:
    """By the machine's clock. Only time in which the server ran counts toward abandonment."""
    found = []
    for at, kind, since in deadlines(game, match):
        at, since = at - game.ahead, since - game.ahead
        if kind == "abandon" and at <= now:
            at += pulses.time_out_of_service(since)
        found.append(Deadline(at, kind, since))
    return min(found, default=None)


def settle(game_id: str) -> None:
    """Does whatever has fallen due, other than a bot's move. Early or repeated, it does nothing."""
    with changing(game_id) as change:
        row, now = Game.objects.filter(pk=game_id), change.now - change.game.ahead
        heard = pulses.heard_until() or now
        deadline, in_outage = next_deadline(change.game, change.match, now), heard < now - pulses.LONGEST_GAP
        if deadline is None:
            return
        if deadline.kind == "time_out" and pulses.troubled_since(game_id, deadline.since):
            if in_outage:
                row.update(wake_at=now + pulses.LONGEST_GAP)
            else:
                change.restart_clock()
        elif deadline.at > now or deadline.kind == "bot":
            row.update(due_at=deadline.at, wake_at=deadline.at)
        elif deadline.kind == "deal":
            change.deal()
        elif deadline.kind == "unpause":
            change.unpause()
        elif heard < deadline.at:
            row.update(wake_at=now + (pulses.LONGEST_GAP if in_outage else _NEXT_BEAT))
        elif deadline.kind == "time_out":
            change.time_out()
        else:
            change.abandon("abandoned")


def follow_clock_set_back() -> None:
    """Lets a game whose last event now lies in the future go on from that event's time."""
    now = moment()
    unfinished = Game.objects.filter(wake_at__isnull=False)
    in_the_future = unfinished.filter(updated_at__gt=F("ahead") + (now + pulses.LONGEST_GAP))
    for game_id in in_the_future.values_list("pk", flat=True):
        in_the_future.filter(pk=game_id).update(ahead=F("updated_at") - now, due_at=now, wake_at=now)

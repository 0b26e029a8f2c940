"""How every change to a tournament begins and ends: with its lock, and with telling those who follow it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from django.db import transaction
from django.utils import timezone

from games.models import Tournament
from games.tournaments.access import no_such_tournament
from okeyserver.infra import outbox
from okeyserver.infra.notifications import Growth, Topic
from players import inbox
from players.inbox import NewNotice

TOPIC = "tournament"
JOB = "tournament_due"
# With more entrants, a tournament's work is left to a worker and spread out, and its readers share their answers.
LARGE_ABOVE = 256


@dataclass
class Edit:
    """A locked tournament. It is saved, and its followers are told, unless the edit is `quiet`."""

    tournament: Tournament
    notices: list[NewNotice] = field(default_factory=list)
    quiet: bool = False

    @property
    def large(self) -> bool:
        return self.tournament.entrants.count() > LARGE_ABOVE

    def tell(self, player_id: str, type: str, **data: object) -> None:
        self.notices.append(NewNotice(player_id, type, {"tournament": self.tournament.id, **data}))

    def proceed(self, *, at_once: bool) -> None:
        """Has whatever is now due done after the commit: by a worker, or if `at_once`, first by this process."""
        at_once = at_once and not self.large
        job = outbox.add(JOB, {"tournament_id": self.tournament.id}, leased=at_once)
        if at_once:
            transaction.on_commit(partial(outbox.try_now, job))


@contextmanager
def editing(tournament_id: str) -> Iterator[Edit]:
    """Take a player's lock before this one, and a game's after it."""
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament_id).first()
        if tournament is None:
            raise no_such_tournament()
        edit = Edit(tournament)
        yield edit
        if not edit.quiet:
            tournament.seq += 1
            tournament.save()
            inbox.post(edit.notices, timezone.now(), also=[Growth(Topic(TOPIC, tournament.id), tournament.seq)])

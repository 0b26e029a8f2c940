from django.db import transaction

from games.store.changes import Change
from okeyserver.infra import metrics


def count_events(change: Change) -> None:
    def count() -> None:
        for entry in change.entries:
            metrics.EVENTS.labels(entry.event.TYPE).inc()

    transaction.on_commit(count, robust=True)

"""The chore that sends webhooks. Each app's batch waits on a thread of its own, which holds no database connection."""

import logging
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from players.webhooks import deliveries, posting
from players.webhooks.deliveries import Batch
from players.webhooks.models import Webhook

TICK_SECONDS = 0.25
# With a batch's sockets, this stays within the usual 1,024 open files.
MAX_APPS_AT_ONCE = 64
# However many receivers hang, half of the places are left for those that answer.
MAX_FAILING_AT_ONCE = MAX_APPS_AT_ONCE // 2

log = logging.getLogger(__name__)


class Sender:
    def __init__(self) -> None:
        self._busy: dict[str, Webhook] = {}
        self._done: SimpleQueue[tuple[Batch, list[str | None]]] = SimpleQueue()

    def __call__(self) -> bool:
        """Starts what is due, and records what has ended. True while there is work in hand."""
        started = deliveries.any_waiting() and self._start_due()
        if not self._busy:
            return started
        with suppress(Empty):
            self._record(*self._done.get(timeout=TICK_SECONDS))
            while True:
                self._record(*self._done.get_nowait())
        return True

    def _start_due(self) -> bool:
        """True if anything was due, even if only to be dropped."""
        due = list(deliveries.due(besides=list(self._busy))[: MAX_APPS_AT_ONCE - len(self._busy)])
        room_for_failing = max(0, MAX_FAILING_AT_ONCE - sum(bool(hook.failure) for hook in self._busy.values()))
        chosen = [hook for hook in due if not hook.failure] + [hook for hook in due if hook.failure][:room_for_failing]
        for hook in chosen:
            if (batch := deliveries.lease(hook)).bodies:
                # A daemon, so that no receiver can keep the scheduler from stopping. The lease then runs out.
                Thread(target=self._post, args=(batch,), daemon=True).start()
                self._busy[hook.pk] = hook
        return bool(chosen)

    def _post(self, batch: Batch) -> None:
        messages = {row.message_id: body for row, body in batch.bodies.items()}
        try:
            failures = posting.post_all(batch.hook.url, batch.hook.secret, messages)
        except Exception:
            log.exception("A webhook could not be posted.")
            failures = ["unreachable"] * len(messages)
        self._done.put((batch, failures))

    def _record(self, batch: Batch, failures: list[str | None]) -> None:
        del self._busy[batch.hook.pk]
        deliveries.record(batch.hook, dict(zip(batch.bodies, failures, strict=True)))

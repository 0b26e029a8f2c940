from django.db import models
from django.utils import timezone


class Job(models.Model):
    """A row of the outbox: work that a committed transaction has left to be done."""

    kind = models.CharField(max_length=32)
    data = models.JSONField()
    # When the scheduler next sends it to a worker: at once, and then as each lease runs out.
    wake_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"

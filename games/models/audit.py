import pgtrigger
from django.db import models
from django.utils import timezone

from players.models import Player


class StaffAction(models.Model):
    """One write by staff. `target` is a game's or a player's id; `detail` is the new name of a rename."""

    at = models.DateTimeField(default=timezone.now)
    staff = models.ForeignKey(Player, models.PROTECT, db_index=False, related_name="+")
    action = models.CharField(max_length=16)
    target = models.CharField(max_length=32, db_index=True)
    detail = models.CharField(max_length=64, blank=True)
    reason = models.CharField(max_length=500, blank=True)

    class Meta:
        verbose_name = "audit entry"
        verbose_name_plural = "audit log"
        triggers = [pgtrigger.Protect(name="append_only", operation=pgtrigger.Update | pgtrigger.Delete)]

    def __str__(self) -> str:
        return f"{self.action} {self.target}"

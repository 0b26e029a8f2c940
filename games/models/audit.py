import pgtrigger
from django.db import models
from django.utils import timezone

from players.models import Player

# The one change allowed: blanking the words of an entry about a deleted account, which may name it.
_ONLY_ERASED = """
IF (NEW.id, NEW.at, NEW.staff_id, NEW.action, NEW.target, NEW.detail, NEW.reason)
    = (OLD.id, OLD.at, OLD.staff_id, OLD.action, OLD.target, '', '')
    AND EXISTS (SELECT FROM players_player WHERE id = OLD.target AND deleted) THEN RETURN NEW;
END IF;
RAISE EXCEPTION 'The audit log cannot be rewritten.';
"""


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
        triggers = [
            pgtrigger.Protect(name="never_deleted", operation=pgtrigger.Delete),
            pgtrigger.Trigger(name="only_erased", when=pgtrigger.Before, operation=pgtrigger.Update, func=_ONLY_ERASED),
        ]

    def __str__(self) -> str:
        return f"{self.action} {self.target}"

import pgtrigger
from django.db import models
from django.db.models import Q

from games.models.games import Game

_REFUSE = "RAISE EXCEPTION 'The event log is append-only: % is refused.', TG_OP;"


class EventRow(models.Model):
    """One event of one game. Only games.store.log reads or writes these rows."""

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey(Game, models.PROTECT, db_index=False, related_name="+")
    seq = models.IntegerField()
    at = models.DateTimeField()
    version = models.SmallIntegerField()
    type = models.CharField(max_length=32)
    data = models.JSONField()

    class Meta:
        db_table = "games_event"
        indexes = [
            models.Index(fields=["game", "seq"], condition=Q(type="round_dealt"), name="event_deals"),
            models.Index(fields=["game", "seq"], condition=Q(type="round_ended"), name="event_round_ends"),
        ]
        triggers = [
            pgtrigger.Trigger(
                name="append_only",
                level=pgtrigger.Statement,
                when=pgtrigger.Before,
                operation=pgtrigger.Update | pgtrigger.Delete,
                func=_REFUSE,
            ),
            pgtrigger.Trigger(
                name="no_truncate",
                level=pgtrigger.Statement,
                when=pgtrigger.Before,
                operation=pgtrigger.Truncate,
                func=f"IF NOT starts_with(current_database(), 'test_') THEN {_REFUSE} END IF; RETURN NULL;",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game_id} #{self.seq}"

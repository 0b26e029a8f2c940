from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.audit import StaffAction
from games.models.games import Game
from players.ids import new_id
from players.models import Player


class Report(models.Model):
    """One player's complaint about another. `name` is what they were called then."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    at = models.DateTimeField(default=timezone.now)
    # Null once their account has been deleted.
    reporter = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    name = models.TextField()
    reason = models.CharField(max_length=16)
    text = models.TextField(blank=True)
    game = models.ForeignKey(Game, models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    # Its copy of the chat: the messages with these numbers do not expire. Each is thus stored once, and erased once.
    first_message = models.IntegerField(default=0)
    last_message = models.IntegerField(default=0)
    closing = models.ForeignKey(StaffAction, models.PROTECT, null=True, db_index=False, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["at", "id"], condition=Q(closing=None), name="report_open")]

    def __str__(self) -> str:
        return f"Report {self.id}"

from django.db import models
from django.db.models import Q

from games.models.games import Game
from players.models import Player


class Ticket(models.Model):
    """A player's wish for a game. It keeps the game once there is one."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    variant = models.CharField(max_length=32)
    # Only the options that differ from the variant's own, so that equal wishes are stored alike.
    rules = models.JSONField(default=dict)
    rated = models.BooleanField()
    rating = models.FloatField()
    bots_after_seconds = models.FloatField(null=True)
    created_at = models.DateTimeField()
    lapse_seconds = models.FloatField(null=True)
    lapses_at = models.DateTimeField(null=True)
    game = models.ForeignKey(Game, models.PROTECT, null=True, db_index=False, db_constraint=False, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["variant", "created_at"], condition=Q(game=None), name="ticket_waiting")]

    def __str__(self) -> str:
        return self.player_id

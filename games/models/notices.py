from django.db import models

from players.models import Player


class Inbox(models.Model):
    """Numbers a player's notices. Its row lock makes them commit in order, so a reader never skips one."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    seq = models.BigIntegerField()

    def __str__(self) -> str:
        return self.player_id


class Notice(models.Model):
    """One event of an account's stream."""

    pk = models.CompositePrimaryKey("player", "seq")
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, db_constraint=False, related_name="+")
    seq = models.BigIntegerField()
    at = models.DateTimeField(db_index=True)
    type = models.CharField(max_length=16)
    game_id = models.CharField(max_length=32)
    seat = models.SmallIntegerField()
    deadline = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"{self.type} in {self.game_id}"

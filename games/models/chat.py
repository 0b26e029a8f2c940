"""What is said at a table. It is no part of the log, and no move reads or locks any of it."""

from django.db import models

from games.models.games import LOOSE, Game
from players.models import Player


class Conversation(models.Model):
    """Numbers a game's messages. Its row lock makes them commit in order, so a reader never skips one."""

    game = models.OneToOneField(Game, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+")
    last = models.IntegerField()

    def __str__(self) -> str:
        return self.game_id


class Message(models.Model):
    """It has a `text` or a `phrase`, never both."""

    pk = models.CompositePrimaryKey("game", "number")
    game = models.ForeignKey(Game, models.DO_NOTHING, **LOOSE)
    number = models.IntegerField()
    at = models.DateTimeField(db_index=True)
    seat = models.SmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    text = models.TextField(blank=True)
    phrase = models.CharField(max_length=32, blank=True)

    def __str__(self) -> str:
        return f"{self.game_id} message {self.number}"

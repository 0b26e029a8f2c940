"""Ratings. Like the statistics, they are projections of the log."""

from django.db import models

from games.models.games import LOOSE, Game
from players.models import Player


class Skill(models.Model):
    """What is known of a player in a variant, after `games` rated games."""

    player = models.ForeignKey(Player, models.DO_NOTHING, **LOOSE)
    variant = models.CharField(max_length=32)
    rating = models.FloatField()
    deviation = models.FloatField()
    games = models.IntegerField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.player_id} in {self.variant}"


class RatedSeat(Skill):
    """One seat's result in a rated game, and its player's skill after it."""

    pk = models.CompositePrimaryKey("game", "seat")
    game = models.ForeignKey(Game, models.DO_NOTHING, **LOOSE)
    seat = models.SmallIntegerField()
    at = models.DateTimeField()
    side = models.SmallIntegerField()
    rank = models.SmallIntegerField()
    forfeited = models.BooleanField()
    change = models.FloatField()

    class Meta:
        indexes = [
            models.Index(fields=["variant", "at"], name="rated_seat_order"),
            models.Index(fields=["player", "variant", "-at", "-game"], name="rated_seat_history"),
        ]


class Rating(Skill):
    """A player's latest skill, in the leaderboard's order. `bot` is copied here so that each board is one range."""

    pk = models.CompositePrimaryKey("player", "variant")
    established = models.BooleanField()
    bot = models.BooleanField(default=False, db_default=False)

    class Meta:
        indexes = [models.Index(fields=["variant", "bot", "-established", "-rating", "-player"], name="rating_boards")]

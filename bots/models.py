"""Reviews: computed from the log, and then kept."""

from django.db import models

from games.models import Game


class Review(models.Model):
    """`report` is null until a worker has written it. A request older than its lease is sent to the queue again."""

    pk = models.CompositePrimaryKey("game", "round")
    game = models.ForeignKey(Game, models.CASCADE, db_index=False, related_name="+")
    round = models.SmallIntegerField()
    asked_at = models.DateTimeField()
    report = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"{self.game_id} round {self.round}"

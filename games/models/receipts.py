from django.db import models

from players.models import Player


class Receipt(models.Model):
    """The first answer to a request that carried an Idempotency-Key."""

    pk = models.CompositePrimaryKey("player", "key")
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, db_constraint=False, related_name="+")
    key = models.CharField(max_length=255)
    fingerprint = models.CharField(max_length=64)
    status = models.SmallIntegerField()
    body = models.BinaryField()
    created_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key

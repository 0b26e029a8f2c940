from django.db import models


class Receipt(models.Model):
    """The first answer to a request that carried an Idempotency-Key. Most moves leave one, so it is kept small.

    `id` is a hash of the player and the key, and `fingerprint` of the request. If `short`, `body` is not the answer
    itself but what its route needs to build it again. Otherwise it is the answer with its players' names left out.
    """

    id = models.UUIDField(primary_key=True)
    fingerprint = models.BigIntegerField()
    created_at = models.DateTimeField(db_index=True)
    status = models.SmallIntegerField()
    short = models.BooleanField()
    body = models.BinaryField()

    def __str__(self) -> str:
        return str(self.id)

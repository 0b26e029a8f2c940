"""The server's record of when players could not have moved. games.timing.pulses keeps it."""

from django.db import models


class Pulse(models.Model):
    """Up to `at`, this process was working and had answered every move that reached it."""

    name = models.CharField(primary_key=True, max_length=300)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Outage(models.Model):
    """A time in which some process had no pulse. No two overlap."""

    began = models.DateTimeField()
    ended = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.began} to {self.ended}"


class Failure(models.Model):
    """When the server last failed the player on turn. It has no foreign key, since the game may be locked."""

    game_id = models.CharField(primary_key=True, max_length=32)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.game_id

"""A tournament, who has entered it, and its tables."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.games import Game
from players.ids import new_id
from players.models import Player


class Tournament(models.Model):
    """The settings, and the row that every change to it, its entrants or its stages locks."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    organiser = models.ForeignKey(Player, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    name = models.CharField(max_length=60)
    code = models.CharField(max_length=8, unique=True)
    visibility = models.CharField(max_length=8)
    system = models.CharField(max_length=8)
    stages = models.SmallIntegerField()
    duplicate = models.BooleanField()
    auto_advance = models.BooleanField()
    starts_at = models.DateTimeField(null=True)
    variant = models.CharField(max_length=32)
    # Every option, as in a game's log, so that a new preset changes nothing here.
    rules = models.JSONField()
    turn_seconds = models.IntegerField()
    bot_delay_ms = models.IntegerField()
    break_seconds = models.FloatField()

    status = models.CharField(max_length=10, default="waiting")
    # A stage is called for, seated, begun once all its games exist, and settled once they have all been counted.
    # These say how many have got that far.
    called = models.SmallIntegerField(default=0)
    seated = models.SmallIntegerField(default=0)
    stage = models.SmallIntegerField(default=0)
    settled = models.SmallIntegerField(default=0)
    # Grows with every change that its stream should tell of.
    seq = models.IntegerField(default=0)
    ended_at = models.DateTimeField(null=True)
    # When it starts by itself, or has waited too long for its organiser.
    wake_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["wake_at"], condition=Q(wake_at__isnull=False), name="tournament_wake"),
            models.Index(fields=["-created_at", "-id"], name="tournament_newest"),
            models.Index(fields=["status", "-created_at", "-id"], name="tournament_status"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def teams(self) -> bool:
        return bool(self.rules["teams"])

    @property
    def over(self) -> bool:
        return self.status in ("finished", "cancelled")


class Entrant(models.Model):
    """Tables name this row and not its player, so a guest's results follow them into their account."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, db_index=False, related_name="entrants")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    # "entered", "withdrawn", "removed" or "eliminated".
    state = models.CharField(max_length=10, default="entered")
    # Two partners name each other. Until then, `asked` is whom this one wants, or null for anyone.
    partner = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    asked = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    # Whom they asked has blocked them or declined, and is shown nothing of it.
    unheard = models.BooleanField(default=False)
    # The latest stage in which they were given a seat, or 0.
    last_stage = models.SmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="entrant_once")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.tournament_id}"


class TournamentTable(models.Model):
    """One table of one stage. `entrants` has an id for each seat, or null for a bot."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, db_index=False, related_name="tables")
    stage = models.SmallIntegerField()
    number = models.SmallIntegerField()
    entrants = models.JSONField()
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="+")
    # Once the game has ended. It is a projection of the log, and the standings are added up from these.
    outcome = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "stage", "number"], name="tournament_table_once")]

    def __str__(self) -> str:
        return f"{self.tournament_id} stage {self.stage} table {self.number}"

"""A game and who belongs to it. Every unique key of a game's own rows starts with its id, so they shard together."""

from datetime import timedelta
from typing import Any, Literal, TypeAlias, cast

from django.db import models
from django.db.models import Q
from django.utils import timezone

from players.ids import new_id
from players.models import Player

ChatMode: TypeAlias = Literal["text", "phrases", "off"]

UNFINISHED = ("waiting", "playing")
# Neither a game nor a player whom a row names is ever deleted, so a row need not lock theirs to point at them.
LOOSE: dict[str, Any] = {"db_index": False, "db_constraint": False, "related_name": "+"}


class Game(models.Model):
    """The settings, and the row that every write locks."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    creator = models.ForeignKey(Player, models.DO_NOTHING, null=True, **LOOSE)
    # Who runs the table while it waits. There is none once its last person has left, nor where the server set it.
    host = models.ForeignKey(Player, models.DO_NOTHING, null=True, **LOOSE)
    created_at = models.DateTimeField(default=timezone.now)
    variant = models.CharField(max_length=32)
    visibility = models.CharField(max_length=8, default="private")
    code = models.CharField(max_length=8)
    watch_code = models.CharField(max_length=8)
    rated = models.BooleanField(default=False)
    stacked = models.BooleanField(default=False)
    imported = models.BooleanField(default=False)
    autostart = models.BooleanField(default=True)
    first_dealer = models.SmallIntegerField(default=0)
    bot_delay_ms = models.IntegerField(default=700)
    break_seconds = models.FloatField(default=5)
    # These two have defaults that depend on how many people start; `*_chosen` says that the creator set them.
    turn_seconds = models.IntegerField(null=True)
    turn_seconds_chosen = models.BooleanField(default=False)
    hints = models.BooleanField(default=False)
    hints_chosen = models.BooleanField(default=False)
    # Empty unless the creator chose; read `chat_mode`.
    chat = models.CharField(max_length=8, blank=True, db_default="", default="")
    rematch = models.CharField(max_length=32, blank=True)
    racks = models.JSONField(default=dict)
    tournament = models.ForeignKey("Tournament", models.DO_NOTHING, null=True, **LOOSE)
    # Other tables are still playing the same deals. See games.tables.access.
    sealed = models.BooleanField(default=False, db_default=False)

    # Caches of the log, for lists and the scheduler; `projections` fills them.
    seq = models.IntegerField(default=0)
    status = models.CharField(max_length=10, default="waiting")
    round = models.SmallIntegerField(null=True)
    turn = models.SmallIntegerField(null=True)
    scores = models.JSONField(default=list)
    ranks = models.JSONField(null=True)
    away = models.JSONField(default=list)
    paused = models.BooleanField(default=False)
    updated_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    deserted_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField(null=True)

    # games.timing keeps these. A log's times never run backwards, so if the machine's clock is set back, the game's
    # own times stay this far `ahead` of it. `due_at` and `wake_at` are by the machine's clock.
    ahead = models.DurationField(default=timedelta(0))
    due_at = models.DateTimeField(null=True)
    # When the scheduler next enqueues a task: `due_at`, or the end of the lease on one that was sent.
    wake_at = models.DateTimeField(null=True)
    # Where that task waits. It decides only what goes first.
    queue = models.CharField(max_length=10, default="moves")

    class Meta:
        indexes = [
            models.Index(fields=["wake_at"], condition=Q(wake_at__isnull=False), name="game_wake"),
            models.Index(fields=["-created_at", "-id"], name="game_newest"),
            models.Index(fields=["status", "-created_at", "-id"], condition=Q(visibility="public"), name="game_public"),
        ]

    def __str__(self) -> str:
        return self.id

    @property
    def chat_mode(self) -> ChatMode:
        """Strangers could abuse free text, or tell each other their tiles."""
        return cast("ChatMode", self.chat or ("text" if self.visibility == "private" else "phrases"))

    @property
    def competitive(self) -> bool:
        """Its result counts for others than those who play it, so it is played to its end, and pauses are short."""
        return self.rated or self.tournament_id is not None


class Secret(models.Model):
    """What is not dealt yet. It stays out of the log and off the game's row, so that nothing shows it by accident."""

    game = models.OneToOneField(Game, models.PROTECT, primary_key=True, related_name="secret")
    seed = models.CharField(max_length=64)
    decks = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.game_id


class Seat(models.Model):
    """Who sits where. The log holds no personal data, so only this row ties a seat to a player."""

    pk = models.CompositePrimaryKey("game", "number")
    game = models.ForeignKey(Game, models.PROTECT, db_index=False, related_name="seats")
    number = models.SmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats")
    reserved_for = models.ForeignKey(Player, models.PROTECT, null=True, db_index=False, related_name="+")
    # The player for whom it is kept has blocked the inviter. The table sees the reservation, but they never hear of it.
    unheard = models.BooleanField(default=False, db_default=False)
    bot = models.CharField(max_length=8, blank=True)
    entropy = models.CharField(max_length=64, blank=True)

    class Meta:
        indexes = [models.Index(fields=["reserved_for"], condition=Q(reserved_for__isnull=False), name="seat_reserved")]

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.number}"

    @property
    def empty(self) -> bool:
        return self.player_id is None and not self.bot

    @property
    def invited_id(self) -> str | None:
        return None if self.unheard else self.reserved_for_id


class FormerSitter(models.Model):
    """Who it was that stood up in a `seat_left` event."""

    pk = models.CompositePrimaryKey("game", "seq")
    game = models.ForeignKey(Game, models.PROTECT, db_index=False, related_name="+")
    seq = models.IntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.game_id} #{self.seq}"


class TableBan(models.Model):
    """A player who may not sit at this table again."""

    pk = models.CompositePrimaryKey("game", "player")
    game = models.ForeignKey(Game, models.PROTECT, db_index=False, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"{self.player_id} from {self.game_id}"


class Membership(models.Model):
    """A game in a player's own list: a cache of its seats and creator, in the order that the list needs."""

    pk = models.CompositePrimaryKey("game", "player")
    game = models.ForeignKey(Game, models.PROTECT, db_index=False, related_name="memberships")
    player = models.ForeignKey(Player, models.PROTECT, db_index=False, related_name="memberships")
    # "seated", else "creator", else "invited". The creator of a waiting table with no host has "left" it.
    role = models.CharField(max_length=8)
    created_at = models.DateTimeField()
    status = models.CharField(max_length=10)
    only_bots = models.BooleanField()

    class Meta:
        indexes = [
            models.Index(fields=["player", "-created_at", "-game"], name="membership_newest"),
            models.Index(fields=["player", "status", "-created_at"], name="membership_status"),
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.game_id}"


class JoinCode(models.Model):
    """Finds a game by a code. It is a table of its own because a code must be unique across all shards."""

    code = models.CharField(primary_key=True, max_length=8)
    game_id = models.CharField(max_length=32)

    def __str__(self) -> str:
        return self.game_id

"""Statistics. Every row is a projection of the log, which `rebuild` can write again."""

from django.db import models

from games.models.games import LOOSE, Game
from players.models import Player

# As a variant or a kind of opponents: all of them together.
ALL = "all"


class Tally(models.Model):
    """Every column outside the key is a count that games only add to, in any order."""

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self.pk)


class Totals(Tally):
    matches = models.BigIntegerField()
    wins = models.BigIntegerField()
    abandoned = models.BigIntegerField()
    rounds = models.BigIntegerField()
    rounds_won = models.BigIntegerField()
    shows = models.BigIntegerField()
    points = models.BigIntegerField()
    turns_to_finish = models.BigIntegerField()
    sets = models.BigIntegerField()
    sets_okey = models.BigIntegerField()
    pairs = models.BigIntegerField()
    pairs_okey = models.BigIntegerField()
    elden = models.BigIntegerField()

    class Meta:
        abstract = True


class PlayerTotals(Totals):
    pk = models.CompositePrimaryKey("player", "variant", "opponents")
    player = models.ForeignKey(Player, models.DO_NOTHING, **LOOSE)
    variant = models.CharField(max_length=32)
    opponents = models.CharField(max_length=8)


class ServerTotals(Totals):
    """`subject` is a seat, a bot's level, a way for a round to end… Shards keep games from queueing on one row."""

    pk = models.CompositePrimaryKey("variant", "subject", "shard")
    variant = models.CharField(max_length=32)
    subject = models.CharField(max_length=32)
    shard = models.SmallIntegerField()


class Activity(Tally):
    """What happened in one hour or one day (the `span`), in UTC."""

    pk = models.CompositePrimaryKey("span", "start", "variant", "shard")
    span = models.CharField(max_length=4)
    start = models.DateTimeField()
    variant = models.CharField(max_length=32)
    shard = models.SmallIntegerField()
    games = models.BigIntegerField()
    abandoned = models.BigIntegerField()
    rounds = models.BigIntegerField()
    moves = models.BigIntegerField()


class Rivalry(Tally):
    pk = models.CompositePrimaryKey("player", "variant", "opponent")
    player = models.ForeignKey(Player, models.DO_NOTHING, **LOOSE)
    variant = models.CharField(max_length=32)
    opponent = models.ForeignKey(Player, models.DO_NOTHING, **LOOSE)
    matches = models.BigIntegerField()
    ahead = models.BigIntegerField()
    behind = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["player", "variant", "-matches", "opponent"], name="rivalry_most")]


class Result(models.Model):
    """How one player did in one finished match. `rank` has those who forfeited last."""

    pk = models.CompositePrimaryKey("game", "seat")
    game = models.ForeignKey(Game, models.DO_NOTHING, **LOOSE)
    seat = models.SmallIntegerField()
    player = models.ForeignKey(Player, models.DO_NOTHING, **LOOSE)
    variant = models.CharField(max_length=32)
    opponents = models.CharField(max_length=8)
    public = models.BooleanField()
    rated = models.BooleanField()
    at = models.DateTimeField()
    rank = models.SmallIntegerField()
    score = models.IntegerField()
    draw = models.BooleanField(default=False)
    forfeited = models.BooleanField(default=False, db_default=False)

    class Meta:
        indexes = [models.Index(fields=["player", "variant", "opponents", "public", "-at"], name="result_newest")]

    def __str__(self) -> str:
        return f"{self.game_id} seat {self.seat}"


class Streaks(models.Model):
    """`runs` maps "variant opponents" to the current and the best run of wins, as of the result that ended `at`."""

    player = models.OneToOneField(Player, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="+")
    at = models.DateTimeField()
    runs = models.JSONField()

    def __str__(self) -> str:
        return self.player_id

from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.postgres.fields import ArrayField
from django.db import models, transaction
from django.db.models import Q
from django.db.models.functions import Collate
from django.utils import timezone

from okeyserver.http.scopes import Scope
from okeyserver.infra import locks
from okeyserver.sentences import Sentence
from players.ids import new_id
from players.lookalikes import looks_of
from players.names import MAX_NAME, Taken, clean_username, folded, full_name, username_key, validate_username
from players.oauth.models import Grant
from players.webhooks import models as webhook_models  # noqa: F401

# In this collation, one index serves both a search by prefix and its order.
SEARCH_KEY = Collate(folded("username"), "C")


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username_key=username_key(username or ""))

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        username = clean_username(username)
        player = Player(name=username, username=username, username_key=username_key(username), is_staff=True)
        player.set_password(password)
        with transaction.atomic():
            self.claim_username(player.id, username)
            player.save()
        return player

    def claim_username(self, player_id: str, username: str) -> None:
        """Call it first in the transaction that gives the player this username."""
        looks = looks_of(username)
        locks.lock(*(f"username {look}" for look in looks))
        if self.filter(username_key=username_key(username)).exists():
            raise Taken(Sentence("The username {username} is taken.", username=username))
        if UsernameLook.objects.filter(look__in=looks).exists():
            raise Taken(Sentence("The username {username} looks too much like one that is taken.", username=username))
        UsernameLook.objects.bulk_create(UsernameLook(player_id=player_id, look=look) for look in looks)


class Player(AbstractBaseUser):
    """A guest until they have a username. The row outlives the account, so that replays stay whole."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    username = models.CharField(max_length=32, unique=True, null=True, validators=[validate_username])  # noqa: DJ001
    username_key = models.TextField(unique=True, null=True, blank=True, editable=False)
    is_bot = models.BooleanField(default=False)
    is_staff = models.BooleanField(default=False)
    banned = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)
    muted = models.BooleanField(default=False, db_default=False)
    # A guest who logged in to this account. They count as deleted, but keep their name for as long as it does.
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, editable=False, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects: ClassVar[PlayerManager] = PlayerManager()
    USERNAME_FIELD = "username"

    class Meta:
        indexes = [models.Index(SEARCH_KEY, "id", condition=Q(username__isnull=False), name="player_search")]

    def __str__(self) -> str:
        return full_name(self.name, self.username)

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        return not (self.banned or self.deleted)

    @property
    def is_guest(self) -> bool:
        return self.username is None

    # Staff is one role, so Django's per-model permissions all have the same answer.
    def has_perm(self, permission: str, target: Any = None) -> bool:
        return self.is_active and self.is_staff

    def has_module_perms(self, app: str) -> bool:
        return self.has_perm(app)


class UsernameLook(models.Model):
    """One of `looks_of` a player's username. Accounts from before look-alikes were refused may share one."""

    pk = models.CompositePrimaryKey("look", "player")
    look = models.TextField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return self.look


class Recovery(models.Model):
    """The ways back into an account. They are kept apart from the player's row, which every request reads."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    code_digest = models.CharField(max_length=64, blank=True)
    code_made_at = models.DateTimeField(null=True)
    email = models.EmailField(blank=True)
    email_digest = models.CharField(max_length=64, blank=True, db_index=True)
    unconfirmed_email = models.EmailField(blank=True)

    def __str__(self) -> str:
        return self.player_id


class Letter(models.Model):
    """An e-mail that is yet to be sent. It holds only a hash of the address, which may be anybody's."""

    # Whose address it is to confirm. Null if it carries the links for a new password.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    email_digest = models.CharField(max_length=64)
    language = models.CharField(max_length=8)
    asked_at = models.DateTimeField(default=timezone.now)
    next_try_at = models.DateTimeField(default=timezone.now)
    # The mail server fell silent during the latest try.
    unanswered = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"letter {self.pk}"


class Token(models.Model):
    """One device's sign-in, a personal token, or an app's access token. Only the secret's hash is kept."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    device = models.CharField(max_length=64, blank=True)
    # Null for a sign-in, which has every scope.
    scopes = ArrayField(models.TextField(), null=True)
    # The personal token that made this one. A constraint of the migration's own deletes this with it.
    made_by = models.ForeignKey("self", models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    # Only an app's token has these two.
    grant = models.ForeignKey(Grant, models.CASCADE, null=True, related_name="tokens")
    expires_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.id

    def allows(self, scope: Scope) -> bool:
        return self.scopes is None or scope == "none" or scope in self.scopes


class Inbox(models.Model):
    """Numbers a player's notices. Its row lock makes them commit in order, so a reader never skips one."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    seq = models.BigIntegerField()

    def __str__(self) -> str:
        return self.player_id


class Notice(models.Model):
    """One event of an account's stream. `data` holds the fields that its `type` has."""

    pk = models.CompositePrimaryKey("player", "seq")
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, db_constraint=False, related_name="+")
    seq = models.BigIntegerField()
    at = models.DateTimeField(db_index=True)
    type = models.CharField(max_length=32)
    data = models.JSONField()

    def __str__(self) -> str:
        return f"{self.player_id} #{self.seq}"


class Tie(models.Model):
    """What one player has decided about another."""

    pk = models.CompositePrimaryKey("player", "other")
    player = models.ForeignKey(Player, models.CASCADE, db_index=False, related_name="+")
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.player_id} to {self.other_id}"


class FriendWish(Tie):
    """The player would be the other's friend. They are friends once the other has such a row too."""


class Block(Tie):
    """The player keeps the other away."""

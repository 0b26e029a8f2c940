from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from players.ids import new_id


class App(models.Model):
    """Somebody's client. It has no secret to sign in with, since a phone or a page could not keep one."""

    client_id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    owner = models.ForeignKey("players.Player", models.CASCADE, related_name="own_apps")
    name = models.TextField()
    redirect_uris = ArrayField(models.TextField())
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.client_id


class Grant(models.Model):
    """One consent of one player, from its code to its last refresh token. Only those secrets' hashes are kept."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    app = models.ForeignKey(App, models.CASCADE, related_name="grants")
    player = models.ForeignKey("players.Player", models.CASCADE, related_name="grants")
    scopes = ArrayField(models.TextField())
    code_digest = models.CharField(max_length=64, unique=True)
    code_challenge = models.CharField(max_length=43)
    redirect_uri = models.TextField()
    # Signs its refresh tokens, so that one which has been used is known however old it is, with no list of them.
    key = models.CharField(max_length=64)
    # Empty until the code has been exchanged.
    refresh_digest = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    used_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.id

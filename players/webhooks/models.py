from django.db import models

from players.oauth.models import App


class Webhook(models.Model):
    """Where an app takes notices, and how that has been going. Every app has one, whose `url` may be empty."""

    app = models.OneToOneField(App, models.CASCADE, primary_key=True)
    url = models.TextField(blank=True)
    secret = models.TextField()
    # It has a `url`, and has not been stopped.
    active = models.BooleanField(default=False)
    delivered_at = models.DateTimeField(null=True)
    # These three tell of the tries since the last that succeeded.
    failing_since = models.DateTimeField(null=True)
    failed_at = models.DateTimeField(null=True)
    failure = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.app_id


class Delivery(models.Model):
    """A notice that an app has yet to take. It is read as it is sent, so no name is kept here.

    There are no constraints, so that queueing waits for no lock. The sender drops a row that is no longer wanted.
    """

    webhook = models.ForeignKey(Webhook, models.CASCADE, db_index=False, db_constraint=False, related_name="deliveries")
    player = models.ForeignKey("players.Player", models.CASCADE, db_index=False, db_constraint=False, related_name="+")
    seq = models.BigIntegerField()
    # When it is next sent: at once, then after each failure, or when a sender's lease has run out.
    wake_at = models.DateTimeField()
    failures = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "webhook", "seq"], name="delivery_once")]
        indexes = [models.Index(fields=["webhook", "wake_at"], name="delivery_due")]

    def __str__(self) -> str:
        return self.message_id

    @property
    def message_id(self) -> str:
        """It names the app too, or a receiver that serves two apps would drop one's message as a repeat."""
        return f"msg_{self.webhook_id}_{self.player_id}_{self.seq}"

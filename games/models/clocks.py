from django.db import models


class Pulse(models.Model):
    """When any process of a role was last alive, and when the role last came back from an outage."""

    role = models.CharField(primary_key=True, max_length=16)
    at = models.DateTimeField()
    back_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.role

from datetime import datetime

from django.utils import timezone


def moment() -> datetime:
    """Now, to the millisecond: all that most clients' own types can hold."""
    now = timezone.now()
    return now.replace(microsecond=now.microsecond // 1000 * 1000)

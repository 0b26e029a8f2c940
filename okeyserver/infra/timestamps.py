from datetime import UTC, datetime


def moment() -> datetime:
    """Now, to the millisecond: all that most clients' own types can hold."""
    now = datetime.now(UTC)
    return now.replace(microsecond=now.microsecond // 1000 * 1000)

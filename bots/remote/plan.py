"""What the bot's author asks of a run."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from math import inf


@dataclass(frozen=True, slots=True)
class Plan:
    """`ticket` is the body of `POST /matchmaking`, or None for no queueing. With no `hosts`, anyone may invite."""

    bot: str
    variants: Collection[str]
    ticket: Mapping[str, object] | None = None
    hosts: Collection[str] = ()
    most_invited: int = 4
    most_queued: int = 1
    games: float = inf
    think_seconds: float = 20

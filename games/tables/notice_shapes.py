"""The notices about a player's tables, as the schema describes them."""

from datetime import datetime

from msgspec import field

from games.engine.events import GameReason
from players.api.shapes import PlayerName
from players.notice_shapes import NoticeShape


class _AboutGame(NoticeShape):
    game: str
    """The game's id."""
    seat: int | None
    """Your seat, or null for a creator who has none. In `declined`, it is the seat that is open again."""
    deadline: datetime | None
    """In `your_turn`, when the turn runs out, if it has a clock. Otherwise null."""


class InvitedNotice(_AboutGame, tag="invited"):
    """A seat is kept for you."""

    sender: PlayerName | None = field(name="from")
    """Who invited you."""


class DeclinedNotice(_AboutGame, tag="declined"):
    """Someone turned down a seat at your table."""

    player: PlayerName | None
    """Who did."""


class RemovedNotice(_AboutGame, tag="removed"):
    """You were kicked, or the seat that was kept for you has gone."""

    ban: bool
    """Whether you are barred from this table."""


class HostChangedNotice(_AboutGame, tag="host_changed"):
    """Your table has another host."""

    host: str | None
    """The new host's id, or null if nobody sits there."""


class MatchedNotice(_AboutGame, tag="matched"):
    """Matchmaking has seated you."""


class GameStartedNotice(_AboutGame, tag="game_started"):
    """A game of yours has started."""

    tournament: str | None = None
    """The id of the tournament that it is played in."""


class YourTurnNotice(_AboutGame, tag="your_turn"):
    """It is your turn. This comes again after a pause."""


class GameEndedNotice(_AboutGame, tag="game_ended"):
    """A game that you sat in, created or were invited to has ended."""

    reason: GameReason
    """Why it ended."""
    winners: tuple[int, ...]
    """The seats that won."""
    draw: bool
    """Whether every side shares first place."""

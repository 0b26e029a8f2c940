from games.models.clocks import Pulse
from games.models.events import EventRow
from games.models.games import Game, JoinCode, Membership, Seat, Secret
from games.models.matchmaking import Ticket
from games.models.notices import Inbox, Notice
from games.models.receipts import Receipt

__all__ = [
    "EventRow",
    "Game",
    "Inbox",
    "JoinCode",
    "Membership",
    "Notice",
    "Pulse",
    "Receipt",
    "Seat",
    "Secret",
    "Ticket",
]

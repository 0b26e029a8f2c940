from games.models.audit import StaffAction
from games.models.chat import Conversation, Message
from games.models.clocks import Failure, Outage, Pulse
from games.models.events import EventRow
from games.models.games import FormerSitter, Game, JoinCode, Membership, Seat, Secret, TableBan
from games.models.matchmaking import Ticket
from games.models.ratings import RatedSeat, Rating
from games.models.receipts import Receipt
from games.models.reports import Report
from games.models.stats import Activity, PlayerTotals, Result, Rivalry, ServerTotals, Streaks
from games.models.tournaments import Entrant, Tournament, TournamentTable

__all__ = [
    "Activity",
    "Conversation",
    "Entrant",
    "EventRow",
    "Failure",
    "FormerSitter",
    "Game",
    "JoinCode",
    "Membership",
    "Message",
    "Outage",
    "PlayerTotals",
    "Pulse",
    "RatedSeat",
    "Rating",
    "Receipt",
    "Report",
    "Result",
    "Rivalry",
    "Seat",
    "Secret",
    "ServerTotals",
    "StaffAction",
    "Streaks",
    "TableBan",
    "Ticket",
    "Tournament",
    "TournamentTable",
]

"""Decides which games the bot plays: it answers invitations, queues, and takes its games up. One thread runs it."""

import secrets
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass, field

from okeyclient import Client, Game, Problem
from okeyclient.shapes import GameView, Notice, PlayerName

from bots.arena.entrants import find_bot
from bots.remote import telling
from bots.remote.mirror import known_rules
from bots.remote.output import counted, log, name_of
from bots.remote.plan import Plan
from bots.remote.queueing import Queue
from bots.remote.seat import GaveUp, Seat
from bots.remote.thinking import Thinker
from bots.remote.trouble import Fatal, raise_if_fatal

IDLE_SECONDS = 15 * 60
# Declining spends the quota that joining and resuming need, so strangers get only a part of it.
DECLINES_AN_HOUR = 200
REMEMBERED_FAILURES = 100


@dataclass(slots=True)
class Table:
    """A game that holds one of the bot's places. It has a `seat` and an `outcome` once it has started."""

    game: Game
    since: float = field(default_factory=time.monotonic)
    seat: Seat | None = None
    outcome: Future[bool] = field(default_factory=Future)

    @property
    def idle(self) -> bool:
        since = self.seat.stirred_at if self.seat else self.since
        return _invited(self.game.view) and time.monotonic() - since > IDLE_SECONDS


class Lobby:
    """`start` runs a seat's play on a thread. After a passing Problem, `hear` and `tend` can be called again."""

    def __init__(self, client: Client, plan: Plan, thinker: Thinker, start: Callable[[Seat], Future[bool]]) -> None:
        self.played = 0
        self._client, self._plan, self._thinker, self._start = client, plan, thinker, start
        self._queue = Queue(client, plan.ticket or {})
        self._tables: dict[str, Table] = {}
        self._declined_at: deque[float] = deque(maxlen=DECLINES_AN_HOUR)
        self._ignoring = False
        self._failed: deque[object] = deque(maxlen=REMEMBERED_FAILURES)

    @property
    def done(self) -> bool:
        return self.played >= self._plan.games and not any(table.seat for table in self._tables.values())

    def hear(self, notice: Notice) -> None:
        if notice["type"] == "snapshot":
            for game in notice["games"]:
                self._take_up(game["id"])
            for game in reversed(notice["invitations"]):
                self._answer(game["id"])
        elif notice["type"] == "invited":
            self._answer(notice["game"])
        elif notice["type"] == "game_started":
            self._take_up(notice["game"])
            self._queue.hurry()
        elif notice["type"] == "removed":
            self._lose(notice["game"], "The host removed the bot from the table.")
        elif notice["type"] == "game_ended":
            self._lose(notice["game"], "The game was called off.")
            # An invitation to a rematch may follow at once, and must find the place free.
            if table := self._tables.get(notice["game"]):
                wait([table.outcome], timeout=2)

    def tend(self) -> None:
        for table in list(self._tables.values()):
            if table.outcome.done():
                self._close(table)
            elif table.idle and not table.seat:
                self._leave(table, f"it has not started in {IDLE_SECONDS // 60} minutes")
        queued = sum(_queued(table.game.view) for table in self._tables.values())
        room = self._plan.ticket and queued < self._plan.most_queued and self._games_wanted() > 0
        if (room or self._queue.holding) and (found := self._queue.tend() if room else self._queue.withdraw()):
            self._take_up(found)

    def part(self) -> None:
        """Leaves nobody waiting for the bot. A game with a clock keeps its seat, so that a restart loses no turn."""
        seats = [table.seat for table in self._tables.values() if table.seat and not table.outcome.done()]
        for seat in seats:
            seat.stop()
        if self._queue.holding:
            found = self._queue.withdraw()
            log.info("Left the queue%s.", f", too late for game {found}" if found else "")
        for table in list(self._tables.values()):
            if not table.seat:
                self._leave(table, "the bot is stopping")
        for seat in seats:
            if seat.game.view["turn_seconds"] is None:
                seat.leave()
            risk = " A long absence forfeits it." if seat.game.view["rated"] or seat.game.view["tournament"] else ""
            seat.say(f"The server plays the seat until the bot is started again.{risk}")

    def _games_wanted(self) -> float:
        return self._plan.games - self.played - len(self._tables)

    def _open(self, game_id: str) -> Game | None:
        """None if the game has ended or is closed to the bot, as it may be by the time that its notice is read."""
        try:
            game = self._client.open_game(game_id)
        except Problem as problem:
            if problem.code != "not_found":
                raise
            return None
        return None if game.over else game

    def _take_up(self, game_id: str) -> None:
        """For a game in which the bot may have a seat."""
        held = self._tables.get(game_id)
        if (held and held.seat) or not (game := self._open(game_id)) or not game.view["you"]:
            return
        table = self._tables[game_id] = Table(game)
        view, number = game.view, game.you["seat"]
        why = self._unplayable(view)
        crowded = _invited(view) and len(self._invited_tables()) > self._plan.most_invited
        # The bot has left such a game before, and strangers can make any number of them.
        if view["seats"][number]["away"] and (why or crowded):
            del self._tables[game_id]
        elif why:
            self._leave(table, why)
        elif view["status"] == "playing":
            bot = find_bot(self._plan.bot, known_rules(view["variant"], view["rules"]))
            table.seat = Seat(self._client, game, bot, self._thinker, self._plan.think_seconds)
            table.seat.say(f"Playing {telling.opening(view, number)}.")
            table.outcome = self._start(table.seat)

    def _answer(self, game_id: str) -> None:
        if game_id in self._tables or not (game := self._open(game_id)):
            return
        view = game.view
        if view["status"] == "waiting" and not view["you"]:
            host: PlayerName | None = self._client.get(f"/players/{view['host']}") if view["host"] else None
            invitation = f"an invitation to {view['variant']}{f' from {name_of(host)}' if host else ''}"
            if why := self._unplayable(view) or self._unwelcome(view["host"]) or self._join(game_id):
                self._decline(game_id, f"{invitation}: {why}")
                return
            log.info("Game %s: Accepted %s.", game_id, invitation)
        self._take_up(game_id)

    def _unplayable(self, view: GameView) -> str | None:
        if view["variant"] not in self._plan.variants:
            return f"the bot does not play {view['variant']}"
        return "the bot has failed at a table like this" if _kind(view) in self._failed else None

    def _unwelcome(self, host: str | None) -> str | None:
        """If only an idle table is in the way, this leaves it."""
        plan, tables = self._plan, self._invited_tables()
        if not plan.most_invited:
            return "the bot takes no invitations"
        if host is None or (plan.hosts and host not in plan.hosts):
            return "the bot takes none from this host"
        # A stranger's second table never gets the last place.
        again = not plan.hosts and any(table.game.view["host"] == host for table in tables)
        last_game = self._games_wanted() - self._queue.holding < 1
        if len(tables) + again >= plan.most_invited or last_game:
            idle = next((table for table in tables if table.idle), None)
            if idle is None:
                return "the bot has all its games" if last_game else f"the bot is at {counted(len(tables), 'table')}"
            self._leave(idle, f"nobody has played for {IDLE_SECONDS // 60} minutes, and its place is wanted")
        return None

    def _invited_tables(self) -> list[Table]:
        return [table for table in self._tables.values() if _invited(table.game.view)]

    def _join(self, game_id: str) -> str | None:
        return self._post(game_id, "join", {"entropy": secrets.token_hex(16)})

    def _decline(self, game_id: str, what: str) -> None:
        now, was_ignoring = time.monotonic(), self._ignoring
        self._ignoring = len(self._declined_at) == DECLINES_AN_HOUR and now - self._declined_at[0] < 3600
        if not self._ignoring:
            self._post(game_id, "leave")
            self._declined_at.append(now)
            log.info("Game %s: Declined %s.", game_id, what)
        elif not was_ignoring:
            log.warning("%d invitations were declined within an hour. More such get no answer.", DECLINES_AN_HOUR)

    def _post(self, game_id: str, action: str, body: object = None) -> str | None:
        """The reason, if it is refused."""
        try:
            self._client.call("POST", f"/games/{game_id}/{action}", body, repeatable=True)
        except Problem as problem:
            raise_if_fatal(problem)
            if problem.passing:
                raise
            return problem.detail.rstrip(".")
        return None

    def _leave(self, table: Table, why: str) -> None:
        if table.seat:
            table.seat.leave()
        else:
            self._post(table.game.id, "leave")
        del self._tables[table.game.id]
        log.info("Game %s: Left the table: %s.", table.game.id, why)

    def _lose(self, game_id: str, news: str) -> None:
        if game_id in self._tables and not self._tables[game_id].seat:
            del self._tables[game_id]
            log.info("Game %s: %s", game_id, news)

    def _close(self, table: Table) -> None:
        view, error = table.game.view, table.outcome.exception()
        if error is None:
            del self._tables[view["id"]]
            self.played += 1
            if view["rated"]:
                with suppress(Problem):
                    self._tell_rating(view)
            return
        if isinstance(error, Problem):
            raise_if_fatal(error)
        if isinstance(error, Fatal):
            raise error
        self._failed.append(_kind(view))
        self._leave(table, str(error) if isinstance(error, GaveUp | Problem) else f"it cannot be followed ({error!r})")
        if _queued(view) and self._plan.ticket:
            raise Fatal("The bot cannot play the games that it queues for.")

    def _tell_rating(self, view: GameView) -> None:
        for standing in self._client.get("/players/me/ratings", variant=view["variant"])["results"]:
            for each in standing["history"]:
                if each["game"] == view["id"]:
                    forfeit = ", as a forfeit" if each["forfeited"] else ""
                    log.info("Game %s: Rated %.0f (%+.0f%s).", view["id"], each["rating"], each["change"], forfeit)


def _queued(view: GameView) -> bool:
    return view["host"] is None and view["tournament"] is None and view["status"] != "waiting"


def _invited(view: GameView) -> bool:
    return view["tournament"] is None and not _queued(view)


def _kind(view: GameView) -> object:
    return view["rules"], view["turn_seconds"], view["stacked"]

"""What a game's log adds to the statistics. Live play and `rebuild` both count with this, and nothing else."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from itertools import dropwhile, permutations
from zlib import crc32

from games.engine.events import (
    SEATS,
    Entry,
    GameEnded,
    HandFinished,
    IndicatorShown,
    MoveEvent,
    RoundDealt,
    RoundEnded,
    TileDiscarded,
    TilesMelded,
)
from games.engine.sides import is_draw, side
from games.engine.tiles import FALSE_JOKER
from games.models import Activity, PlayerTotals, Result, Rivalry, ServerTotals
from games.models.stats import ALL
from games.results.forfeits import forfeited_seats, ranks_after
from games.results.stats.tallies import Tallies
from games.store.states import GameState

SHARDS = 8
PERSON = "person"


def counts(state: GameState) -> bool:
    game = state.game
    return not (game.stacked or game.imported or game.sealed) and state.match.round is not None


def start_of(span: str, at: datetime) -> datetime:
    hour = at.astimezone(UTC).replace(minute=0, second=0, microsecond=0)
    return hour if span == "hour" else hour.replace(hour=0)


class Count:
    """Adds one game that `counts` to `tallies`."""

    def __init__(self, state: GameState, tallies: Tallies) -> None:
        self.game, self.match, self.tallies = state.game, state.match, tallies
        self.players = {seat.number: seat.player_id for seat in state.seats if seat.player_id}
        self.shard = crc32(state.game.id.encode()) % SHARDS
        self.results: list[Result] = []

    def read(self, log: Sequence[Entry], after: int = 0) -> None:
        """Counts the rounds, and the game, that end later than the seq `after`. Their deals must be in `log`."""
        dealt = 0
        for place, entry in enumerate(log):
            if isinstance(entry.event, RoundDealt):
                dealt = place
            elif isinstance(entry.event, RoundEnded) and entry.seq > after:
                self._round(log[dealt : place + 1], entry.event)
            elif isinstance(entry.event, GameEnded):
                self._game(entry.at, entry.event)

    def _round(self, entries: Sequence[Entry], end: RoundEnded) -> None:
        by_seat = [Counter(rounds=1) for _ in SEATS]
        turns: Counter[int] = Counter()
        moves: Counter[datetime] = Counter()
        for entry in entries:
            if isinstance(entry.event, MoveEvent):
                moves[start_of("hour", entry.at)] += 1
                turns[entry.event.seat] += isinstance(entry.event, TileDiscarded | HandFinished)
                by_seat[entry.event.seat]["shows"] += isinstance(entry.event, IndicatorShown)
        for line in end.lines:
            by_seat[line.seat]["points"] += line.delta
        if end.winner is not None:
            by_seat[end.winner].update(_finish(entries), turns_to_finish=turns[end.winner])
            for seat in self._side(end.winner):
                by_seat[seat]["rounds_won"] = 1
        for seat in SEATS:
            self._seat(seat, by_seat[seat])
        deal = entries[0].event
        assert isinstance(deal, RoundDealt)
        self._server("dealer", by_seat[deal.dealer])
        self._server(f"round {end.reason}", {"rounds": 1})
        self._activity(entries[-1].at, {"rounds": 1})
        for hour, made in moves.items():
            self._activity(hour, {"moves": made})

    def _game(self, at: datetime, end: GameEnded) -> None:
        played_out = bool(end.winners)
        ending = {"matches" if played_out else "abandoned": 1}
        self._server("game", ending)
        self._activity(at, {"games" if played_out else "abandoned": 1})
        forfeited = forfeited_seats(self.game, self.match)
        ranks = ranks_after(end.ranks, forfeited, teams=self.match.rules.teams)
        for seat in SEATS:
            self._seat(seat, ending | {"wins": int(played_out and ranks[seat] == 1 and not is_draw(end.winners))})
        if played_out:
            self._rivalries([(seat in forfeited, ranks[seat]) for seat in SEATS])
            self.results = [self._result(seat, at, end, ranks[seat], seat in forfeited) for seat in self.players]

    def _rivalries(self, ranks: Sequence[tuple[bool, int]]) -> None:
        for seat, other in permutations(self.players, 2):
            if other not in self._side(seat):
                ahead, behind = ranks[seat] < ranks[other], ranks[seat] > ranks[other]
                for variant in (self.match.variant, ALL):
                    key = (self.players[seat], variant, self.players[other])
                    self.tallies.add(Rivalry, key, {"matches": 1, "ahead": int(ahead), "behind": int(behind)})

    def _result(self, seat: int, at: datetime, end: GameEnded, rank: int, forfeited: bool) -> Result:
        return Result(
            game_id=self.game.id,
            seat=seat,
            player_id=self.players[seat],
            variant=self.match.variant,
            opponents=self._opponents(seat),
            public=self.game.visibility == "public",
            rated=self.game.rated,
            at=at,
            rank=rank,
            score=end.scores[seat],
            draw=is_draw(end.winners),
            forfeited=forfeited,
        )

    def _seat(self, seat: int, counts: Mapping[str, int]) -> None:
        self._server(f"seat {seat}", counts)
        self._server(self.match.sitter(seat).bot or PERSON, counts)
        if seat in self.players:
            self.tallies.add(PlayerTotals, (self.players[seat], self.match.variant, self._opponents(seat)), counts)

    def _server(self, subject: str, counts: Mapping[str, int]) -> None:
        self.tallies.add(ServerTotals, (self.match.variant, subject, self.shard), counts)

    def _activity(self, at: datetime, counts: Mapping[str, int]) -> None:
        for span in ("hour", "day"):
            self.tallies.add(Activity, (span, start_of(span, at), self.match.variant, self.shard), counts)

    def _side(self, seat: int) -> tuple[int, ...]:
        return side(seat, self.match.rules.teams)

    def _opponents(self, seat: int) -> str:
        return "people" if self.players.keys() - self._side(seat) else "bots"


def _finish(entries: Sequence[Entry]) -> dict[str, int]:
    """How a won round was finished, read from its moves alone, so that a rule mended later recounts nothing."""
    deal, *events = (entry.event for entry in entries)
    assert isinstance(deal, RoundDealt)
    assert deal.carried is not None
    okeys = (deal.okey, FALSE_JOKER) if deal.carried.rules.get("false_jokers_wild") else (deal.okey,)
    moves = [event for event in events if isinstance(event, TileDiscarded | HandFinished | TilesMelded)]
    match moves:
        case [*_, HandFinished(kind=kind, tile=tile)]:
            elden = False
        case [*before, TileDiscarded(seat, tile)]:
            laid = list(dropwhile(lambda move: not isinstance(move, TilesMelded), before))
            own = [meld for move in laid if isinstance(move, TilesMelded) and move.seat == seat for meld in move.melds]
            kind = "pairs" if own and own[0].kind == "pair" else "sets"
            # Nobody threw a tile between the round's first opening and its finish.
            elden = not any(isinstance(move, TileDiscarded) for move in laid)
        case _:
            return {}
    return {f"{kind}_okey" if tile in okeys else kind: 1, "elden": int(elden)}

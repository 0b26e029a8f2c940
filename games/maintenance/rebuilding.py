"""Compares every projection with the log, and mends it, while play goes on.

The comparison reads one snapshot and takes no lock. A count is mended by adding what it lacked in that snapshot, which
stays right whatever games have added since. Everything else is written again under the lock that live play takes.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from copy import copy
from functools import partial
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

import msgspec
from django.db import connection, transaction
from django.db.models import Model

from games.engine.evolve import replay
from games.engine.options import VARIANTS
from games.models import Game, Membership, RatedSeat, Result, Streaks, TournamentTable
from games.results.ratings import ladder
from games.results.stats import streaks
from games.results.stats.counting import Count, counts
from games.results.stats.tallies import Tallies, correct_rows
from games.store import projections, states
from games.store.log import read
from games.store.log.codec import UnknownFormat
from games.store.states import GameState
from games.tournaments import standings
from okeyserver.infra import locks
from okeyserver.infra.database import query

Track: TypeAlias = Callable[[Sequence[str], str], Iterable[str]]

_CACHED = (*projections.SUMMARY, "deserted_at")
_BATCH = 500


class CannotRebuild(Exception):
    pass


class Drift(NamedTuple):
    """A projection that is not what the log gives."""

    what: str
    mend: Callable[[], None]


class _Projected(NamedTuple):
    state: GameState
    results: list[Result]
    rated: list[RatedSeat]


def rebuild(*, mend: bool, track: Track = lambda items, _: items) -> Iterator[str]:
    """Names each projection that differs, after mending it if asked to."""
    # Two rebuilds would each add what a count lacks.
    with locks.alone("rebuild") if mend else nullcontext(True) as alone:
        if not alone:
            raise CannotRebuild("Another rebuild is running.")
        # Streaks and ratings follow from each game's results, so those have to be right first.
        for find in (_from_logs, _from_results):
            with _snapshot():
                drifts = list(find(track))
            for drift in drifts:
                if mend:
                    with transaction.atomic():
                        drift.mend()
                yield drift.what
            if drifts and not mend:
                return


@contextmanager
def _snapshot() -> Iterator[None]:
    outermost = not connection.in_atomic_block
    with transaction.atomic():
        if outermost:
            query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


def _from_logs(track: Track) -> Iterator[Drift]:
    tallies = Tallies()
    for game_id in track(list(Game.objects.values_list("id", flat=True)), "Games"):
        game = Game.objects.get(pk=game_id)
        if wrong := list(_wrong_in(game, _project(copy(game), tallies))):
            yield Drift(f"game {game_id}: {', '.join(wrong)}", partial(_mend_game, game_id))
    tallies.subtract_stored()
    for table, rows in tallies.rows.items():
        pending = iter(rows.items())
        while batch := dict(islice(pending, _BATCH)):
            yield Drift(f"{table._meta.verbose_name}: {len(batch)} rows", partial(correct_rows, table, batch))


def _project(game: Game, tallies: Tallies) -> _Projected:
    try:
        entries = read.entries(game.id)
    except (UnknownFormat, msgspec.ValidationError) as error:
        raise CannotRebuild(f"An event of game {game.id} cannot be read: {error}") from None
    if not entries:
        raise CannotRebuild(f"Game {game.id} has no events.")
    state = GameState(game, states.seats_of(game.id), replay(entries))
    projections.summarise(game, state.match, entries)
    if not counts(state):
        return _Projected(state, [], [])
    count = Count(state, tallies)
    count.read(entries)
    return _Projected(state, count.results, ladder.rated_seats(state, entries[-1].at))


def _wrong_in(game: Game, right: _Projected) -> Iterator[str]:
    yield from (name for name in _CACHED if getattr(game, name) != getattr(right.state.game, name))
    # A lease or an outage moves these, so the log says only whether there is one.
    for name in ("due_at", "wake_at"):
        if (getattr(game, name) is None) != (getattr(right.state.game, name) is None):
            yield name
    if _values(Membership.objects.filter(game=game)) != _values(projections.memberships_of(right.state)):
        yield "memberships"
    if _values(Result.objects.filter(game=game)) != _values(right.results):
        yield "results"
    if _misplaced(game, right):
        yield "rated seats"
    if game.tournament_id and TournamentTable.objects.get(game=game).outcome != standings.projected_outcome(
        right.state
    ):
        yield "standings"


def _misplaced(game: Game, right: _Projected) -> bool:
    return _values(RatedSeat.objects.filter(game=game), ladder.FACTS) != _values(right.rated, ladder.FACTS)


def _values(rows: Iterable[Model], names: Sequence[str] = ()) -> set[tuple[Any, ...]]:
    return {
        tuple(getattr(row, name) for name in names or (field.attname for field in row._meta.concrete_fields))
        for row in rows
    }


def _mend_game(game_id: str) -> None:
    game = Game.objects.select_for_update(no_key=True).get(pk=game_id)
    right = _project(game, Tallies())
    projections.save_summary(game)
    projections.save_memberships(right.state)
    Result.objects.filter(game=game).delete()
    Result.objects.bulk_create(right.results)
    if _misplaced(game, right):
        ladder.lock_to_rerate(game.variant)
        RatedSeat.objects.filter(game=game).delete()
        RatedSeat.objects.bulk_create(right.rated)
    if game.tournament_id:
        standings.save_outcome(right.state)


def _from_results(track: Track) -> Iterator[Drift]:
    players = Result.objects.values_list("player", flat=True).union(Streaks.objects.values_list("player", flat=True))
    for player in track(list(players), "Streaks"):
        right, stored = streaks.from_results(player), Streaks.objects.filter(player=player).first()
        if (right and (right.at, right.runs)) != (stored and (stored.at, stored.runs)):
            yield Drift(f"player {player}: streaks", partial(streaks.recount, player))
    for variant in track(list(VARIANTS), "Ratings"):
        if ladder.differs(variant):
            yield Drift(f"ratings of {variant}", partial(_mend_ratings, variant))


def _mend_ratings(variant: str) -> None:
    ladder.lock_to_rerate(variant)
    ladder.rate_from(variant, None)

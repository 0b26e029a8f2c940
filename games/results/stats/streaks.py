"""Runs of matches won. They follow the order in which games ended, whatever order those commit in."""

from collections.abc import Iterable, Sequence
from itertools import product

from games.models import Result, Streaks
from games.models.stats import ALL
from okeyserver.infra import locks


def scope(variant: str, opponents: str) -> str:
    return f"{variant} {opponents}"


def record(results: Sequence[Result]) -> None:
    if not results:
        return
    players = [result.player_id for result in results]
    lock(players)
    Result.objects.bulk_create(results)
    known = Streaks.objects.in_bulk(players)
    updated = []
    for result in results:
        old = known.get(result.player_id)
        updated.append(_folded([result], old) if old and old.at < result.at else from_results(result.player_id))
    Streaks.objects.bulk_create(
        filter(None, updated), update_conflicts=True, update_fields=["at", "runs"], unique_fields=["player"]
    )


def lock(players: Iterable[str]) -> None:
    locks.lock(*(f"streaks {player}" for player in players))


def recount(*players: str) -> None:
    lock(players)
    Streaks.objects.filter(player__in=players).delete()
    Streaks.objects.bulk_create(filter(None, map(from_results, players)))


def from_results(player_id: str) -> Streaks | None:
    return _folded(Result.objects.filter(player=player_id).order_by("at", "game_id").iterator(), None)


def _folded(results: Iterable[Result], streaks: Streaks | None) -> Streaks | None:
    for result in results:
        streaks = streaks or Streaks(player_id=result.player_id, runs={})
        streaks.at = result.at
        for variant, opponents in product((result.variant, ALL), (result.opponents, ALL)):
            current, best = streaks.runs.get(scope(variant, opponents), (0, 0))
            current = current + 1 if result.rank == 1 and not result.draw else 0
            streaks.runs[scope(variant, opponents)] = [current, max(current, best)]
    return streaks

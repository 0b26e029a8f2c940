"""Holds the games that people have left to the limit on games with no person.

Nobody can be refused going away, least of all by missing their turns. So the games that were left longest end early.
"""

from functools import partial

from django.conf import settings
from django.db import transaction

from games.store.changes import Change, changing
from games.tables import allowances
from okeyserver.infra import outbox

JOB = "game_deserted"


def watch(change: Change) -> None:
    """For a change in which someone went away, or a pause ended."""
    if settings.OKEY_RATE_LIMITS and _left_to_bots(change):
        transaction.on_commit(partial(outbox.try_now, outbox.add(JOB, {"people": _people(change)}, leased=True)))


def end_surplus(people: list[str]) -> None:
    """A game goes on while any of its people has room for it, so that nobody loses theirs to another's limit."""
    for player_id in people:
        for game_id in _surplus(player_id):
            with transaction.atomic(), changing(game_id) as change:
                if _left_to_bots(change) and all(game_id in _surplus(person) for person in _people(change)):
                    change.abandon("abandoned")


def _surplus(player_id: str) -> list[str]:
    games = list(allowances.with_no_person(player_id).order_by("game__deserted_at").values_list("game", flat=True))
    return games[: max(len(games) - allowances.MAX_ONLY_BOTS, 0)]


def _people(change: Change) -> list[str]:
    return [seat.player_id for seat in change.seats if seat.player_id]


def _left_to_bots(change: Change) -> bool:
    game, match = change.game, change.match
    return game.deserted_at is not None and not (game.competitive or match.pause or match.over)

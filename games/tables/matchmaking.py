"""Seats players who ask for a game."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import combinations, islice
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.engine.match import STAND_IN
from games.engine.option import OptionValues
from games.engine.options import resolve
from games.models import Game, Ticket
from games.results.ratings import current_rating
from games.store import states
from games.tables import allowances, setup, welcome
from games.tables.setup import Place
from games.timing import pulses
from okeyserver.http.problems import Problem
from okeyserver.infra import locks
from okeyserver.sentences import Sentence
from players.models import Player, Token
from players.social import blocks
from players.social.blocks import Blocks

TICKET_LIFE = timedelta(hours=1)
# A ticket may wait its whole life for bots, so one that accepts them is kept a little longer, to be seated.
LAST_CALL = timedelta(minutes=1)
# The ratings at a rated table may be this far apart, and further for each second that its oldest ticket has waited.
RATING_SPREAD = 300
RATING_SPREAD_GROWTH = 20
# A ticket's table is sought among this many others, so that a crowd who block each other cannot make that slow.
CANDIDATES = 12


class Wish(NamedTuple):
    variant: str
    rules: OptionValues
    rated: bool
    bots_after_seconds: float | None


def ask(player: Player, wish: Wish, lapse_seconds: float | None) -> tuple[Ticket, bool]:
    """The player's one ticket, and whether it is new. Call this inside a transaction.

    The same wishes keep the ticket, even once it has a game: a repeat that races the match must not seat them twice.
    """
    if wish.rated and player.is_guest:
        raise Problem("forbidden", Sentence("Rated games are for registered players."))
    allowances.lock_player(player)
    ticket, asked = _lock_ticket(player), wish._asdict()
    if ticket and asked.items() <= vars(ticket).items() and (ticket.game_id is None or _playing(ticket, player)):
        _renew(ticket, lapse_seconds)
        return ticket, False
    allowances.need_room(player)
    rating = current_rating(player.id, wish.variant)
    _renew(Ticket(player=player, rating=rating, created_at=timezone.now(), **asked), lapse_seconds)
    _seat_one_table(wish.variant)
    return Ticket.objects.get(player=player), True


@transaction.atomic
def look(player: Player) -> Ticket | None:
    """The player's ticket. Asking for it shows that they are still there."""
    ticket = Ticket.objects.filter(player=player).first()
    # Matching passes a locked ticket over, so one that cannot lapse is not locked.
    if ticket and ticket.lapse_seconds and (ticket := _lock_ticket(player)) and ticket.game_id is None:
        _renew(ticket, ticket.lapse_seconds)
    return ticket


def waiting() -> QuerySet[Ticket]:
    return Ticket.objects.filter(game=None).exclude(lapses_at__lt=timezone.now())


def withdraw(player: Player) -> Ticket | None:
    """The ticket, if it was too late: its player has a seat, and needs to know."""
    with transaction.atomic():
        ticket = Ticket.objects.select_for_update().filter(player=player).first()
        Ticket.objects.filter(player=player).delete()
    return ticket if ticket and ticket.game_id and _playing(ticket, player) else None


def seat_waiting() -> None:
    """For the tickets that time alone makes ready: bots come in, and ratings may lie further apart."""
    unseated, now = Ticket.objects.filter(game=None), timezone.now()
    variants = list(unseated.values_list("variant", flat=True).distinct())
    if variants:
        # The machine's clock was set back.
        unseated.filter(created_at__gt=now + pulses.LONGEST_GAP).update(created_at=now)
        unseated.filter(lapses_at__lt=now).delete()
        old = unseated.filter(created_at__lt=now - TICKET_LIFE)
        old.filter(Q(bots_after_seconds=None) | Q(created_at__lt=now - TICKET_LIFE - LAST_CALL)).delete()
    for variant in variants:
        while _seat_one_table(variant):
            pass


def _lock_ticket(player: Player) -> Ticket | None:
    """None if it has lapsed. That is judged under its lock, so a match that is being made from it is not missed."""
    ticket = Ticket.objects.select_for_update().filter(player=player).first()
    lapsed = ticket and ticket.game_id is None and ticket.lapses_at and ticket.lapses_at < timezone.now()
    return None if lapsed else ticket


def _renew(ticket: Ticket, lapse_seconds: float | None) -> None:
    ticket.lapse_seconds = lapse_seconds
    ticket.lapses_at = timezone.now() + timedelta(seconds=lapse_seconds) if lapse_seconds else None
    ticket.save()


def _playing(ticket: Ticket, player: Player) -> bool:
    assert ticket.game_id is not None
    state = states.load(ticket.game_id)
    return not state.match.over and state.seat_of(player) in state.match.present


@transaction.atomic
def _seat_one_table(variant: str) -> bool:
    """Never two in one transaction: each locks its players' inboxes, which must be taken in order."""
    # One matcher a variant at a time: two could each lock half of four tickets, and neither seat them.
    locks.lock(f"matchmaking {variant}")
    signed_in = Exists(Token.objects.filter(player=OuterRef("player")))
    present = waiting().filter(signed_in, variant=variant, player__banned=False, player__deleted=False)
    # A locked ticket is being changed by a request that may itself be waiting to match.
    tickets = present.select_related("player").order_by("created_at").select_for_update(of=["self"], skip_locked=True)
    # Read under the tickets' locks, for which a new block waits.
    known = blocks.among([ticket.player_id for ticket in tickets])
    table = next(_tables(list(tickets), known, timezone.now()), None)
    if table:
        _start(table)
    return table is not None


def _tables(tickets: Sequence[Ticket], known: Blocks, now: datetime) -> Iterator[list[Ticket]]:
    """Bot accounts and people never meet here, nor do rated and unrated tickets, or those with different rules."""
    pools: defaultdict[object, list[Ticket]] = defaultdict(list)
    for ticket in tickets:
        pools[ticket.player.is_bot, ticket.rated, frozenset(ticket.rules.items())].append(ticket)
    for pool in pools.values():
        if pool[0].rated:
            yield from _close_ratings(pool, known, now)
        else:
            yield from _fours(pool, known)
        willing = [ticket for ticket in pool if ticket.bots_after_seconds is not None]
        for ticket in willing:
            if _waited(ticket, now) >= (ticket.bots_after_seconds or 0):
                for size in (3, 2, 1):
                    yield from _company(ticket, (other for other in willing if other is not ticket), size, known)


def _fours(pool: Sequence[Ticket], known: Blocks) -> Iterator[list[Ticket]]:
    """For each ticket, the nearest three after it with whom it can make a table."""
    for start, ticket in enumerate(pool):
        yield from _company(ticket, (pool[place] for place in range(start + 1, len(pool))), 4, known)


def _company(ticket: Ticket, others: Iterable[Ticket], size: int, known: Blocks) -> Iterator[list[Ticket]]:
    """The first group of this size, if there is one, in which every two may sit together."""

    def agree(pair: Sequence[Ticket]) -> bool:
        return welcome.objector(known, pair[0].player_id, pair[1].player_id) is None

    candidates = islice((other for other in others if agree((ticket, other))), CANDIDATES)
    groups = ([ticket, *rest] for rest in combinations(candidates, size - 1) if all(map(agree, combinations(rest, 2))))
    return islice(groups, 1)


def _close_ratings(pool: Sequence[Ticket], known: Blocks, now: datetime) -> Iterator[list[Ticket]]:
    ranked = sorted(pool, key=lambda ticket: ticket.rating)
    for four in sorted(_fours(ranked, known), key=lambda four: four[3].rating - four[0].rating):
        waited = max(_waited(ticket, now) for ticket in four)
        if four[3].rating - four[0].rating <= RATING_SPREAD + RATING_SPREAD_GROWTH * waited:
            yield four


def _waited(ticket: Ticket, now: datetime) -> float:
    return (now - ticket.created_at).total_seconds()


def _start(tickets: list[Ticket]) -> None:
    places = [Place(ticket.player) for ticket in tickets] + [Place(bot=STAND_IN)] * (4 - len(tickets))
    random.SystemRandom().shuffle(places)
    variant, rated = tickets[0].variant, tickets[0].rated and len(tickets) == 4
    game = Game(variant=variant, rated=rated, visibility="public", first_dealer=setup.random_dealer())
    setup.create(game, resolve(variant, tickets[0].rules), places, matched=True)
    Ticket.objects.filter(pk__in=[ticket.pk for ticket in tickets]).update(game=game)

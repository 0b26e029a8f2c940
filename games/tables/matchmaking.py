"""Seats players who ask for a game."""

import random
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import groupby

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.engine.match import STAND_IN
from games.engine.options import VARIANTS
from games.models import Game, Ticket
from games.results.ratings import current_rating
from games.store import states
from games.tables import allowances, setup
from games.tables.setup import Place
from games.timing import pulses
from okeyserver.http.problems import Problem
from okeyserver.infra import locks
from okeyserver.sentences import Sentence
from players.models import Player

TICKET_LIFE = timedelta(hours=1)
# A ticket may wait its whole life for bots, so one that accepts them is kept a little longer, to be seated.
LAST_CALL = timedelta(minutes=1)
# The ratings at a rated table may be this far apart, and further for each second that its oldest ticket has waited.
RATING_SPREAD = 300
RATING_SPREAD_GROWTH = 20


def ask(player: Player, variant: str, rated: bool, bots_after_seconds: float | None) -> tuple[Ticket, bool]:
    """The player's one ticket, and whether it is new. Call this inside a transaction.

    The same wishes keep the ticket, even once it has a game: a repeat that races the match must not seat them twice.
    """
    if rated and (player.is_guest or player.is_bot):
        raise Problem("forbidden", Sentence("Rated games are for registered people."))
    wish = {"variant": variant, "rated": rated, "bots_after_seconds": bots_after_seconds}
    allowances.lock_player(player)
    ticket = Ticket.objects.select_for_update().filter(player=player).first()
    if ticket and wish.items() <= vars(ticket).items() and (ticket.game_id is None or _playing(ticket, player)):
        return ticket, False
    allowances.need_room(player)
    Ticket(player=player, rating=current_rating(player.id, variant), created_at=timezone.now(), **wish).save()
    _seat_one_table(variant)
    return Ticket.objects.get(player=player), True


def withdraw(player: Player) -> Ticket | None:
    """The ticket, if it was too late: its player has a seat, and needs to know."""
    with transaction.atomic():
        ticket = Ticket.objects.select_for_update().filter(player=player).first()
        Ticket.objects.filter(player=player).delete()
    return ticket if ticket and ticket.game_id and _playing(ticket, player) else None


def seat_waiting() -> None:
    """For the tickets that time alone makes ready: bots come in, and ratings may lie further apart."""
    waiting, now = Ticket.objects.filter(game=None), timezone.now()
    variants = list(waiting.values_list("variant", flat=True).distinct())
    if variants:
        # The machine's clock was set back.
        waiting.filter(created_at__gt=now + pulses.LONGEST_GAP).update(created_at=now)
        old = waiting.filter(created_at__lt=now - TICKET_LIFE)
        old.filter(Q(bots_after_seconds=None) | Q(created_at__lt=now - TICKET_LIFE - LAST_CALL)).delete()
    for variant in variants:
        while _seat_one_table(variant):
            pass


def _playing(ticket: Ticket, player: Player) -> bool:
    assert ticket.game_id is not None
    state = states.load(ticket.game_id)
    return not state.match.over and not state.match.sitter(state.need_seat(player)).away


@transaction.atomic
def _seat_one_table(variant: str) -> bool:
    """Never two in one transaction: each locks its players' inboxes, which must be taken in order."""
    # One matcher a variant at a time: two could each lock half of four tickets, and neither seat them.
    locks.lock(f"matchmaking {variant}")
    present = Ticket.objects.filter(player__banned=False, player__deleted=False)
    waiting = present.filter(variant=variant, game=None).select_related("player")
    # A locked ticket is being changed by a request that may itself be waiting to match.
    tickets = waiting.order_by("player__is_bot", "rated", "created_at").select_for_update(of=["self"], skip_locked=True)
    table = next(_tables(list(tickets), timezone.now()), None)
    if table:
        _start(table)
    return table is not None


def _tables(tickets: Sequence[Ticket], now: datetime) -> Iterator[list[Ticket]]:
    """Bot accounts and people never meet here, nor do rated and unrated tickets."""
    for (_, rated), same in groupby(tickets, lambda ticket: (ticket.player.is_bot, ticket.rated)):
        pool = list(same)
        if rated:
            yield from _close_ratings(pool, now)
        elif len(pool) >= 4:
            yield pool[:4]
        willing = [ticket for ticket in pool if ticket.bots_after_seconds is not None]
        for ticket in willing:
            if _waited(ticket, now) >= (ticket.bots_after_seconds or 0):
                yield [ticket, *(other for other in willing if other is not ticket)][:3]


def _close_ratings(pool: Sequence[Ticket], now: datetime) -> Iterator[list[Ticket]]:
    ranked = sorted(pool, key=lambda ticket: ticket.rating)
    fours = [ranked[start : start + 4] for start in range(len(ranked) - 3)]
    for four in sorted(fours, key=lambda four: four[3].rating - four[0].rating):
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
    setup.create(game, VARIANTS[variant].rules, places, matched=True)
    Ticket.objects.filter(pk__in=[ticket.pk for ticket in tickets]).update(game=game)

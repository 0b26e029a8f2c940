"""Made-up games for `demo`: really played and judged, with bots moving for the players, and dated in the past."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from django.db import transaction

from bots.brain import choose
from games.engine.events import Level
from games.engine.match import STAND_IN
from games.engine.options import Rules, options_of, resolve
from games.engine.shuffle import SeededDecks
from games.engine.sights import sight_of
from games.engine.table import Table
from games.models import Game, Seat, Secret, Tournament
from games.store import changes
from games.tables.codes import claim_code
from games.tables.setup import DEFAULT_TURN_SECONDS
from games.tournaments import entries, organising, stages
from players.models import Player

SECONDS_A_MOVE = (0.7, 4.0)


class Guest(NamedTuple):
    """Who sits in a seat (None for one of the server's bots), and how well they play."""

    player: Player | None
    level: Level


def play(game: Game, rules: Rules, guests: Sequence[Guest], start: datetime, rng: Random) -> Table:
    """Stores a whole match that began at `start`. `game` is unsaved, and holds the settings."""
    deck_source = SeededDecks(rng.randbytes(32).hex())
    game.code, game.watch_code = claim_code(game.id), claim_code(game.id)
    game.first_dealer = rng.randrange(4)
    game.turn_seconds = DEFAULT_TURN_SECONDS if sum(bool(guest.player) for guest in guests) > 1 else None
    seats = [
        Seat(game=game, number=number, player=player, bot="" if player else level)
        for number, (player, level) in enumerate(guests)
    ]
    with changes.creating(game, seats) as change:
        game.created_at = change.now = start.replace(microsecond=0)
        game.save(update_fields=["created_at"])
        Secret.objects.create(game=game, seed=deck_source.secret)
        change.create(game.variant, rules, deck_source.commitment)
        for number, (player, level) in enumerate(guests):
            change.sit(number, None if player else level)
        change.start("", game.first_dealer, game.turn_seconds, game.break_seconds)
        while not change.match.over:
            _step(change, guests, rng)
    return change


def play_tournament(guests: Sequence[Guest], rng: Random) -> Tournament:
    """A short duplicate tournament, run from its start to its end as any other is."""
    levels = {player.id: level for player, level in guests if player}
    organiser, *_ = players = [player for player, _ in guests if player]
    chosen = {"name": "Demo club night", "system": "swiss", "stages": 3, "duplicate": True, "visibility": "public"}
    chosen |= {"variant": "classic", "rules": options_of(resolve("classic", {"max_rounds": 2})), "auto_advance": True}
    pace = {"turn_seconds": DEFAULT_TURN_SECONDS, "bot_delay_ms": 700, "break_seconds": 0}
    tournament = organising.create(organiser, chosen | pace)
    for player in players:
        entries.join(tournament.id, player, None, None)
    organising.start(tournament.id, organiser, None)
    for stage in range(1, tournament.stages + 1):
        stages.proceed(tournament.id)
        for game_id in tournament.tables.filter(stage=stage).values_list("game", flat=True):
            with transaction.atomic(), changes.changing(game_id) as change:
                _play_out(change, [levels.get(seat.player_id or "", STAND_IN) for seat in change.seats], rng)
    stages.proceed(tournament.id)
    return tournament


def _play_out(table: Table, levels: Sequence[Level], rng: Random) -> None:
    while not table.match.over:
        if (seat := table.match.turn.seat) is None:
            table.deal()
        else:
            table.play(seat, choose(sight_of(table.match, seat), levels[seat], rng).move)


def _step(table: Table, guests: Sequence[Guest], rng: Random) -> None:
    seat = table.match.turn.seat
    if seat is None:
        table.now += timedelta(seconds=table.match.break_seconds)
        table.deal()
    else:
        table.now += timedelta(milliseconds=int(1000 * rng.uniform(*SECONDS_A_MOVE)))
        table.play(seat, choose(sight_of(table.match, seat), guests[seat].level, rng).move)

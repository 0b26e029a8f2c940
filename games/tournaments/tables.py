"""The games of a tournament's tables. Each function locks one game, and its caller holds the tournament's lock."""

from games.engine.match import STAND_IN
from games.engine.options import recorded_rules
from games.models import Game, Secret, Tournament, TournamentTable
from games.results import recording
from games.store.changes import changing
from games.tables import setup
from games.tables.setup import Place
from games.tournaments import standings


def new_game(tournament: Tournament) -> Game:
    """Unsaved. It has no creator, since a creator would be let into a sealed game. Seat 0 deals, and seats rotate."""
    return Game(
        tournament=tournament,
        sealed=tournament.duplicate,
        # Whatever lists public games then leaves a sealed one out, without knowing of seals.
        visibility="private" if tournament.duplicate else tournament.visibility,
        variant=tournament.variant,
        turn_seconds=tournament.turn_seconds,
        turn_seconds_chosen=True,
        hints_chosen=True,
        chat="phrases",
        bot_delay_ms=tournament.bot_delay_ms,
        break_seconds=tournament.break_seconds,
    )


def open_game(tournament: Tournament, table: TournamentTable) -> None:
    entrants = tournament.entrants.select_related("player").in_bulk(list(filter(None, table.entrants)))
    places = [Place(entrants[each].player) if each else Place(bot=STAND_IN) for each in table.entrants]
    rules = recorded_rules(tournament.variant, tournament.rules)
    table.game = setup.create(new_game(tournament), rules, places, seed=_shared_seed(tournament, table)).game
    table.save(update_fields=["game"])
    # They may have left since the stage was seated.
    if gone := [seat for seat, each in enumerate(table.entrants) if each and entrants[each].state != "entered"]:
        with changing(table.game.id) as change:
            for seat in gone:
                change.set_away(seat, True)


def cut_short(table: TournamentTable) -> None:
    assert table.game_id is not None
    with changing(table.game_id) as change:
        if change.match.over:
            standings.save_outcome(change.state)
        else:
            change.abandon("abandoned")


def unseal(tournament: Tournament, table: TournamentTable) -> None:
    """Statistics would have told how its hands were finished, so they count it only now."""
    assert table.game_id is not None
    with changing(table.game_id) as change:
        change.game.sealed, change.game.visibility = False, tournament.visibility
        change.game.save(update_fields=["sealed", "visibility"])
        recording.record_whole(change.state)


def _shared_seed(tournament: Tournament, table: TournamentTable) -> str | None:
    """The stage's first game draws the seed, so it is kept nowhere but with the games' other secrets."""
    if not tournament.duplicate or table.number == 1:
        return None
    first = tournament.tables.get(stage=table.stage, number=1)
    return Secret.objects.get(pk=first.game_id).seed

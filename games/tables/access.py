"""Who may see a game. Every route that names a game asks `need_access`."""

from django.db.models import Exists, OuterRef, Q

from games.models import Entrant, Game, Seat, Tournament
from games.store.states import GameState, load, no_such_game
from games.tables.codes import plain_code
from players.models import Player


def readable(game_id: str, player: Player | None, code: str | None) -> GameState:
    state = load(game_id)
    need_access(state, player, code)
    return state


def need_access(state: GameState, player: Player | None, code: str | None) -> None:
    """To an outsider, a private game does not exist."""
    if not _may_see(state, player, code):
        raise no_such_game()


def unsealed_for(player: Player) -> Q:
    """The games that are not sealed from this player. Staff see private games, so their lists need this filter.

    Another table's throws give a sealed game's hands away. Only its own seats see it, and staff who are not entrants.
    """
    allowed = Q(sealed=False) | Q(Exists(Seat.objects.filter(game=OuterRef("pk"), player=player)))
    if not player.is_staff:
        return allowed
    return allowed | ~Q(Exists(Entrant.objects.filter(tournament=OuterRef("tournament"), player=player)))


def follows(tournament_id: str, player: Player | None, code: str | None) -> bool:
    """Whether they hold a tournament's code, organise it, have entered it, or are asked to as a partner."""
    known = Q(code=plain_code(code))
    if player:
        entries = Entrant.objects.filter(Q(player=player) | Q(asked=player, unheard=False), tournament=tournament_id)
        known |= Q(organiser=player) | Q(Exists(entries))
    return Tournament.objects.filter(known, pk=tournament_id).exists()


def _may_see(state: GameState, player: Player | None, code: str | None) -> bool:
    game = state.game
    if state.seat_of(player) is not None:
        return True
    if game.sealed:
        return player is not None and Game.objects.filter(unsealed_for(player), pk=game.id).exists()
    if game.visibility == "public" or is_insider(state, player) or is_invited(state, player):
        return True
    if plain_code(code) in (game.code, game.watch_code) or (player and player.is_staff):
        return True
    return game.tournament_id is not None and follows(game.tournament_id, player, code)


def is_insider(state: GameState, player: Player | None) -> bool:
    """The table's players and its creator, who are given its codes."""
    return player is not None and (player.id == state.game.creator_id or state.seat_of(player) is not None)


def is_invited(state: GameState, player: Player | None) -> bool:
    return player is not None and any(seat.invited_id == player.id for seat in state.seats)

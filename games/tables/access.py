"""Who may see a game."""

from games.store.states import GameState, load, no_such_game
from games.tables.codes import plain_code
from players.models import Player


def readable(game_id: str, player: Player | None, code: str | None) -> GameState:
    state = load(game_id)
    need_access(state, player, code)
    return state


def need_access(state: GameState, player: Player | None, code: str | None) -> None:
    """To an outsider, a private game does not exist."""
    game = state.game
    if game.visibility == "public" or is_insider(state, player) or is_invited(state, player):
        return
    if plain_code(code) not in (game.code, game.watch_code) and not (player and player.is_staff):
        raise no_such_game()


def is_insider(state: GameState, player: Player | None) -> bool:
    """The table's players and its creator, who are given its codes."""
    return player is not None and (player.id == state.game.creator_id or state.seat_of(player) is not None)


def is_invited(state: GameState, player: Player | None) -> bool:
    return player is not None and any(seat.invited_id == player.id for seat in state.seats)

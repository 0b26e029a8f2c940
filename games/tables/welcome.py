"""Who may sit at a table. Joining, inviting, merging and the view all ask `objection`, and nothing else."""

from games.models import TableBan
from games.store.states import GameState
from games.tables import access
from games.tables.codes import plain_code
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.models import Player


def objection(state: GameState, player: Player | None, code: str | None) -> Sentence | None:
    """Why this player, who holds this code, is not welcome. With no player, it answers for a newcomer."""
    game = state.game
    if player and TableBan.objects.filter(game=game, player=player).exists():
        return Sentence("{name} is banned from this table.", name=player.name, why="banned")
    known = access.is_insider(state, player) or access.is_invited(state, player)
    if not (game.visibility == "public" or known or plain_code(code) == game.code):
        return Sentence("Sitting at a private table takes its join code; a watch code only shows it.", why="code")
    return None


def need_welcome(state: GameState, player: Player, code: str | None) -> None:
    if why := objection(state, player, code):
        raise Problem("forbidden", why)


def may_join(state: GameState, player: Player | None, code: str | None) -> bool:
    return state.match.status == "waiting" and objection(state, player, code) is None

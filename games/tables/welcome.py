"""Who may sit at a table, and with whom.

Joining, merging and the view ask `objection`. That, invitations, rematches and matchmaking all ask `objector`.
"""

from games.models import TableBan
from games.store.states import GameState
from games.tables import access
from games.tables.codes import plain_code
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players.models import Player
from players.social import blocks
from players.social.blocks import Blocks


def objector(known: Blocks, one_id: str, other_id: str) -> str | None:
    """Which of two players will not sit with the other, or None if they may sit together.

    If both object it is the first, so name the one who asks first: they may be told of their own block, and no other.
    """
    return one_id if (one_id, other_id) in known else other_id if (other_id, one_id) in known else None


def objection(state: GameState, player: Player | None, code: str | None) -> Sentence | None:
    """Why this player, who holds this code, is not welcome. With no player, it answers for a newcomer."""
    game, host_id = state.game, state.game.host_id
    if player:
        newcomer = host_id and state.seat_of(player) is None
        who = objector(blocks.among({player.id, host_id}), player.id, host_id) if host_id and newcomer else None
        if who == player.id:
            return Sentence("You have blocked this table's host. Unblock them first.", why="blocked")
        if who or TableBan.objects.filter(game=game, player=player).exists():
            return _banned(player)
    known = access.is_insider(state, player) or access.is_invited(state, player)
    if not (game.visibility == "public" or known or plain_code(code) == game.code):
        return Sentence("Sitting at a private table takes its join code; a watch code only shows it.", why="code")
    return None


def need_welcome(state: GameState, player: Player, code: str | None) -> None:
    if why := objection(state, player, code):
        raise Problem("forbidden", why)


def may_join(state: GameState, player: Player | None, code: str | None) -> bool:
    return state.match.status == "waiting" and objection(state, player, code) is None


def hears_invitation(state: GameState, invited: Player, sender: Player) -> bool:
    """Refuses an invitation that the table cannot make. False if the invited player has blocked its sender or host."""
    hosts = [sender.id, state.game.host_id or sender.id]
    known = blocks.among({invited.id, *hosts})
    objectors = {objector(known, host_id, invited.id) for host_id in hosts} - {None}
    if sender.id in objectors:
        raise Problem("forbidden", blocks.your_own_block(invited))
    if objectors - {invited.id} or TableBan.objects.filter(game=state.game, player=invited).exists():
        raise Problem("forbidden", _banned(invited))
    return not objectors


def _banned(player: Player) -> Sentence:
    """A host's block reads the same, so that it cannot be told from a ban."""
    return Sentence("{name} is banned from this table.", name=player.name, why="banned")

"""The refusals that are about accounts."""

from okeyserver.http.problems import Problem, declare
from okeyserver.sentences import Sentence
from players.models import Player

BANNED = declare(403, "banned", on_any_route=True)
USERNAME_TAKEN = declare(409, "username_taken")


def need_active(player: Player) -> None:
    if player.deleted:
        raise Problem("unauthenticated", Sentence("This account has been deleted."))
    if player.banned:
        raise Problem("banned", Sentence("This account is banned."))

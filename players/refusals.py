"""The refusals that are about accounts."""

from django.conf import settings

from okeyserver.http.problems import Problem, declare
from okeyserver.sentences import Sentence
from players.models import Player

BANNED = declare(403, "banned", on_any_route=True)
USERNAME_TAKEN = declare(409, "username_taken")
REGISTRATION_CLOSED = declare(403, "registration_closed")


def need_open_registration() -> None:
    if settings.OKEY_REGISTRATION == "closed":
        detail = Sentence("This server takes no new players. Sign in, or ask its operator for an account.")
        raise Problem("registration_closed", detail)


def need_active(player: Player) -> None:
    if player.deleted:
        raise Problem("unauthenticated", Sentence("This account has been deleted."))
    if player.banned:
        raise Problem("banned", Sentence("This account is banned."))

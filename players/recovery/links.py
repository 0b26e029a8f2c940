"""The tokens in e-mailed links. They are signed and not stored, and end when the password or the address changes."""

from typing import Any, Literal

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator

from okeyserver.http.problems import Problem, invalid
from okeyserver.sentences import Sentence
from players.models import Player, Recovery

# Each is also the name of the lobby's section that the link opens.
Purpose = Literal["confirm", "reset"]


class _Signer(PasswordResetTokenGenerator):
    def __init__(self, purpose: Purpose, email: str) -> None:
        super().__init__()
        self.key_salt, self.email = f"players.recovery.{purpose}", email

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        return f"{user.pk} {user.password} {timestamp} {self.email}"


def link(purpose: Purpose, player: Player, email: str) -> str:
    """The token follows the #, so a browser sends it to no server and no log."""
    return f"{settings.OKEY_PUBLIC_URL}/#/{purpose}/{player.id}-{_Signer(purpose, email).make_token(player)}"


def named_in(token: str) -> Recovery:
    """Whose the token claims to be, with their player."""
    found = Recovery.objects.select_related("player").filter(pk=token.strip().partition("-")[0]).first()
    if found is None:
        raise ended()
    return found


def is_good(token: str, purpose: Purpose, player: Player, email: str) -> bool:
    return bool(email) and _Signer(purpose, email).check_token(player, token.strip().partition("-")[2])


def ended() -> Problem:
    return invalid("token", Sentence("This link is incomplete, has been used or has expired. Ask for a new one."))

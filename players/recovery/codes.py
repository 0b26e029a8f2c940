"""A recovery code stands in for a forgotten password, once. Only its hash is kept."""

import re
from hashlib import sha256
from textwrap import wrap

from django.utils import timezone
from django.utils.crypto import get_random_string

from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence
from players import passwords
from players.models import Player, Recovery
from players.names import fold, username_key

# A code is copied by hand, so it has no I, L, O or U. At 100 bits, a quick hash is safe enough.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LENGTH = 20
_MISREAD = str.maketrans("ilo", "110")


def renew(player: Player) -> str:
    """Ends the code that the player had. Call it with the player locked."""
    code = "-".join(wrap(get_random_string(_LENGTH, _ALPHABET), 4))
    Recovery.objects.update_or_create(
        player=player, defaults={"code_digest": _digest(code), "code_made_at": timezone.now()}
    )
    return code


def owner(username: str, code: str, address: str) -> Player:
    key = username_key(username)
    with passwords.guessing(key, address):
        player = Player.objects.filter(username_key=key, recovery__code_digest=_digest(code)).first()
        if player is None:
            raise wrong()
    return player


def holds(player: Player, code: str) -> bool:
    return Recovery.objects.filter(player=player, code_digest=_digest(code)).exists()


def wrong() -> Problem:
    return Problem("unauthenticated", Sentence("The username or the recovery code is wrong, or the code was used."))


def _digest(typed: str) -> str:
    return sha256(re.sub(r"[\W_]", "", fold(typed)).translate(_MISREAD).encode()).hexdigest()

"""Issues and finds tokens, and the short-lived tickets that stand in for them in a stream's URL."""

import secrets
from collections.abc import Collection, Sequence
from datetime import timedelta
from hashlib import sha256

from django.core import signing
from django.utils import timezone

from okeyserver.http.problems import too_many
from okeyserver.infra import chores
from okeyserver.infra.database import columns, instance, query
from okeyserver.sentences import Sentence
from players.models import Player, Token
from players.names import made_visible

IDLE_LIFE = timedelta(days=365)
STREAM_TICKET_SECONDS = 600
MAX_TOKENS = 100
MAX_PERSONAL_TOKENS = 50
# Noting every use would double the writes of a move.
_USE_NOTED_EVERY = timedelta(minutes=1)

_FIND = f"""
SELECT {columns(Token, "t")}, {columns(Player, "p")}
FROM players_token t JOIN players_player p ON p.id = t.player_id WHERE t.digest = %s
"""
_NOTE_USE = "UPDATE players_token SET used_at = %s WHERE id = %s RETURNING 1"


def issue(player: Player, device: str = "") -> str:
    """A sign-in. Past MAX_TOKENS, the device that has been idle longest is signed out."""
    secret = new_secret()
    Token.objects.create(player=player, digest=digest_of(secret), device=made_visible(device))
    devices = player.tokens.filter(scopes=None).order_by("-used_at")
    Token.objects.filter(pk__in=devices.values("pk")[MAX_TOKENS:]).delete()
    return secret


def issue_personal(player: Player, name: str, scopes: Sequence[str], maker: Token | None = None) -> str:
    """Nobody would notice that a script had lost its token, so none is ended to make room.

    It outlives a device that made it, but not a personal token, or revoking one that has leaked would not be enough.
    """
    if player.tokens.filter(scopes__isnull=False, grant=None).count() >= MAX_PERSONAL_TOKENS:
        detail = Sentence(
            "You have {limit} personal tokens. End one first.", name="personal_tokens", limit=MAX_PERSONAL_TOKENS
        )
        raise too_many(detail)
    secret = new_secret()
    made_by = maker if maker and maker.scopes is not None else None
    Token.objects.create(player=player, digest=digest_of(secret), device=name, scopes=list(scopes), made_by=made_by)
    return secret


def new_secret() -> str:
    return f"okey_{secrets.token_urlsafe(32)}"


def find(secret: str) -> Token | None:
    rows = query(_FIND, [digest_of(secret)])
    if not rows:
        return None
    token = instance(Token, rows[0], player=instance(Player, rows[0][len(Token._meta.concrete_fields) :]))
    now = timezone.now()
    if token.used_at < now - IDLE_LIFE or (token.expires_at and token.expires_at <= now):
        return None
    # The token is gone if its guest has just been removed as idle.
    if token.used_at < now - _USE_NOTED_EVERY and not query(_NOTE_USE, [now, token.id]):
        return None
    return token


def stream_ticket_for(token: Token) -> str:
    return signing.TimestampSigner(salt="stream", sep=".").sign(token.id)


def find_by_stream_ticket(ticket: str) -> Token | None:
    token_id = _named_by(ticket)
    return (
        Token.objects.select_related("player").filter(pk=token_id).exclude(expires_at__lte=timezone.now()).first()
        if token_id
        else None
    )


def owners(credentials: Collection[str]) -> dict[str, str]:
    """The player's id for each of these secrets and stream tickets that has one, in a single statement."""
    if not credentials:
        return {}
    keys = {given: _named_by(given) or digest_of(given) for given in credentials}
    sql = "SELECT id, digest, player_id FROM players_token WHERE id = ANY(%s) OR digest = ANY(%s)"
    found = {key: player_id for *both, player_id in query(sql, [list(keys.values())] * 2) for key in both}
    return {given: found[key] for given, key in keys.items() if key in found}


def still_valid(token_ids: Collection[str]) -> set[str]:
    sql = """
    SELECT t.id FROM players_token t JOIN players_player p ON p.id = t.player_id
    WHERE t.id = ANY(%s) AND NOT p.banned AND (t.expires_at IS NULL OR t.expires_at > %s)
    """
    return {token_id for (token_id,) in query(sql, [list(token_ids), timezone.now()])}


def forget_idle() -> bool:
    return chores.delete_batch(Token.objects.filter(used_at__lt=timezone.now() - IDLE_LIFE))


def _named_by(ticket: str) -> str | None:
    try:
        return signing.TimestampSigner(salt="stream", sep=".").unsign(ticket, max_age=STREAM_TICKET_SECONDS)
    except signing.BadSignature:
        return None


def digest_of(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()

"""Join and watch codes: eight characters that can be read aloud."""

from django.utils.crypto import get_random_string

from games.models import JoinCode
from okeyserver.infra.database import query

# No 0, O, 1, I or L, which are taken for each other.
ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def new_code() -> str:
    return get_random_string(8, ALPHABET)


def claim_code(game_id: str) -> str:
    sql = "INSERT INTO games_joincode (code, game_id) VALUES (%s, %s) ON CONFLICT DO NOTHING RETURNING code"
    while True:
        code = new_code()
        if query(sql, [code, game_id]):
            return code


def plain_code(typed: str | None) -> str:
    return "".join((typed or "").replace("-", " ").upper().split())


def game_with_code(typed: str) -> str | None:
    return JoinCode.objects.filter(code=plain_code(typed)).values_list("game_id", flat=True).first()

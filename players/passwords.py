import unicodedata

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from okeyserver.sentences import Sentence


class Hasher(Argon2PasswordHasher):
    """Argon2id in 19 MB. Django's default of 100 MB a login would not fit a small server's memory."""

    memory_cost = 19_456
    time_cost = 2
    parallelism = 1

    # Keyboards differ in how they compose ş or ğ.
    def encode(self, password: str, salt: str) -> str:
        return super().encode(unicodedata.normalize("NFKC", password), salt)

    def verify(self, password: str, encoded: str) -> bool:
        return super().verify(unicodedata.normalize("NFKC", password), encoded)


def weakness(password: str) -> Sentence | None:
    """The first thing that AUTH_PASSWORD_VALIDATORS have against it."""
    try:
        validate_password(password)
    except ValidationError as error:
        first = error.error_list[0]
        if first.code == "password_too_short" and first.params:
            return Sentence(
                "This password is too short. It must contain at least {minimum} characters.",
                minimum=first.params["min_length"],
            )
        return Sentence("This password is too common.")
    return None

import unicodedata

from django.contrib.auth.hashers import Argon2PasswordHasher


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

from django.utils.crypto import get_random_string


def new_id() -> str:
    """95 random bits: an id cannot be guessed, and says nothing about any other."""
    return get_random_string(16)

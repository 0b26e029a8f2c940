"""Ratings."""

NEW_PLAYER = 1500.0


def current_rating(player_id: str, variant: str) -> float:
    return NEW_PLAYER

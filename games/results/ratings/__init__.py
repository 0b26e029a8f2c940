"""Ratings by variant. docs/statistics.md gives the method."""

from games.models import Rating
from games.results.ratings.skill import NEW_PLAYER


def current_rating(player_id: str, variant: str) -> float:
    ratings = Rating.objects.filter(player=player_id, variant=variant).values_list("rating", flat=True)
    return next(iter(ratings), NEW_PLAYER.rating)

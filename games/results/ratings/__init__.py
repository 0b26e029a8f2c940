"""Ratings by variant. docs/statistics.md gives the method."""

from games.engine.events import SEATS
from games.engine.match import Match
from games.models import Game, Rating
from games.results.ratings.skill import NEW_PLAYER, forfeits


def current_rating(player_id: str, variant: str) -> float:
    ratings = Rating.objects.filter(player=player_id, variant=variant).values_list("rating", flat=True)
    return next(iter(ratings), NEW_PLAYER.rating)


def forfeited_seats(game: Game, match: Match) -> list[int]:
    """Only a game that changes ratings can be forfeited."""
    return [seat for seat in SEATS if forfeits(match.sitter(seat))] if game.rated and match.status == "finished" else []

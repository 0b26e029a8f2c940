"""Who forfeited a match, and where that leaves everyone. Ratings, statistics and tournaments all go by this."""

from collections.abc import Collection, Sequence

from games.engine.events import SEATS
from games.engine.match import Match
from games.engine.sides import side
from games.models import Game
from games.results.ratings.skill import forfeits


def forfeited_seats(game: Game, match: Match) -> list[int]:
    """Only a result that counts for others can be forfeited: a finished rated game, or any end of a tournament's."""
    counts = match.over if game.tournament_id else game.rated and match.status == "finished"
    return [seat for seat in SEATS if not match.sitter(seat).bot and forfeits(match.sitter(seat))] if counts else []


def ranks_after(ranks: Sequence[int], forfeited: Collection[int], *, teams: bool) -> list[int]:
    """Whoever forfeited is last. The sides from which someone stayed keep their order, and close up."""
    sides = SEATS[:2] if teams else SEATS
    stayed = [ranks[seat] for seat in sides if not set(side(seat, teams)) <= set(forfeited)]
    return [len(sides) if seat in forfeited else 1 + sum(rank < ranks[seat] for rank in stayed) for seat in SEATS]

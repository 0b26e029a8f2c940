"""Gives the engine a game's seeds and stacked decks."""

from functools import cached_property

from games.engine.shuffle import SeededDecks
from games.engine.tiles import Tiles
from games.models import Secret


class StoredDecks:
    """Reads the secret only when it is asked for, which most moves never do."""

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id

    @cached_property
    def seeded(self) -> SeededDecks:
        secret = Secret.objects.get(game_id=self.game_id)
        return SeededDecks(secret.seed, secret.decks)

    def deck(self, round: int, entropy: str) -> Tiles:
        return self.seeded.deck(round, entropy)

    def refill(self, round: int, entropy: str, refill: int, tiles: Tiles) -> Tiles:
        return self.seeded.refill(round, entropy, refill, tiles)

    def revealed_seed(self, round: int) -> str | None:
        return self.seeded.revealed_seed(round)

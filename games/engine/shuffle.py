"""The shuffle that anyone can check, from a chain of seeds whose first link is published."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Protocol

from games.engine.tiles import FALSE_JOKER, FULL_SET, Tile, Tiles

LAST_ROUND = 100


def sha(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def earlier_seed(seed: str, steps: int) -> str:
    for _ in range(steps):
        seed = sha(seed)
    return seed


def join_entropy(by_seat: Iterable[str | None]) -> str:
    return "|".join(text for text in by_seat if text)


def shuffled(tiles: Tiles, seed: str, entropy: str, refill: int) -> Tiles:
    order = sorted(range(len(tiles)), key=lambda place: sha(f"{seed}:{entropy}:{refill}:{place}"))
    return tuple(tiles[place] for place in order)


def deal(deck: Tiles, dealer: int, dealer_tiles: int, other_tiles: int) -> tuple[Tile, tuple[Tiles, ...], Tiles]:
    """The indicator, the hands by seat, and the pile with its top first."""
    while deck[0] == FALSE_JOKER:
        deck = (*deck[1:], FALSE_JOKER)
    hands: dict[int, Tiles] = {}
    start = 1
    for step, size in enumerate((dealer_tiles, other_tiles, other_tiles, other_tiles)):
        hands[(dealer + step) % 4] = deck[start : start + size]
        start += size
    return deck[0], tuple(hands[seat] for seat in range(4)), deck[start:]


class DeckSource(Protocol):
    """Where a game's tiles come from. It holds the secrets, so that neither the state nor the log has to."""

    def deck(self, round: int, entropy: str) -> Tiles: ...

    def refill(self, round: int, entropy: str, refill: int, tiles: Tiles) -> Tiles: ...

    def revealed_seed(self, round: int) -> str | None: ...


@dataclass(frozen=True, slots=True, repr=False)
class SeededDecks:
    """`secret` is the last round's seed; `decks` stack the first rounds."""

    secret: str
    decks: Sequence[Sequence[Tile]] = ()

    @property
    def commitment(self) -> str:
        return self._seed(0)

    def deck(self, round: int, entropy: str) -> Tiles:
        if round <= len(self.decks):
            return tuple(self.decks[round - 1])
        return shuffled(FULL_SET, self._seed(round), entropy, 0)

    def refill(self, round: int, entropy: str, refill: int, tiles: Tiles) -> Tiles:
        return shuffled(tiles, self._seed(round), entropy, refill)

    def revealed_seed(self, round: int) -> str | None:
        return None if round <= len(self.decks) else self._seed(round)

    def _seed(self, round: int) -> str:
        return earlier_seed(self.secret, LAST_ROUND - round)

"""Recovers an ended game's decks from its own log."""

import re
from collections.abc import Sequence

from games.engine.events import SEATS, Entry, GameCreated, PileRefilled, RoundDealt, RoundEnded
from games.engine.shuffle import earlier_seed, shuffled
from games.engine.tiles import FULL_SET, Tiles, in_order
from games.engine.verify import Difference
from okeyserver.sentences import Sentence

SEED = re.compile(r"[0-9a-f]{64}")


class RecordedDecks:
    """The decks of an ended game whose secret is elsewhere, made from the seeds and the stacked deals in its log.

    Asked for what the log lacks, it gives tiles in plain order, and judging then finds the difference.
    """

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._decks: list[Tiles] = []
        self._refills: list[list[Tiles]] = []
        # The latest link of the chain: at first the commitment, as round 0.
        self._round, self._seed = 0, ""
        deal = None
        for entry in entries:
            match entry.event:
                case GameCreated(commitment=commitment):
                    self._seed = commitment
                case RoundDealt() as event:
                    deal = entry.seq, event
                    self._refills.append([])
                case PileRefilled(pile_tiles=tiles) if deal:
                    self._refills[-1].append(tiles)
                case RoundEnded(seed=seed) if deal:
                    self._end_round(entry.seq, seed, deal)
                    deal = None

    @property
    def stacked(self) -> bool:
        return bool(self._decks)

    def deck(self, round: int, entropy: str) -> Tiles:
        if round <= len(self._decks):
            return self._decks[round - 1]
        seed = self._known_seed(round)
        return shuffled(FULL_SET, seed, entropy, 0) if seed else FULL_SET

    def refill(self, round: int, entropy: str, refill: int, tiles: Tiles) -> Tiles:
        if seed := self._known_seed(round):
            return shuffled(tiles, seed, entropy, refill)
        # A stacked round shows no seed, so with no later one to derive it from, any order of the right tiles stands.
        recorded = self._refills[round - 1][refill - 1 : refill]
        return recorded[0] if recorded and in_order(recorded[0]) == in_order(tiles) else tiles

    def revealed_seed(self, round: int) -> str | None:
        return None if round <= len(self._decks) else self._known_seed(round)

    def _known_seed(self, round: int) -> str | None:
        return earlier_seed(self._seed, self._round - round) if round <= self._round else None

    def _end_round(self, seq: int, seed: str | None, deal: tuple[int, RoundDealt]) -> None:
        round = len(self._refills)
        if seed is None and self._round:
            raise Difference(seq, Sentence("the seed is missing, and only a game's first rounds can be stacked"))
        if seed is None:
            self._decks.append(_deck_of(*deal))
        elif SEED.fullmatch(seed) and earlier_seed(seed, round - self._round) == self._seed:
            self._round, self._seed = round, seed
        else:
            raise Difference(seq, Sentence("the seed does not lead back to the game's commitment"))


def _deck_of(seq: int, deal: RoundDealt) -> Tiles:
    hands = deal.hands[deal.dealer :] + deal.hands[: deal.dealer]
    deck = (deal.indicator, *(tile for hand in hands for tile in hand), *deal.pile_tiles)
    if len(hands) != len(SEATS) or in_order(deck) != FULL_SET:
        raise Difference(seq, Sentence("the indicator, four hands and the pile must be the 106 tiles, two of each"))
    return deck

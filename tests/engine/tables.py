"""A table to play at in tests, with moves written as short text."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bots.brain import choose
from games.engine import moves as m
from games.engine.events import Meld
from games.engine.match import Match
from games.engine.notation import read_tiles
from games.engine.option import options_in
from games.engine.options import VARIANTS, resolve
from games.engine.referees import referee_for
from games.engine.shuffle import SeededDecks, sha
from games.engine.sights import sight_of
from games.engine.table import Table
from tests.decks import stack

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def sets(text):
    """Melds from text such as `run B1 B2 B3, pair K5 K5`."""
    parts = (part.split(maxsplit=1) for part in text.split(","))
    return tuple(m.NewMeld(kind, read_tiles(tiles)) for kind, tiles in parts)


def move(text):
    word, _, rest = text.partition(" ")
    if word in ("run", "group", "pair"):
        return m.LayMelds(sets(text))
    if word in ("lay", "swap"):
        tile, _, meld, *end = rest.split()
        return m.LayOff(int(meld), tile, *end) if word == "lay" else m.Swap(int(meld), tile)
    if word in ("throw", "finish"):
        return m.Discard(rest) if word == "throw" else m.Finish(rest)
    return {"draw": m.Draw("pile"), "take": m.Draw("discard"), "show": m.Show(), "return": m.Return()}[text]


class Game(Table):
    """A started match of four people."""

    def __init__(self, variant="classic", decks=(), *, seed=0, dealer=0, turn_seconds=30, **options):
        super().__init__(Match(), NOW, SeededDecks(sha(str(seed)), decks))
        self.create(variant, resolve(variant, options), self.deck_source.commitment)
        for seat in range(4):
            self.sit(seat)
        self.start("", dealer, turn_seconds, 5)

    @classmethod
    def dealt(cls, variant, hands, indicator, pile="", *, dealer=0, **options):
        referee = referee_for(resolve(variant, options))
        deck = stack(hands, indicator, pile, dealer, (referee.dealer_tiles, referee.other_tiles))
        return cls(variant, [deck], dealer=dealer, **options)

    @property
    def sight(self):
        return self.sight_of(self.match.turn.seat)

    def sight_of(self, seat):
        return sight_of(self.match, seat)

    @property
    def round(self):
        return self.match.dealt

    @property
    def ended(self):
        return self.match.last_round.event

    @property
    def lines(self):
        return [(line.seat, line.cause, line.delta) for line in self.ended.lines]

    def events(self, kind):
        return [entry.event for entry in self.entries if kind == entry.event.TYPE]

    def do(self, *texts):
        """Plays for whoever is on turn: "draw", "take", "throw B4", "run B1 B2 B3", "lay B4 on 1 high"…"""
        for text in texts:
            self.play(self.match.turn.seat, move(text))
        return self

    def skip(self, turns=1):
        """Whole turns in which a player throws the tile drawn."""
        for _ in range(turns):
            if self.match.turn.phase == "draw":
                self.do("draw")
            self.do(f"throw {self.round.hands[self.match.turn.seat][-1]}")
        return self

    def refuses(self, text, code, seat=None):
        """The refusal's sentence, having checked that nothing changed."""
        before = self.match, len(self.entries)
        with pytest.raises(m.Refusal) as refusal:
            self.play(self.match.turn.seat if seat is None else seat, move(text))
        assert refusal.value.code == code, refusal.value.detail
        assert (self.match, len(self.entries)) == before
        return refusal.value.detail


def mid_101(hand, table="", *, opened="sets", others=None, offer="", pile="", **options):
    """Seat 0 to play in 101 with the okey R5. `others` maps a seat to how it opened and its hand.

    The sets of `table` are seat 1's. With an `offer` on its left seat 0 is about to take a tile, and otherwise it has.
    A `pile` of None is empty.
    """
    game = Game.dealt("101", {}, "R4", **options)
    seats = {1: ("sets" if table else None, "K1 K1"), 2: (None, "Y1 Y1"), 3: (None, "B1 B1")}
    seats = {0: (opened, hand), **seats, **(others or {})}
    melds = tuple(Meld(at, 1, meld.kind, meld.tiles) for at, meld in enumerate(sets(table) if table else (), 1))
    round = replace(
        game.round,
        hands=tuple(read_tiles(tiles) for _, tiles in seats.values()),
        pile=game.round.pile if pile == "" else read_tiles(pile or ""),
        discards=((), (), (), read_tiles(offer)),
        board=replace(game.round.board, melds=melds, opened=tuple(kind for kind, _ in seats.values())),
    )
    game.match = replace(game.match, round=round, turn=replace(game.match.turn, phase="draw" if offer else "discard"))
    return game


def mixed_options(variant, rng):
    options = {}
    for name, option in options_in(VARIANTS[variant].rules).items():
        if option.type == "integer":
            usual = rng.randint(option.minimum, option.maximum)
            options[name] = rng.choice([option.minimum, usual, None if option.nullable else usual])
        else:
            options[name] = rng.choice(option.choices) if option.choices else rng.random() < 0.5
    return options | {"rounds" if variant == "101" else "max_rounds": rng.randint(2, 5)}


def play_on(game, rng):
    """One command of a lively match: mostly a bot's move, so that rounds are won, but any legal move can come."""
    seat, luck = game.match.turn.seat, rng.random()
    game.now += timedelta(seconds=1)
    if seat is None:
        game.deal()
    elif luck < 0.03:
        game.time_out()
    elif luck < 0.04:
        game.set_away(rng.randrange(4), rng.random() < 0.5)
    elif luck < 0.2:
        game.play(seat, rng.choice(game.sight.legal_moves))
    else:
        game.play(seat, choose(game.sight, "medium", rng).move)

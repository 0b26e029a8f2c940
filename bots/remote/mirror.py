"""Builds a seat's `Sight` from the events that the API shows it.

It folds them with the engine's own `evolve`, with blanks in place of hidden tiles, so it cannot drift from the arena.
"""

from collections.abc import Mapping
from dataclasses import fields
from datetime import datetime
from typing import Any

import msgspec

from games.engine.events import (
    EVENT_TYPES,
    SEATS,
    Carried,
    Event,
    HandFinished,
    OkeySwapped,
    TileDiscarded,
    TileLaidOff,
    TileReturned,
    TilesMelded,
)
from games.engine.evolve import evolve
from games.engine.match import Match
from games.engine.option import options_in
from games.engine.options import VARIANTS, Rules, options_of, recorded_rules
from games.engine.referees import referee_for
from games.engine.round import put
from games.engine.sight import Sight
from games.engine.sights import sight_of
from games.engine.tiles import Tile
from games.engine.values import replace
from games.store.log.codec import entry_of, version_of

_BLANK: Tile = "?"


def known_rules(variant: str, options: Mapping[str, Any]) -> Rules:
    """A later server may name more options. Their defaults are how the game is played here."""
    known = options_in(VARIANTS[variant].rules)
    return recorded_rules(variant, {name: value for name, value in options.items() if name in known})


class Mirror:
    """`match` is the game as far as `seat` may know it. Fold every event, from the first."""

    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.match = Match()

    @property
    def sight(self) -> Sight:
        return sight_of(self.match, self.seat)

    def fold(self, shown: Mapping[str, Any]) -> None:
        seq, type = shown["seq"], shown["type"]
        if type not in EVENT_TYPES:
            self.match = replace(self.match, seq=seq)
            return
        at = datetime.fromisoformat(shown["at"])
        entry = entry_of(seq, type, version_of(type), at, {**shown, **self._stand_ins(shown)})
        self._uncover(entry.event)
        self.match = evolve(self.match, entry)

    def _stand_ins(self, shown: Mapping[str, Any]) -> dict[str, Any]:
        """For the fields that the API hides or leaves out."""
        match shown["type"]:
            case "game_created":
                return {"rules": options_of(known_rules(shown["variant"], shown["rules"]))}
            case "round_dealt":
                referee = referee_for(self.match.rules)
                sizes = [referee.dealer_tiles if seat == shown["dealer"] else referee.other_tiles for seat in SEATS]
                hands = [hand or [_BLANK] * size for hand, size in zip(shown["hands"], sizes, strict=True)]
                return {"hands": hands, "pile_tiles": [_BLANK] * shown["pile"], "carried": self._carried()}
            case "tile_drawn":
                return {"tile": shown["tile"] or _BLANK}
            case "pile_refilled":
                return {"pile_tiles": [_BLANK] * shown["pile"]}
        return {}

    def _carried(self) -> dict[str, Any]:
        """All of it is public, and has been folded already."""
        kept = {field.name: getattr(self.match, field.name) for field in fields(Carried)}
        carried: dict[str, Any] = msgspec.to_builtins({**kept, "rules": options_of(self.match.rules)})
        return carried

    def _uncover(self, event: Event) -> None:
        """Puts the tiles that another seat is about to play in its hand, of which only the size matters."""
        if isinstance(event, TilesMelded):
            tiles = tuple(tile for meld in event.melds for tile in meld.tiles)
        elif isinstance(event, TileDiscarded | HandFinished | TileReturned | TileLaidOff | OkeySwapped):
            tiles = (event.tile,)
        else:
            return
        if event.seat != self.seat:
            round = self.match.dealt
            hand = tiles + round.hands[event.seat][len(tiles) :]
            self.match = replace(self.match, round=replace(round, hands=put(round.hands, event.seat, hand)))

"""Drawing and throwing, which every engine judges alike."""

from games.engine.events import Phase, TileDrawn
from games.engine.match import Match
from games.engine.moves import Discard, Draw, Refusal, Source
from games.engine.sight import Sight
from games.engine.tiles import TILES, Tile, in_order
from okeyserver.sentences import Sentence

_DISCARDS = {tile: Discard(tile) for tile in TILES}


def need_phase(match: Match, phase: Phase) -> None:
    if match.turn.phase != phase:
        if phase == "draw":
            raise Refusal("wrong_phase", Sentence("You have already taken a tile; throw one."))
        raise Refusal("wrong_phase", Sentence("Take a tile first."))


def need_tile(match: Match, seat: int, tile: Tile) -> None:
    if tile not in match.dealt.hands[seat]:
        raise Refusal("tile_not_in_hand", Sentence("You do not hold {tile}.", tile=tile))


def draw(match: Match, seat: int, source: Source) -> TileDrawn:
    need_phase(match, "draw")
    if source == "pile":
        return TileDrawn(seat, source, match.dealt.pile[0])
    stack = match.dealt.discards[(seat - 1) % 4]
    if not stack:
        raise Refusal("nothing_to_take", Sentence("The player on your left has no discard to take."))
    return TileDrawn(seat, source, stack[-1])


def draws(sight: Sight) -> tuple[Draw, ...]:
    return (Draw("pile"), Draw("discard")) if sight.on_offer else (Draw("pile"),)


def discards(sight: Sight) -> tuple[Discard, ...]:
    return tuple(map(_DISCARDS.__getitem__, in_order(set(sight.hand))))

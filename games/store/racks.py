"""A player's own layout of their hand: two rows of 15 slots. It is no part of the game and leaves no event."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import TypeAlias

from games.engine.events import SEATS, Entry, HandKind, MoveEvent, RoundDealt
from games.engine.match import Match
from games.engine.referees import referee_for
from games.engine.tiles import Tile, Tiles, in_order
from games.models import Game
from games.store.states import GameState
from okeyserver.http.problems import Problem
from okeyserver.sentences import Sentence

Rack: TypeAlias = list[Tile | None]
ROW = 15
SLOTS = 2 * ROW


def rack_of(game: Game, match: Match, seat: int, slot: int | None = None) -> Rack:
    return _fitted(game.racks.get(str(seat), [None] * SLOTS), match.round.hands[seat] if match.round else (), slot)


def _fitted(rack: Rack, hand: Tiles, slot: int | None) -> Rack:
    """The rack holding exactly `hand`, with no tile moved that stays. A tile leaves from, or lands in, `slot`."""
    rack, gone = list(rack), sorted(filter(None, rack))
    if gone == sorted(hand):
        return rack
    come = []
    for tile in hand:
        if tile in gone:
            gone.remove(tile)
        else:
            come.append(tile)
    # Of two copies the one in `slot` goes, or else the later.
    for tile in gone:
        rack[slot if slot is not None and rack[slot] == tile else _last_place_of(tile, rack)] = None
    for tile in in_order(come):
        rack[slot if slot is not None and rack[slot] is None else _landing_place(rack)] = tile
    return rack


def follow(state: GameState, entries: Sequence[Entry], slot: int | None) -> None:
    """Keeps the people's racks in step with their hands."""
    game = state.game
    changed = {entry.event.seat for entry in entries if isinstance(entry.event, MoveEvent)}
    if any(isinstance(entry.event, RoundDealt) for entry in entries):
        game.racks, slot, changed = {}, None, set(SEATS)
    for seat in state.seats:
        if seat.number in changed and seat.player_id:
            game.racks[str(seat.number)] = rack_of(game, state.match, seat.number, slot)


def check(rack: Rack, hand: Tiles) -> None:
    on_rack = Counter(tile for tile in rack if tile)
    lacks, spare = (in_order(tiles.elements()) for tiles in (Counter(hand) - on_rack, on_rack - Counter(hand)))
    if lacks and spare:
        why = Sentence("it lacks {lacks:spaced} and has a spare {spare:spaced}", lacks=lacks, spare=spare)
    elif lacks:
        why = Sentence("it lacks {lacks:spaced}", lacks=lacks, spare=spare)
    elif spare:
        why = Sentence("it has a spare {spare:spaced}", lacks=lacks, spare=spare)
    else:
        return
    raise Problem("rack_mismatch", Sentence("The rack must hold exactly your hand, but {why}.", why=why))


def sorted_rack(match: Match, seat: int, kind: HandKind) -> Rack:
    sets, rest = referee_for(match.rules).arrange(match.dealt.hands[seat], match.dealt.okey, kind)
    return laid_out(sets, rest)


def _landing_place(rack: Rack) -> int:
    """After the last tile if there is room, so that a new tile does not close a gap between two sets."""
    tiles = list(filter(None, rack))
    after = _last_place_of(tiles[-1], rack) + 1 if tiles else 0
    return after if after < SLOTS else _last_place_of(None, rack)


def _last_place_of(tile: Tile | None, rack: Rack) -> int:
    return SLOTS - 1 - rack[::-1].index(tile)


def laid_out(sets: tuple[Tiles, ...], rest: Tiles) -> Rack:
    """No set crosses rows, and each has a gap after it as long as there is room. The first sets lose theirs first."""
    splits = [top for size in range(len(sets), -1, -1) for top in combinations(range(len(sets)), size)]
    for gaps in range(len(sets), -1, -1):
        blocks = [[*tiles, None] if place >= len(sets) - gaps else list(tiles) for place, tiles in enumerate(sets)]
        for top in splits:
            upper = [tile for place in top for tile in blocks[place]]
            lower = [tile for place, block in enumerate(blocks) if place not in top for tile in block]
            if rack := _with_rest(upper, lower, rest):
                return rack
    tiles: Rack = [*sum(sets, ()), *rest]
    return tiles + [None] * (SLOTS - len(tiles))


def _with_rest(upper: Rack, lower: Rack, rest: Tiles) -> Rack | None:
    if any(upper[ROW:]) or any(lower[ROW:]):
        return None
    upper, lower = upper[:ROW], lower[:ROW]
    room = ROW - len(lower)
    upper, lower = [*upper, *rest[room:]], [*lower, *rest[:room]]
    if len(upper) > ROW:
        return None
    if not upper:
        upper, lower = lower, upper
    return upper + [None] * (ROW - len(upper)) + lower + [None] * (ROW - len(lower))

"""One player's hand before the board, with a tile taken: what they may lay, and why not.

It holds nothing hidden from that player, so bots plan their turns with the referee's own judgement.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeAlias

from games.engine.events import HandKind, Meld, OkeySwapped, TileLaidOff, TilesMelded
from games.engine.moves import LayMelds, LayOff, NewMeld, Refusal, RunEnd, Swap
from games.engine.options import YuzbirRules
from games.engine.sight import Sight
from games.engine.tiles import Tile, Tiles
from games.engine.yuzbir import melds
from games.engine.yuzbir.board import Board
from games.engine.yuzbir.placing import Laid, board_after, hand_after
from okeyserver.sentences import Sentence

Lay: TypeAlias = LayMelds | LayOff | Swap

WHOLE_HAND = 21

# Both sentences that quote an end put it in the same grammatical case.
_ENDS = {"low": Sentence("low end", end="low"), "high": Sentence("high end", end="high")}


@dataclass(frozen=True, slots=True)
class Position:
    rules: YuzbirRules
    seat: int
    okey: Tile
    hand: Tiles
    board: Board

    @classmethod
    def of(cls, sight: Sight) -> "Position":
        assert isinstance(sight.rules, YuzbirRules)
        assert sight.board is not None
        return cls(sight.rules, sight.seat, sight.okey, sight.hand, sight.board)

    @property
    def opened(self) -> HandKind | None:
        return self.board.opened[self.seat]

    def fined_tiles(self) -> frozenset[Tile]:
        """The tiles that it would cost a fine to throw now."""
        if len(self.hand) == 1:
            return frozenset()
        rule = self.rules.playable_fine
        if rule == "never" or (rule == "opened" and self.opened is None):
            return frozenset({self.okey})
        return frozenset({self.okey}).union(*map(self._playable_on, self.board.melds))

    def melds_fitted_by(self, tile: Tile) -> tuple[int, ...]:
        return tuple(meld.id for meld in self.board.melds if tile in self._playable_on(meld))

    def _playable_on(self, meld: Meld) -> Collection[Tile]:
        extending = melds.extensions(meld, self.okey)
        return (*extending, *melds.swaps(meld, self.okey)) if self.rules.swap_fine else extending

    def has_room(self, meld_id: int, end: RunEnd | None) -> bool:
        limit = self.rules.lay_off_limit
        # A group has room for one tile at most, which no limit forbids.
        if limit is None or end is None:
            return True
        if self.rules.lay_off_limit_per == "meld":
            return sum(laid_on == meld_id for laid_on, _ in self.board.laid_off) < limit
        return self.board.laid_off.count((meld_id, end)) < limit

    def after(self, move: Lay) -> "Position":
        event = self.judge(move)
        board = board_after(self.board, event, self.okey)
        return Position(self.rules, self.seat, self.okey, hand_after(self.hand, event, self.okey), board)

    def judge(self, move: Lay) -> Laid:
        if isinstance(move, LayMelds):
            return self._meld(move.melds)
        if self.opened is None:
            if isinstance(move, LayOff):
                raise Refusal("not_opened", Sentence("You must open before you can lay tiles off."))
            raise Refusal("not_opened", Sentence("You must open before you can swap an okey."))
        self.need_tiles((move.tile,))
        if not 1 <= move.meld <= len(self.board.melds):
            raise Refusal("invalid_meld", Sentence("There is no set {meld} on the table.", meld=move.meld))
        self.need_taken_tile_among((move.tile,))
        meld = self.board.meld(move.meld)
        return self._lay_off(meld, move) if isinstance(move, LayOff) else self._swap(meld, move.tile)

    def need_tiles(self, tiles: Tiles) -> None:
        for tile in [tile for tile in tiles if tiles.count(tile) > self.hand.count(tile)]:
            if held := self.hand.count(tile):
                raise Refusal(
                    "tile_not_in_hand",
                    Sentence(
                        "You use {tile} {used} times, but hold {held}.", tile=tile, used=tiles.count(tile), held=held
                    ),
                )
            raise Refusal("tile_not_in_hand", Sentence("You do not hold {tile}.", tile=tile))

    def need_taken_tile_among(self, tiles: Tiles) -> None:
        taken = self.board.must_use
        if taken is not None and taken not in tiles:
            raise Refusal(
                "must_use_taken_tile",
                Sentence("You took {tile}: put it on the table now, or give it back.", tile=taken),
            )

    def _need_a_tile_left(self, laid: int) -> None:
        if laid >= len(self.hand):
            raise Refusal("must_keep_a_tile", Sentence("You must keep one tile to throw."))

    def _meld(self, new: tuple[NewMeld, ...]) -> TilesMelded:
        if not new:
            raise Refusal("invalid_meld", Sentence("Name at least one set."))
        tiles = melds.tiles_of(new)
        self.need_tiles(tiles)
        new = tuple(self._as_laid(place, meld, new[0]) for place, meld in enumerate(new, 1))
        self.need_taken_tile_among(tiles)
        self._need_a_tile_left(len(tiles))
        points = melds.points(new, self.okey)
        if self.opened is None and (why := self.short_of_opening(new)):
            raise Refusal("opening_too_low", why)
        first_id = len(self.board.melds) + 1
        laid = tuple(Meld(meld_id, self.seat, meld.kind, meld.tiles) for meld_id, meld in enumerate(new, first_id))
        return TilesMelded(self.seat, laid, points)

    def _as_laid(self, place: int, written: NewMeld, first: NewMeld) -> NewMeld:
        """The set as it will lie on the table, where a run goes from low to high."""
        meld, why = written, melds.fault(written, self.okey)
        if why and written.kind == "run":
            match melds.readings(written.tiles, self.okey):
                case [run]:
                    meld, why = NewMeld("run", run), None
                case [lowest, *_, highest]:
                    why = Sentence(
                        "it could mean {lowest:spaced} or {highest:spaced}, so write it in order",
                        lowest=lowest,
                        highest=highest,
                    )
        if why := why or self._barred(meld, first):
            raise Refusal(
                "invalid_meld",
                Sentence(
                    "Set {place} ({tiles:spaced}) cannot be laid: {why}.", place=place, tiles=written.tiles, why=why
                ),
            )
        return meld

    def _barred(self, meld: NewMeld, first: NewMeld) -> Sentence | None:
        is_pair = meld.kind == "pair"
        if self.opened is None and is_pair != (first.kind == "pair"):
            return Sentence("an opening is all pairs, or all runs and groups")
        if self.opened == "pairs" and not is_pair:
            return Sentence("you opened with pairs, so you meld only pairs")
        if self.opened == "sets" and is_pair and "pairs" not in self.board.opened:
            return Sentence("you can meld pairs only once someone has opened with pairs")
        return None

    def short_of_opening(self, new: tuple[NewMeld, ...]) -> Sentence | None:
        """What these valid sets, all of one kind, lack as an opening."""
        if new[0].kind == "pair":
            pairs, needed = len(new), self.board.pairs_needed
            if pairs < needed:
                return Sentence(
                    "An opening needs {needed} pairs. You laid {pairs}: {short} short.",
                    needed=needed,
                    pairs=pairs,
                    short=needed - pairs,
                )
        elif len(melds.tiles_of(new)) != WHOLE_HAND:
            points, needed = melds.points(new, self.okey), self.board.points_needed
            if points < needed:
                return Sentence(
                    "An opening needs {needed} points. You laid {points}: {short} short.",
                    needed=needed,
                    points=points,
                    short=needed - points,
                )
        return None

    def _lay_off(self, meld: Meld, move: LayOff) -> TileLaidOff:
        about = {"tile": move.tile, "meld": meld.id, "tiles": meld.tiles}
        ends = melds.extensions(meld, self.okey).get(move.tile, ())
        if not ends:
            if meld.kind == "pair":
                why = Sentence(
                    "{tile} does not extend set {meld} ({tiles:spaced}): nothing is laid off on a pair.", **about
                )
            else:
                why = Sentence("{tile} does not extend set {meld} ({tiles:spaced}).", **about)
            raise Refusal("invalid_meld", why)
        if move.end is not None and meld.kind == "run":
            if move.end not in ends:
                why = Sentence(
                    "{tile} does not fit the {end} of set {meld} ({tiles:spaced}).", end=_ENDS[move.end], **about
                )
                raise Refusal("invalid_meld", why)
            ends = (move.end,)
        if len(ends) > 1:
            why = Sentence("The okey fits both ends of set {meld} ({tiles:spaced}): give end as low or high.", **about)
            raise Refusal("invalid", why)
        self._need_a_tile_left(1)
        if ends[0] and not self.has_room(meld.id, ends[0]):
            limit = self.rules.lay_off_limit
            if self.rules.lay_off_limit_per == "meld":
                why = Sentence("Set {meld} ({tiles:spaced}) has had its {limit} for this turn.", limit=limit, **about)
            else:
                why = Sentence(
                    "The {end} of set {meld} ({tiles:spaced}) has had its {limit} for this turn.",
                    end=_ENDS[ends[0]],
                    limit=limit,
                    **about,
                )
            raise Refusal("lay_off_limit", why)
        return TileLaidOff(self.seat, meld.id, move.tile, ends[0])

    def _swap(self, meld: Meld, tile: Tile) -> OkeySwapped:
        freeing = melds.swaps(meld, self.okey)
        if tile in freeing:
            return OkeySwapped(self.seat, meld.id, tile)
        if freeing:
            why = Sentence("it takes {takes:or}", takes=list(freeing))
        elif self.okey not in meld.tiles:
            why = Sentence("it holds none")
        elif meld.kind == "group":
            why = Sentence("a group must first show its three other colours")
        else:
            why = Sentence("two okeys in a pair stand for no tile")
        raise Refusal(
            "invalid_meld",
            Sentence(
                "{tile} frees no okey from set {meld} ({tiles:spaced}): {why}.",
                tile=tile,
                meld=meld.id,
                tiles=meld.tiles,
                why=why,
            ),
        )

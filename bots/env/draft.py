"""Puts a `meld` move of 101 together piece by piece. A piece is offered only if a legal move can still follow."""

from collections.abc import Iterator

from bots.env import pieces
from bots.env.pieces import FIRST_FACE, MOST_TILES_ADDED, OKEYS, Piece
from games.engine.moves import NewMeld
from games.engine.tiles import face_of
from games.engine.yuzbir.melds import tile_for
from games.engine.yuzbir.position import WHOLE_HAND, Position


class Draft:
    """In the methods, `hand` is the tiles not yet drafted, `short` is the points or pairs that an opening still lacks,
    and `owed` masks the taken tile for as long as it has yet to be drafted.
    """

    def __init__(self, position: Position) -> None:
        self.melds: list[NewMeld] = []
        self._okey, self._board, self._opened = position.okey, position.board, position.opened
        self._hand = sum(map(pieces.packing(position.okey).__getitem__, position.hand))
        self._tiles_left = len(position.hand)
        self._whole_hand = len(position.hand) == WHOLE_HAND + 1
        taken = position.board.must_use
        self._owed = pieces.copies_mask(None if taken == self._okey else face_of(taken, self._okey)) if taken else 0
        self.points = 0
        self._following: str | None = None
        # For a hand and the tiles left over before it, the fewest points that it is known not to make.
        self._out_of_reach: dict[tuple[int, int], int] = {}

    @property
    def complete(self) -> bool:
        """Whether the sets drafted so far are a legal move."""
        if not self.melds or self._owed:
            return False
        if self.melds[0].kind == "pair":
            return self._pairs_short <= 0
        return self._points_short <= 0 or (self._whole_hand and self._tiles_left == 1)

    def add(self, piece: Piece) -> None:
        tiles = tuple(tile_for(face, self._okey) if face else self._okey for face in piece.faces)
        self._tiles_left -= len(tiles)
        if len(tiles) == 1:
            tiles = self.melds.pop().tiles + tiles
        self.melds.append(NewMeld(piece.kind, tiles))
        self._hand -= piece.packed
        self.points += piece.points
        self._following = piece.following
        if piece.packed & self._owed:
            self._owed = 0

    def next_pieces(self) -> Iterator[Piece]:
        hand, short = self._hand, self._points_short
        for piece in pieces.extensions_in(hand, self._following):
            if self._leads_on(piece, hand, short, self._owed, MOST_TILES_ADDED):
                yield piece
        # Most hands cannot open at all, which one search settles.
        if self._may_lay_sets and self._can_end(hand, short, self._owed):
            for piece in pieces.sets_in(hand):
                is_an_action = piece.kind == "group" or len(piece.faces) == 3
                if is_an_action and self._leads_on(piece, hand, short, self._owed, MOST_TILES_ADDED):
                    yield piece
        if self._may_lay_pairs and (self._opened or pieces.most_pairs(hand) >= self._pairs_short):
            yield from filter(self._pair_leads_on, pieces.pairs_in(hand))

    @property
    def _points_short(self) -> int:
        return 0 if self._opened else self._board.points_needed - self.points

    @property
    def _pairs_short(self) -> int:
        return 0 if self._opened else self._board.pairs_needed - len(self.melds)

    @property
    def _may_lay_sets(self) -> bool:
        if self._opened:
            return self._opened == "sets"
        return not self.melds or self.melds[0].kind != "pair"

    @property
    def _may_lay_pairs(self) -> bool:
        if self._opened:
            return "pairs" in self._board.opened
        return not self.melds or self.melds[0].kind == "pair"

    def _pair_leads_on(self, pair: Piece) -> bool:
        if self._opened:
            return self._leads_on(pair, self._hand, 0, self._owed, 0)
        hand, short = self._hand - pair.packed, self._pairs_short - 1
        if pair.packed & self._owed or not self._owed:
            return _pairs_open(hand, short)
        using = (other for other in pieces.pairs_in(hand) if other.packed & self._owed)
        return any(_pairs_open(hand - other.packed, short - 1) for other in using)

    def _leads_on(self, piece: Piece, hand: int, short: int, owed: int, tiles_to_add: int) -> bool:
        hand, short, owed = hand - piece.packed, short - piece.points, 0 if piece.packed & owed else owed
        if self._can_end(hand, short, owed):
            return True
        longer = pieces.extensions_in(hand, piece.following) if tiles_to_add else ()
        return any(self._leads_on(more, hand, short, owed, tiles_to_add - 1) for more in longer)

    def _can_end(self, hand: int, short: int, owed: int) -> bool:
        """Whether new sets from `hand` can make the move legal."""
        if not self._reaches(hand, short, 0):
            return False
        if not owed:
            return True
        sets = [*pieces.sets_in(hand)] if self._may_lay_sets else []
        if self._opened and self._may_lay_pairs:
            sets += pieces.pairs_in(hand)
        return any(self._reaches(hand - each.packed, short - each.points, 0) for each in sets if each.packed & owed)

    def _reaches(self, hand: int, short: int, left_over: int) -> bool:
        """Whether runs and groups can make `short` points and leave a tile to throw, or else leave only that tile.

        The highest tile is in a set or is left over. `left_over` counts such tiles, up to 2.
        """
        if short <= 0 and (hand or left_over):
            return True
        if hand < FIRST_FACE:
            return self._whole_hand and left_over + (hand & OKEYS) == 1
        if left_over > 1 and pieces.most_points(hand) < short:
            return False
        if self._out_of_reach.get((hand, left_over), short + 1) <= short:
            return False
        tile, sets = pieces.highest(hand)
        for each in sets:
            if self._reaches(hand - each.packed, short - each.points, left_over):
                return True
        if self._reaches(hand - tile, short, 2 if left_over else 1):
            return True
        self._out_of_reach[hand, left_over] = short
        return False


def _pairs_open(hand: int, short: int) -> bool:
    """Whether `hand` has so many pairs more, and a tile to throw."""
    return pieces.most_pairs(hand) >= short and pieces.tiles_in(hand) > 2 * max(short, 0)

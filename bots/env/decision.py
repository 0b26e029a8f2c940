"""One seat's way from a `Sight` to a move. In 101 that can take several actions."""

from collections.abc import Callable
from functools import partial
from operator import index
from typing import SupportsIndex, TypeAlias

from bots.env import actions
from bots.env.draft import Draft
from bots.env.pieces import Piece
from bots.env.slots import slots_in
from games.engine import turns
from games.engine.moves import Discard, Draw, Finish, LayMelds, LayOff, Move, NewMeld, Return, Swap
from games.engine.referees import referee_for
from games.engine.sight import Sight
from games.engine.yuzbir import legal
from games.engine.yuzbir.position import Position

# What an action does: it is a move, or it is called to give one, or None if more actions must follow.
_Effect: TypeAlias = Move | Callable[[], Move | None]


class Decision:
    """It reads nothing of `sight.legal_moves`, which in 101 lists only one of the ways to meld."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self.slots = slots_in(sight)
        self.names = actions.CLASSIC if sight.board is None else actions.YUZBIR
        self.drafted: list[NewMeld] = []
        self.drafted_points = 0
        # One of the moves that put the chosen tile on the table, while its place has yet to be chosen.
        self.placing: LayOff | Swap | None = None
        self.allowed: dict[int, _Effect] = {}
        if sight.board is not None:
            self.position = Position.of(sight)
        if sight.turn != sight.seat:
            return
        if sight.board is None or sight.phase == "draw":
            self._allow(referee_for(sight.rules).legal_moves(sight))
        else:
            self._allow_lays(self.position)

    def choose(self, action: SupportsIndex) -> Move | None:
        """The move, if this action completes one."""
        try:
            effect = self.allowed[index(action)]
        except (KeyError, TypeError):
            raise ValueError(self._why_not(action)) from None
        return effect() if callable(effect) else effect

    def action_of(self, move: Move) -> int:
        """For any move that lays nothing on the table."""
        if isinstance(move, Discard):
            return actions.DISCARD + self.slots[move.tile]
        if isinstance(move, Draw):
            return actions.DRAW if move.source == "pile" else actions.TAKE
        if isinstance(move, Finish):
            return actions.FINISH + self.slots[move.tile]
        return actions.RETURN if isinstance(move, Return) else actions.SHOW

    def _allow(self, moves: tuple[Move, ...]) -> None:
        self.allowed = {self.action_of(move): move for move in moves}

    def _allow_lays(self, position: Position) -> None:
        self._allow((Return(),) if position.board.must_use else turns.discards(self.sight))
        if position.opened:
            places: dict[int, list[LayOff | Swap]] = {}
            for first, moves in (actions.LAY_OFF, legal.lay_offs(position)), (actions.SWAP, legal.okey_swaps(position)):
                for move in moves:
                    places.setdefault(first + self.slots[move.tile], []).append(move)
            for action, fitting in places.items():
                self.allowed[action] = fitting[0] if len(fitting) == 1 else partial(self._ask_where, fitting)
        kinds = self._allow_pieces(Draft(position))
        # A pair may be on offer only because a run or a group can follow it with the taken tile.
        if "pair" in kinds and (pairs := legal.pairs_to_lay(position)):
            self.allowed[actions.BEST_PAIRS] = LayMelds(pairs)
        if kinds - {"pair"} or (kinds and position.opened == "sets"):
            self.allowed[actions.BEST_SETS] = self._best_sets

    def _best_sets(self) -> Move:
        return LayMelds(legal.sets_to_lay(self.position))

    def _allow_pieces(self, draft: Draft) -> set[str]:
        """Gives their kinds."""
        following = list(draft.next_pieces())
        self.allowed |= {piece.action: partial(self._add, draft, piece) for piece in following}
        return {piece.kind for piece in following}

    def _add(self, draft: Draft, piece: Piece) -> None:
        draft.add(piece)
        self.drafted, self.drafted_points = draft.melds, draft.points
        self.allowed = {actions.LAY: LayMelds(tuple(draft.melds))} if draft.complete else {}
        self._allow_pieces(draft)

    def _ask_where(self, moves: list[LayOff | Swap]) -> None:
        self.placing = moves[0]
        self.allowed = {
            actions.on_meld(move.meld, move.end if isinstance(move, LayOff) else None): move for move in moves
        }

    def _why_not(self, action: object) -> str:
        if not self.allowed:
            return f"It is not the turn of seat {self.sight.seat}."
        try:
            number = index(action)  # type: ignore[arg-type]
        except TypeError:
            number = -1
        if number not in range(len(self.names)):
            return f"{action!r} is not an action. Actions are whole numbers from 0 to {len(self.names) - 1}."
        return f"Action {number} ({self.names[number]}) is not allowed now. Choose one whose action_mask is 1."

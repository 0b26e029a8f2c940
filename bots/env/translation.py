"""Between the bots' sights and moves, and the environment's observations and actions."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import SupportsIndex

from bots.arena.answers import well_formed
from bots.env import actions, observation
from bots.env.decision import Decision
from bots.env.observation import Observation, observation_of
from games.engine.events import Meld, TileLaidOff, TilesMelded
from games.engine.moves import Discard, Finish, Move, Refusal
from games.engine.options import VARIANTS, ClassicRules, read_variant
from games.engine.sight import Sight
from games.engine.tiles import Tile, face_of, in_order
from games.engine.yuzbir.position import Lay, Position


def action_names(variant: str) -> tuple[str, ...]:
    """Each action's name, at its number."""
    return actions.CLASSIC if _is_classic(variant) else actions.YUZBIR


def layout(variant: str) -> dict[str, slice]:
    """Where each field lies in an observation."""
    return observation.slices_of(observation.CLASSIC if _is_classic(variant) else observation.YUZBIR)


def encode(sight: Sight, chosen: Iterable[SupportsIndex] = ()) -> Observation:
    """The observation and its mask. `chosen` are the actions so far of a move that takes several."""
    decision, move = _followed(sight, chosen)
    if move is not None:
        raise ValueError(f"These actions complete the move {move}. Play it, and encode the next sight.")
    return observation_of(decision)


def move_for(sight: Sight, chosen: Iterable[SupportsIndex]) -> Move | None:
    """The move that these actions make, or None if it needs more of them."""
    return _followed(sight, chosen)[1]


def actions_for(sight: Sight, move: Move) -> list[int]:
    """The actions that make a legal move."""
    decision, move = Decision(sight), well_formed(move)
    if isinstance(move, Lay):
        if sight.board is not None and sight.turn == sight.seat and sight.phase == "discard":
            return _laying(decision, move)
    elif not isinstance(move, Discard | Finish) or move.tile in sight.hand:
        action = decision.action_of(move)
        if decision.allowed.get(action) == move:
            return [action]
    raise ValueError(f"{move} is not legal now.")


def as_bot(policy: Callable[[Observation], SupportsIndex]) -> Callable[[Sight, Random], Move]:
    """A bot for the arena or a server, from a function that picks an action for an observation."""

    def choose(sight: Sight, rng: Random) -> Move:
        decision, move = Decision(sight), None
        while move is None:
            move = decision.choose(policy(observation_of(decision)))
        return move

    return choose


def _is_classic(variant: str) -> bool:
    return isinstance(VARIANTS[read_variant(str(variant))].rules, ClassicRules)


def _followed(sight: Sight, chosen: Iterable[SupportsIndex]) -> tuple[Decision, Move | None]:
    decision, move = Decision(sight), None
    for action in chosen:
        if move is not None:
            raise ValueError(f"The move {move} is complete before action {action}.")
        move = decision.choose(action)
    return decision, move


def _laying(decision: Decision, move: Lay) -> list[int]:
    try:
        event = Position.of(decision.sight).judge(move)
    except Refusal as refusal:
        raise ValueError(f"{move} is not legal now: {refusal.detail}") from None
    if isinstance(event, TilesMelded):
        return [*(action for meld in event.melds for action in _drafting(meld, decision.sight.okey)), actions.LAY]
    first, end = (actions.LAY_OFF, event.end) if isinstance(event, TileLaidOff) else (actions.SWAP, None)
    action = first + decision.slots[event.tile]
    return [action] if decision.choose(action) else [action, actions.on_meld(event.meld, end)]


def _drafting(meld: Meld, okey: Tile) -> Iterator[int]:
    if meld.kind == "run":
        faces = tuple(None if tile == okey else face_of(tile, okey) for tile in meld.tiles)
        yield actions.SETS["run", faces[:3]]
        yield from (actions.EXTEND if face else actions.EXTEND_OKEY for face in faces[3:])
    else:
        plain = in_order(face_of(tile, okey) for tile in meld.tiles if tile != okey)
        yield actions.SETS[meld.kind, (*plain, *[None] * meld.tiles.count(okey))]

"""Each move with its reason. The codes and the names of the facts are part of the API."""

from bots.brain.choice import Choice, Facts
from games.engine.classic.solver import Outlook
from games.engine.events import HandKind
from games.engine.moves import Discard, Draw, Finish, Show
from games.engine.tiles import Tile


def show(tile: Tile) -> Choice:
    return Choice(
        Show(), f"Show {tile}, the indicator's twin: it costs your opponents a point.", "show", {"tile": tile}
    )


def finish(tile: Tile, kind: HandKind, with_okey: bool) -> Choice:
    rest = "seven pairs" if kind == "pairs" else "all in runs and groups"
    if with_okey:
        reason = f"Finish with {tile}: the rest are {rest}, and finishing with the okey counts double."
        return Choice(Finish(tile), reason, "finish_okey", {"tile": tile, "kind": kind})
    return Choice(Finish(tile), f"Finish with {tile}: the rest are {rest}.", "finish", {"tile": tile, "kind": kind})


def draw(offer: Tile | None) -> Choice:
    why = f"it promises more than {offer}" if offer else "there is no discard to take"
    return Choice(Draw("pile"), f"Draw from the pile: {why}.", "draw", {"tile": offer})


def take_fitting(tile: Tile) -> Choice:
    return Choice(Draw("discard"), f"Take {tile}: it fits your hand.", "take_fitting", {"tile": tile})


def throw_loose(tile: Tile) -> Choice:
    return Choice(Discard(tile), f"Throw {tile}: it fits your hand least.", "throw_loose", {"tile": tile})


def take_okey(tile: Tile) -> Choice:
    return Choice(Draw("discard"), f"Take {tile}: it is an okey.", "take_okey", {"tile": tile})


def take_winning(tile: Tile) -> Choice:
    return Choice(Draw("discard"), f"Take {tile}: you can finish with it.", "take_winning", {"tile": tile})


def take_nearer(tile: Tile, kind: HandKind, after: Outlook) -> Choice:
    reason = f"Take {tile}: it brings you nearer, to {_prospects(kind, after)}."
    return Choice(Draw("discard"), reason, "take_nearer", {"tile": tile, **_facts(kind, after)})


def take_wider(tile: Tile, kind: HandKind, after: Outlook) -> Choice:
    reason = f"Take {tile}: it gives you more ways in. You stay {_prospects(kind, after)}."
    return Choice(Draw("discard"), reason, "take_wider", {"tile": tile, **_facts(kind, after)})


def throw(tile: Tile, kind: HandKind, after: Outlook) -> Choice:
    reason = f"Throw {tile}: that leaves you {_prospects(kind, after)}."
    return Choice(Discard(tile), reason, "throw", {"tile": tile, **_facts(kind, after)})


def play_on(tile: Tile, kind: HandKind, without_okey: Outlook) -> Choice:
    reason = (
        f"Throw {tile} and play on: you can still finish next turn, and "
        f"{_tiles(without_okey.unseen, 'unseen tile')} would let you finish with the okey."
    )
    return Choice(Discard(tile), reason, "play_on", {"tile": tile, **_facts(kind, without_okey), "distance": 0})


def _prospects(kind: HandKind, outlook: Outlook) -> str:
    win = "seven pairs" if kind == "pairs" else "a win"
    return f"{_tiles(outlook.distance, 'tile')} from {win}, and {_tiles(outlook.unseen, 'unseen tile')} would help"


def _tiles(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _facts(kind: HandKind, outlook: Outlook) -> Facts:
    helping = tuple(tile for tile, unseen in outlook.helping.items() if unseen)
    return {"kind": kind, "distance": outlook.distance, "helping": helping, "unseen": outlook.unseen}

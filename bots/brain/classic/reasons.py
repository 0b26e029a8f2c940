"""Each move with its reason. The codes and the names of the facts are part of the API."""

from bots.brain.choice import Choice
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


def draw() -> Choice:
    return Choice(Draw("pile"), "Draw from the pile: there is no discard worth taking.", "draw")


def take_fitting(tile: Tile) -> Choice:
    return Choice(Draw("discard"), f"Take {tile}: it fits your hand.", "take_fitting", {"tile": tile})


def throw_loose(tile: Tile) -> Choice:
    return Choice(Discard(tile), f"Throw {tile}: it fits your hand least.", "throw_loose", {"tile": tile})

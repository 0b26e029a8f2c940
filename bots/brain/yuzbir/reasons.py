"""Says why a move is made, from what the move does."""

from bots.brain.choice import Choice
from games.engine.moves import Discard, Draw, LayMelds, LayOff, Move, NewMeld, Swap
from games.engine.sight import Sight
from games.engine.tiles import Tile, without
from games.engine.yuzbir.melds import points, tiles_of
from games.engine.yuzbir.position import Position
from games.engine.yuzbir.solver import best_opening

_REASONS = {
    "draw_pile": "Draw from the pile.",
    "take_to_open": "Take {tile}: you can open with it.",
    "take_to_lay": "Take {tile}: you can put it on the table.",
    "give_back": "Give {tile} back and draw from the pile.",
    "open_sets": "Open with {points} points.",
    "open_pairs": "Open with {pairs} pairs.",
    "meld_more": "Meld {count} more tiles.",
    "lay_off": "Lay {tile} off on set {meld}.",
    "swap_okey": "Swap {tile} for the okey in set {meld}.",
    "go_out": "Throw {tile} and go out.",
    "throw_fined": "Throw {tile}, though it costs a fine.",
    "throw_to_open": "Throw {tile}, keeping {points} of {points_needed} points and {pairs} of {pairs_needed} pairs.",
    "throw_to_shed": "Throw {tile}: it costs no fine, and it would count against you.",
    "throw_and_wait": "Throw {tile} and wait to open: that promises more than opening now.",
    "throw_and_hold": "Throw {tile} and lay no more yet: keeping tiles back promises more.",
}


def explained(sight: Sight, move: Move) -> Choice:
    code, facts = _why(sight, move)
    return Choice(move, _REASONS[code].format(**facts), code, facts)


def _why(sight: Sight, move: Move) -> tuple[str, dict[str, int | Tile | None]]:
    position = Position.of(sight)
    match move:
        case Draw("pile"):
            return "draw_pile", {}
        case Draw():
            return "take_to_lay" if position.opened else "take_to_open", {"tile": sight.on_offer}
        case LayMelds(melds):
            return _why_meld(position, melds)
        case LayOff(meld, tile):
            return "lay_off", {"tile": tile, "meld": meld}
        case Swap(meld, tile):
            return "swap_okey", {"tile": tile, "meld": meld}
        case Discard(tile):
            return _why_throw(position, tile, sight.legal_moves)
    return "give_back", {"tile": position.board.must_use}


def _why_meld(position: Position, melds: tuple[NewMeld, ...]) -> tuple[str, dict[str, int | Tile | None]]:
    if position.opened:
        return "meld_more", {"count": len(tiles_of(melds))}
    if melds[0].kind == "pair":
        return "open_pairs", {"pairs": len(melds)}
    return "open_sets", {"points": points(melds, position.okey)}


def _why_throw(position: Position, tile: Tile, legal: tuple[Move, ...]) -> tuple[str, dict[str, int | Tile | None]]:
    if len(position.hand) == 1:
        return "go_out", {"tile": tile}
    if tile in position.fined_tiles():
        return "throw_fined", {"tile": tile}
    if position.opened:
        could_lay = any(isinstance(move, LayMelds | LayOff | Swap) for move in legal)
        return "throw_and_hold" if could_lay else "throw_to_shed", {"tile": tile}
    if any(isinstance(move, LayMelds) and move.melds[0].kind != "pair" for move in legal):
        return "throw_and_wait", {"tile": tile}
    kept, board = best_opening(without(position.hand, tile), position.okey), position.board
    needed = {"points_needed": board.points_needed, "pairs_needed": board.pairs_needed}
    return "throw_to_open", {"tile": tile, "points": kept.points, "pairs": kept.pairs, **needed}

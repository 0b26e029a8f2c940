"""One seat's view of the table, as text."""

from bots.env.decision import Decision
from games.engine.events import SEATS
from games.engine.sight import Sight
from games.engine.tiles import in_order


def text_of(decision: Decision) -> str:
    sight = decision.sight
    now = "The round is over." if sight.turn is None else f"Seat {sight.turn} is to {sight.phase}."
    pot = f", pot {sight.pot}" if sight.pot else ""
    lines = [f"Round {sight.round}: indicator {sight.indicator}, okey {sight.okey}, pile {sight.pile}{pot}. {now}"]
    lines += [_seat(sight, seat) for seat in SEATS]
    if sight.board:
        lines += [f"Meld {meld.id}, of seat {meld.seat}: {' '.join(meld.tiles)}" for meld in sight.board.melds]
    lines.append(f"Hand of seat {sight.seat}: {' '.join(in_order(sight.hand))}")
    if sight.board and sight.board.must_use:
        lines.append(f"Taken: {sight.board.must_use}")
    lines += [f"Drafted: {' '.join(meld.tiles)}" for meld in decision.drafted]
    if decision.placing:
        lines.append(f"Placing: {decision.placing.tile}")
    return "\n".join(lines)


def _seat(sight: Sight, seat: int) -> str:
    facts = [f"score {sight.scores[seat]}", f"{sight.hand_sizes[seat]} tiles"]
    if sight.board and sight.board.opened[seat]:
        facts.append(f"opened with {sight.board.opened[seat]}")
    if sight.board and sight.board.fines[seat]:
        facts.append(f"fined {sight.board.fines[seat]}")
    return f"Seat {seat}: {', '.join(facts)}, stack {' '.join(sight.discards[seat]) or 'empty'}"

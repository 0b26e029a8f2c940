"""Times the classic solver beside okey-solver-py, on hands that neither has seen.

python -m benchmarks.solver
"""

import random
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from time import process_time
from typing import Any

import okey_solver as peer
from psutil import Process
from rich.console import Console
from rich.table import Table

from games.engine.classic.solver import solver_for
from games.engine.classic.solver.runs import RUNS
from games.engine.classic.solver.yields import NOTHING
from games.engine.tiles import COLOURS, FALSE_JOKER, FULL_SET, Tile, colour, number, without

INDICATOR, OKEY = "R4", "R5"
DECK = without(FULL_SET, INDICATOR)
WARM_UP, BATCHES, OUR_HANDS, PEER_HANDS = 50_000, 5, 4_000, 200
PEER_MODES = ("greedy", "backtracking", "hybrid", "beam")
PEER_COLOURS = {"Y": "YELLOW", "B": "BLUE", "K": "BLACK", "R": "RED", FALSE_JOKER: "JOKER"}
COLD_START = """
from time import process_time
start = process_time()
from games.engine.classic.solver import solver_for
solver_for("R5", wrap=True, false_jokers_wild=False, pairs=True).sets_distance({hand})
print(process_time() - start)
"""

rng = random.Random(1)
BARE = Process().memory_info().rss


def dealt() -> list[Tile]:
    return rng.sample(DECK, 14)


def any_set(size: int) -> list[Tile]:
    if size < 5 and rng.random() < 0.4:
        value = rng.randint(1, 13)
        return [f"{each}{value}" for each in rng.sample(COLOURS, size)]
    each, low = rng.choice(COLOURS), rng.randint(0, 14 - size)
    return [f"{each}{place % 13 + 1}" for place in range(low, low + size)]


def near_winning() -> list[Tile]:
    """A winning hand with as many okeys as chance gives, and then none, one or two tiles changed."""
    while True:
        sizes = rng.choice(((3, 3, 3, 5), (3, 3, 4, 4), (4, 5, 5)))
        hand = [FALSE_JOKER if tile == OKEY else tile for size in sizes for tile in any_set(size)]
        rng.shuffle(hand)
        changed = [OKEY] * dealt().count(OKEY) + rng.sample(DECK, rng.randint(0, 2))
        hand[: len(changed)] = changed
        if all(hand.count(tile) <= 2 - (tile == INDICATOR) for tile in hand):
            return hand


def for_peer(hand: list[Tile]) -> list[peer.Tile]:
    return [
        peer.Tile(id=str(place), color=PEER_COLOURS[colour(tile)], value=0 if tile == FALSE_JOKER else number(tile))
        for place, tile in enumerate(hand)
    ]


def microseconds(solve: Callable[[Any], object], hands: Sequence[object]) -> float:
    start = process_time()
    for hand in hands:
        solve(hand)
    return (process_time() - start) / len(hands) * 1e6


def compare(deal: Callable[[], list[Tile]]) -> dict[str, float]:
    """Mean times. The contestants take turns, so that a busy machine slows them alike."""
    solver = solver_for(OKEY, wrap=True, false_jokers_wild=False, pairs=True)
    okey = peer.OkeyMeta(color=PEER_COLOURS[colour(OKEY)], value=number(OKEY))
    times = {"first": microseconds(solver.sets_distance, [deal() for _ in range(1_000)])}
    microseconds(solver.sets_distance, [deal() for _ in range(WARM_UP)])
    for _ in range(BATCHES):
        batch = {
            "win": microseconds(solver.win, [deal() for _ in range(OUR_HANDS)]),
            "distance": microseconds(solver.sets_distance, [deal() for _ in range(OUR_HANDS)]),
        }
        hands = [for_peer(deal()) for _ in range(PEER_HANDS)]
        for mode in PEER_MODES:
            engine = peer.create_standard_okey_solver(mode)
            batch[mode] = microseconds(partial(engine.find_best_arrangement, okey_meta=okey), hands)
        for name, time in batch.items():
            times[name] = times.get(name, 0) + time / BATCHES
    return times


def megabytes_when_full() -> float:
    """Pads the memos to their limits with entries of the largest size, which spoils them for any further use."""
    for runs in RUNS.values():
        for memo in (runs.yields, runs.helping, runs.spare):
            while len(memo) < memo.limit:
                memo[rng.getrandbits(34)] = NOTHING if memo is runs.yields else rng.getrandbits(26)
    return (Process().memory_info().rss - BARE) / 1e6


def main() -> None:
    table = Table("Hands", "Peer's fastest mode", "Win check", "Distance", "Distance, first 1,000")
    for name, deal in (("dealt", dealt), ("near-winning", near_winning)):
        times = compare(deal)
        mode = min(PEER_MODES, key=times.__getitem__)
        ours = (f"{times[each]:.1f} µs, {times[mode] / times[each]:.0f}x" for each in ("win", "distance", "first"))
        table.add_row(name, f"{times[mode]:.0f} µs, {mode}", *ours)
    Console().print(table)
    seconds = subprocess.check_output([sys.executable, "-c", COLD_START.format(hand=dealt())])
    print(f"Cold start, from the import to the first distance: {float(seconds) * 1e3:.0f} ms")
    print(f"Growth of this whole process, with every memo full: {megabytes_when_full():.0f} MB")


if __name__ == "__main__":
    main()

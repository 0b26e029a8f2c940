"""Times 101's solver beside the tests' brute force, on 22 tiles that neither has seen.

python -m benchmarks.yuzbir_solver
"""

import random
from collections.abc import Callable
from statistics import median
from time import process_time

from rich.console import Console
from rich.table import Table

from games.engine.tiles import FACES, Tiles, number
from games.engine.yuzbir.solver import MOST_TILES, best_opening
from tests.engine.yuzbir_brute_force import outcomes

OKEY = "R5"
OUR_HANDS, BASELINE_HANDS = 1000, 20
KINDS = {
    "dealt, no okey": (range(1, 14), 0),
    "dealt, two okeys": (range(1, 14), 2),
    "four numbers only, two okeys": (range(9, 13), 2),
}

rng = random.Random(1)


def dealt(numbers: range, okeys: int) -> Tiles:
    pool = ["J" if face == OKEY else face for face in FACES if number(face) in numbers] * 2
    return (*rng.sample(pool, MOST_TILES - okeys), *[OKEY] * okeys)


def timed(solve: Callable[[Tiles], int], hands: list[Tiles]) -> tuple[list[int], list[float]]:
    """The answers, and the milliseconds that each took."""
    answers, times = [], []
    for hand in hands:
        start = process_time()
        answers.append(solve(hand))
        times.append((process_time() - start) * 1e3)
    return answers, times


def main() -> None:
    table = Table("22 tiles", "Median", "Slowest", "Brute force, median", "Ratio")
    for name, kind in KINDS.items():
        hands = [dealt(*kind) for _ in range(OUR_HANDS)]
        points, ours = timed(lambda hand: best_opening(hand, OKEY).points, hands)
        expected, slow = timed(lambda hand: max(outcomes(hand, OKEY).values()), hands[:BASELINE_HANDS])
        if points[:BASELINE_HANDS] != expected:
            raise SystemExit(f"The solver and the brute force disagree on {name}.")
        times = (f"{median(ours):.2f} ms", f"{max(ours):.1f} ms", f"{median(slow):.1f} ms")
        table.add_row(name, *times, f"{median(slow) / median(ours):.0f}x")
    Console().print(table)


if __name__ == "__main__":
    main()

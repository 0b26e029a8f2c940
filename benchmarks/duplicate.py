"""How much sooner duplicate scoring tells `hard` from `medium` than plain scoring: python -m benchmarks.duplicate

Each deck is a stage of one round. `hard` plays it from every seat against three `medium`, and three more tables of
`medium` play the same deal. Each of those four matches is then scored both ways, by the tournaments' own code.
"""

import argparse
import os
from random import Random
from statistics import NormalDist, fmean, quantiles, stdev

from bots.arena.duel import ArenaGame, Contest, Tally
from bots.arena.run import by_deck
from games.engine.events import SEATS
from games.engine.options import VARIANTS
from games.tournaments.scoring import MOST_POINTS, duplicate_points, outcome_of, plain_points

OTHER_TABLES = 3
EVEN = MOST_POINTS / 2
SURE = NormalDist().inv_cdf(0.95)


def points_both_ways(contest, number):
    """The challenger's plain points and duplicate points, from each seat."""

    def play(own, salt=""):
        return outcome_of(ArenaGame(contest, number, own, Tally(), salt).play(), [])

    others = [play((), f":{table}") for table in range(OTHER_TABLES)]
    return [
        (plain_points(own, teams=False)[seat], duplicate_points([own, *others], teams=False)[0][seat])
        for seat, own in ((seat, play((seat,))) for seat in SEATS)
    ]


def points_of(decks, way):
    return [match[way] for deck in decks for match in deck]


def stages_needed(points):
    """After this many, the challenger's total is above the even one 19 times in 20."""
    return (SURE * stdev(points) / max(fmean(points) - EVEN, 1e-6)) ** 2


def times_sooner(decks):
    return stages_needed(points_of(decks, 0)) / stages_needed(points_of(decks, 1))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decks", type=int, default=450)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    contest = Contest("hard", "medium", "classic", VARIANTS["classic"].rules, "duplicate")
    decks = list(by_deck(points_both_ways, contest, options.decks, options.jobs))
    for way, name in enumerate(("Plain", "Duplicate")):
        points = points_of(decks, way)
        print(f"{name}: {fmean(points):.3f} points, deviation {stdev(points):.3f}, {stages_needed(points):.0f} stages")
    rng = Random(0)
    low, *_, high = quantiles((times_sooner(rng.choices(decks, k=len(decks))) for _ in range(1000)), n=40)
    print(f"Duplicate is {times_sooner(decks):.2f} times as quick ({low:.2f} to {high:.2f}, 95% bootstrap over decks)")


if __name__ == "__main__":
    main()

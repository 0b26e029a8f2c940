"""The tables that the learner sits at."""

from numpy.random import Generator

from bots.brain.yuzbir.plan.planner import even_stakes
from bots.brain.yuzbir.views import house_of
from bots.training.yuzbir.games import Setting
from games.engine.options import YuzbirRules

TEAMS = 0.25
HOUSE_RULES = 0.25
# The chance that a rival is the learner too, so that it does not learn the medium bot's faults alone.
OWN_KIND = 0.2


def any_setting(rng: Generator) -> Setting:
    teams = rng.random() < TEAMS
    rules = _house_rules(teams, rng) if rng.random() < HOUSE_RULES else YuzbirRules(teams=teams)
    learners = 0b0101 if teams and rng.random() < 0.8 else 0b0001
    for seat in (1, 2, 3):
        learners |= (rng.random() < OWN_KIND) << seat
    return setting_of(rules, int(rng.integers(4)), learners)


def setting_of(rules: YuzbirRules, dealer: int, learners: int) -> Setting:
    return Setting(
        house_of(rules), rules.opening_points, rules.opening_pairs, dealer, learners, even_stakes(rules.teams)
    )


def _house_rules(teams: bool, rng: Generator) -> YuzbirRules:
    def sometimes() -> bool:
        return rng.random() < 0.3

    return YuzbirRules(
        teams=teams,
        escalating=sometimes(),
        opening_points=int(rng.integers(51, 202 if sometimes() else 122)) if sometimes() else 101,
        opening_pairs=int(rng.integers(4, 8)) if sometimes() else 5,
        lay_off_limit=(1, 3, None)[rng.integers(3)] if sometimes() else 2,
        lay_off_limit_per="meld" if sometimes() else "end",
        okey_in_hand="flat" if sometimes() else "multiplied",
        playable_fine=("opened", "never")[rng.integers(2)] if sometimes() else "always",
        swap_fine=sometimes(),
        feeding_fine=sometimes(),
    )

"""The variants, and the options that a table may change.

A game's log holds all its options. A field's default here is what logs from before that field played, so it never
changes; a new default for new games belongs in VARIANTS.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeAlias

from games.engine.notation import plain
from games.engine.option import OptionValues, count, flag, options_in, word
from games.engine.values import values_of
from okeyserver.sentences import Sentence


@dataclass(frozen=True, slots=True)
class ClassicRules:
    wrap: bool = flag(True, "A 1 may follow the 13, as in 12-13-1.")
    false_jokers_wild: bool = flag(False, "False jokers count as okeys in every way.")
    pairs: bool = flag(True, "Seven pairs win the round.")
    show: bool = flag(True, "Whoever is dealt the indicator's twin may show it for a point.")
    dealer_extra_tile: bool = flag(True, "The dealer gets a 15th tile and starts by throwing.")
    reshuffle: bool = flag(False, "An empty pile is refilled from the discards.")
    turn_limit: int = count(400, 1, 400, "The round is drawn after this many discards.")
    start_score: int = count(20, 1, 100, "The score that everyone starts on.")
    max_rounds: int = count(100, 1, 100, "The match ends after this many rounds at the latest.")
    teams: bool = flag(False, "Opposite seats are partners and share a score.")
    pot_growth: int = count(0, 0, 10, "Points added to the pot at each deal.")
    pot_on_pairs: bool = flag(False, "Finishing with pairs takes the pot too.")
    late_show: bool = flag(False, "A twin that was dealt may be shown until one's first throw.")
    show_can_end: bool = flag(True, "A show can take a score below 1.")
    stop_at_zero: bool = flag(True, "No score falls below 0, and the match ends when one gets there.")
    red_black_double: bool = flag(False, "With a red or black indicator, a finish costs the others double.")


@dataclass(frozen=True, slots=True)
class YuzbirRules:
    rounds: int = count(11, 1, 20, "How many rounds are scored.")
    lay_off_limit: int | None = count(
        2,
        1,
        10,
        "The most tiles laid off on one end of a run, or one meld, in a turn; null for no limit.",
        nullable=True,
    )
    teams: bool = flag(False, "Opposite seats are partners and share a total.")
    escalating: bool = flag(False, "Each opening must beat the round's best opening of its kind.")
    opening_points: int = count(101, 51, 201, "The points that an opening in runs and groups needs.")
    opening_pairs: int = count(5, 4, 7, "The pairs that an opening needs.")
    okey_in_hand: str = word(
        ("multiplied", "flat"), "Whether the 101 for an okey left in hand is doubled with the rest."
    )
    playable_fine: str = word(("always", "opened", "never"), "Who is fined for throwing a tile that fits a meld.")
    swap_fine: bool = flag(False, "A tile that would free an okey on the table counts as playable.")
    return_fine: bool = flag(False, "Giving a taken tile back costs 101.")
    feeding_fine: bool = flag(False, "When a player opens with the tile that you threw, you pay 101.")
    lay_off_limit_per: str = word(("end", "meld"), "What lay_off_limit counts on: each end of a run, or each meld.")
    score_limit: int | None = count(
        None, 101, 5000, "The match also ends after the round in which a total reaches this.", nullable=True
    )


Rules: TypeAlias = ClassicRules | YuzbirRules
VariantId: TypeAlias = Annotated[str, "Variant"]


@dataclass(frozen=True, slots=True)
class Variant:
    title: str
    description: str
    rules: Rules


VARIANTS = {
    "classic": Variant("Classic", "Everyone starts on 20 and loses points when another finishes.", ClassicRules()),
    "casual": Variant(
        "Casual",
        "The short form: the first to finish wins.",
        ClassicRules(
            wrap=False,
            false_jokers_wild=True,
            pairs=False,
            show=False,
            dealer_extra_tile=False,
            reshuffle=True,
            turn_limit=150,
            start_score=1,
        ),
    ),
    "partnership": Variant("Partnership", "Classic in two teams (eşli).", ClassicRules(teams=True)),
    "canak": Variant("Çanak", "Classic with a pot for whoever finishes with an okey.", ClassicRules(pot_growth=2)),
    "101": Variant("101", "Yüzbir: open with 101 points, lay tiles off, and score low.", YuzbirRules()),
}
_TURKISH_NAMES = {"yuzbir": "101", "esli": "partnership", "klasik": "classic"}


class BadOption(ValueError):
    def __init__(self, option: str, sentence: Sentence) -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.option = option


def read_variant(typed: str) -> str:
    """The variant's id, from that or its Turkish name, however it was typed."""
    name = plain(typed.strip())
    name = _TURKISH_NAMES.get(name, name)
    if name not in VARIANTS:
        raise BadOption(
            "variant",
            Sentence("{text!r} is not a variant. Choose from: {choices}.", text=typed, choices=list(VARIANTS)),
        )
    return name


def resolve(variant: str, changes: Mapping[str, Any]) -> Rules:
    """The variant's preset with `changes` applied, each checked for its name, type and range."""
    preset = VARIANTS[variant].rules
    known = options_in(preset)
    values = {}
    for name, typed in changes.items():
        if name not in known:
            raise BadOption(
                name,
                Sentence(
                    "{option!r} is not an option of {variant}. It has: {choices}.",
                    option=name[:40],
                    variant=variant,
                    choices=list(known),
                ),
            )
        values[name] = known[name].read(typed)
        if not known[name].allows(values[name]):
            raise BadOption(name, known[name].demand(name))
    return replace(preset, **values)


def options_of(rules: Rules) -> OptionValues:
    return values_of(rules)


def recorded_rules(variant: str, options: Mapping[str, Any]) -> Rules:
    """The rules that a log names, whatever the preset says today."""
    return type(VARIANTS[variant].rules)(**options)

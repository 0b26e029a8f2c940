"""Analysing any hand, with no game."""

from collections import Counter

import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from bots.analysis import Distances, FinishingTile, RankedDiscard, distances, finishing_tiles, ranked_discards
from games.api.fields import RuleChanges, TileList, TileText, VariantName, read_rules, read_variant, reading_tiles
from games.engine.classic.scoring import colour_multiplier
from games.engine.classic.solver import Arrangement, Kind, solver_for
from games.engine.notation import check_copies, read_tile, read_tiles
from games.engine.options import ClassicRules
from games.engine.tiles import FALSE_JOKER, Tile, Tiles, okey_for
from games.engine.yuzbir.solver import MOST_TILES, Opening, best_opening
from okeyserver.http.answers import answer
from okeyserver.http.endpoints import Endpoint, OneOf, operation
from okeyserver.http.parsing import Fields
from okeyserver.http.problems import invalid
from okeyserver.http.quotas import Quota
from okeyserver.sentences import Sentence

ANALYSES = Quota("analyses", 3_000, 60, "analysed hands")


class HandToAnalyse(Fields):
    tiles: TileList
    """The hand, as a list or as one string."""
    indicator: TileText
    """The tile that was turned up."""
    variant: VariantName = "classic"
    rules: RuleChanges = {}
    seen: TileList | None = None
    """Other tiles that you know to be out of reach, such as discards. Leave out the hand and the indicator."""


class HandAnalysis(msgspec.Struct):
    """The answer for the classic family."""

    okey: Tile
    """The tile that is wild."""
    distance: Distances
    """How far the hand is from a win."""
    finishes: list[FinishingTile]
    """The throws that win, from the best down. It is empty for 14 tiles."""
    kind: Kind
    """The nearer kind of win."""
    arrangement: Arrangement
    """The hand, laid out for that kind."""
    discards: list[RankedDiscard]
    """Every throw, from the best down. It is empty for 14 tiles."""


class OpeningAnalysis(msgspec.Struct):
    """The answer for 101."""

    okey: Tile
    """The tile that is wild."""
    opening: Opening
    """The best that the hand can lay."""


class Analysis(Endpoint):
    tag = "analysis"

    @operation(
        "analyse_hand", {200: OneOf(HandAnalysis, OpeningAnalysis)}, scope="none", access="anyone", quota=ANALYSES
    )
    def post(self, request: Request, body: HandToAnalyse) -> HttpResponse:
        """Analyse 14 or 15 tiles, or up to 22 for 101."""
        rules = read_rules(read_variant(body.variant), body.rules)
        tiles, indicator = _read_hand(body)
        seen = _read_seen(body, tiles, indicator)
        if isinstance(rules, ClassicRules):
            return answer(_classic(tiles, indicator, seen, rules))
        if not 1 <= len(tiles) <= MOST_TILES:
            raise invalid(
                "tiles",
                Sentence(
                    "A hand of 101 has 1 to {maximum} tiles, but this one has {count}.",
                    maximum=MOST_TILES,
                    count=len(tiles),
                ),
            )
        return answer(OpeningAnalysis(okey_for(indicator), best_opening(tiles, okey_for(indicator))))


def _read_hand(body: HandToAnalyse) -> tuple[Tiles, Tile]:
    with reading_tiles("indicator"):
        indicator = read_tile(body.indicator)
    if indicator == FALSE_JOKER:
        raise invalid("indicator", Sentence("{tile}, the false joker, cannot be the indicator.", tile=FALSE_JOKER))
    with reading_tiles("tiles"):
        tiles = read_tiles(body.tiles)
        check_copies(tiles)
    if tiles.count(indicator) == 2:
        raise invalid(
            "tiles",
            Sentence("{indicator} appears twice, but one of the game's two is the indicator.", indicator=indicator),
        )
    return tiles, indicator


def _read_seen(body: HandToAnalyse, tiles: Tiles, indicator: Tile) -> Tiles:
    with reading_tiles("seen"):
        seen = read_tiles(body.seen or ())
        check_copies(seen)
    for tile, copies in Counter(seen).items():
        held = tiles.count(tile)
        if copies + held + (tile == indicator) <= 2:
            continue
        if tile == indicator:
            detail = Sentence(
                "The game has only two of {tile}, but there is the indicator, {held} in the hand and {seen} in `seen`.",
                tile=tile,
                held=held,
                seen=copies,
            )
        else:
            detail = Sentence(
                "The game has only two of {tile}, but there are {held} in the hand and {seen} in `seen`.",
                tile=tile,
                held=held,
                seen=copies,
            )
        raise invalid("seen", detail)
    return seen


def _classic(tiles: Tiles, indicator: Tile, seen: Tiles, rules: ClassicRules) -> HandAnalysis:
    if len(tiles) not in (14, 15):
        raise invalid("tiles", Sentence("A hand has 14 or 15 tiles, but this one has {count}.", count=len(tiles)))
    okey = okey_for(indicator)
    solver = solver_for(okey, wrap=rules.wrap, false_jokers_wild=rules.false_jokers_wild, pairs=rules.pairs)
    kind, _ = solver.nearest(tiles)
    finishes = finishing_tiles(solver, tiles, colour_multiplier(indicator, rules)) if len(tiles) == 15 else []
    discards = ranked_discards(solver, tiles, (indicator, *seen)) if len(tiles) == 15 else []
    return HandAnalysis(okey, distances(solver, tiles), finishes, kind, solver.arrange(tiles, kind), discards)

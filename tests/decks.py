"""Stacked decks, for tests that need particular hands."""

from collections import Counter

from games.engine.notation import check_copies, read_tile, read_tiles
from games.engine.tiles import FALSE_JOKER, FULL_SET, okey_for

SIZES_101 = (22, 21)


def stack(hands: dict[int, str], indicator: str, pile: str = "", dealer=0, sizes=(15, 14)) -> list[str]:
    """A whole deck that deals `hands` by seat, with `pile` on top of the pile. `sizes` is the dealer's and the others'.

    Short hands are padded with scattered tiles. Okeys, false jokers and the indicator's twin that nobody asked for lie
    at the bottom of the pile.
    """
    indicator = read_tile(indicator)
    chosen = {seat: list(read_tiles(text)) for seat, text in hands.items()}
    top = list(read_tiles(pile))
    named = [indicator, *top, *(tile for hand in chosen.values() for tile in hand)]
    check_copies(named)
    unused = list((Counter(FULL_SET) - Counter(named)).elements())
    special = (indicator, okey_for(indicator), FALSE_JOKER)
    # A stride through the ordered tiles keeps neighbours apart, so padding does not win by accident.
    order = sorted(range(len(unused)), key=lambda place: (unused[place] in special, place * 41 % 107))
    spare = [unused[place] for place in order]
    deck = [indicator]
    for step in range(4):
        hand = chosen.get((dealer + step) % 4, [])
        missing = sizes[step > 0] - len(hand)
        assert missing >= 0, f"seat {(dealer + step) % 4} is given {-missing} tiles too many"
        assert missing <= len(spare), "the pile is given too many tiles"
        deck += hand + spare[:missing]
        del spare[:missing]
    return deck + top + spare

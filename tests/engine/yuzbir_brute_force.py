"""101's best opening the slow and obvious way. It shares no code with the solver or the referee."""

from functools import cache
from itertools import combinations

SETS = [
    *(
        tuple((colour, number) for number in range(low, high + 1))
        for colour in "YBKR"
        for low in range(1, 12)
        for high in range(low + 2, 14)
    ),
    *(
        tuple((colour, number) for colour in colours)
        for number in range(1, 14)
        for size in (3, 4)
        for colours in combinations("YBKR", size)
    ),
]
SETS_WITH = {face: [faces for faces in SETS if face in faces] for faces in SETS for face in faces}


def outcomes(tiles, okey, using=None):
    """The most points for each number of tiles that runs and groups can hold, with `using` among them."""

    def face(tile):
        name = okey if tile == "J" else tile
        return name[0], int(name[1:])

    @cache
    def ways(hand, okeys, owed):
        if not hand:
            return {} if owed else {0: 0}
        first, best = hand[0], dict(ways(hand[1:], okeys, owed))
        for faces in SETS_WITH[first]:
            others = [other for other in faces if other != first]
            if sum(other not in hand for other in others) > okeys:
                continue
            for wild in (some for size in range(okeys + 1) for some in combinations(others, size)):
                real = [other for other in faces if other not in wild]
                if any(other not in hand for other in real):
                    continue
                rest = list(hand)
                for other in real:
                    rest.remove(other)
                paid = owed and (bool(wild) if using == okey else face(using) in real)
                for count, points in ways(tuple(rest), okeys - len(wild), owed and not paid).items():
                    total = points + sum(number for _, number in faces)
                    best[count + len(faces)] = max(total, best.get(count + len(faces), 0))
        return best

    return ways(tuple(sorted(face(tile) for tile in tiles if tile != okey)), tiles.count(okey), using is not None)


def pair_counts(tiles, okey, using=None):
    """Every number of pairs that the tiles can make, with `using` among them."""

    @cache
    def ways(hand, owed):
        if not hand:
            return set() if owed else {0}
        first, rest = hand[0], hand[1:]
        counts = set(ways(rest, owed))
        for place, other in enumerate(rest):
            if first == other or okey in (first, other):
                after = ways(rest[:place] + rest[place + 1 :], owed and using not in (first, other))
                counts |= {count + 1 for count in after}
        return counts

    return ways(tuple(sorted(tiles)), using is not None)

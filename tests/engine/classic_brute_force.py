"""The classic rules read word for word, slowly. It shares nothing with the solver."""

from functools import cache
from itertools import combinations

from games.engine.tiles import COLOURS, FALSE_JOKER, NUMBERS


@cache
def every_set(wrap):
    line = [*NUMBERS, 1] if wrap else list(NUMBERS)
    spans = [line[low:high] for low, high in combinations(range(len(line) + 1), 2) if high - low > 2]
    runs = [tuple(f"{colour}{n}" for n in span) for colour in COLOURS for span in spans]
    colourings = [*combinations(COLOURS, 3), COLOURS]
    return runs + [tuple(f"{colour}{n}" for colour in colours) for n in NUMBERS for colours in colourings]


@cache
def sets_with(face, wrap):
    return [each for each in every_set(wrap) if face in each]


def less(faces, gone):
    left = list(faces)
    for face in gone:
        if face in left:
            left.remove(face)
    return tuple(left)


class BruteForce:
    def __init__(self, okey, *, wrap, false_jokers_wild):
        self.wrap = wrap
        self.faces = {okey: None, FALSE_JOKER: None if false_jokers_wild else okey}

    def read(self, tiles):
        """Each tile's face; None for a wild."""
        return [self.faces.get(tile, tile) for tile in tiles]

    def split(self, tiles):
        faces = self.read(tiles)
        return tuple(sorted(filter(None, faces))), faces.count(None)

    def is_set(self, tiles):
        """A run must be laid from low to high."""
        faces = self.read(tiles)
        return any(
            all(face in (None, wanted) for face, wanted in zip(faces, each, strict=True))
            or (each[0][0] != each[1][0] and len(less(each, faces)) == faces.count(None))
            for each in every_set(self.wrap)
            if len(each) == len(faces)
        )

    def sets_distance(self, tiles):
        @cache
        def fewest_missing(faces, slots):
            if not faces or not slots:
                return slots if slots not in (1, 2) else 99
            ways = [fewest_missing(faces[1:], slots)]
            for each in sets_with(faces[0], self.wrap):
                if len(each) <= slots:
                    left = less(faces, each)
                    ways.append(len(each) - len(faces) + len(left) + fewest_missing(left, slots - len(each)))
            return min(ways)

        faces, wilds = self.split(tiles)
        return max(0, fewest_missing(faces, 14) - wilds)

    def pairs_distance(self, tiles):
        faces, wilds = self.split(tiles)
        kept = max(sum(map(faces.count, seven)) for seven in combinations(set(faces), min(7, len(set(faces)))))
        return max(0, 14 - kept - wilds)

    def most_in_sets(self, tiles):
        @cache
        def most(faces, wilds):
            if not faces:
                return wilds if wilds > 2 else 0
            ways = [most(faces[1:], wilds)]
            for each in sets_with(faces[0], self.wrap):
                others = less(each, faces[:1])
                if len(less(others, faces[1:])) > wilds:
                    continue
                for count in range(wilds + 1):
                    for wild in combinations(others, count):
                        plain = less(others, wild)
                        if not less(plain, faces[1:]):
                            ways.append(len(each) + most(less(faces[1:], plain), wilds - count))
            return max(ways)

        return most(*self.split(tiles))

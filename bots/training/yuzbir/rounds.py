"""A round of 101 in masks, a whole turn at a time. It trusts its players, and is far quicker than the engine."""

from typing import NamedTuple

from numpy.random import Generator

from bots.brain.yuzbir.plan.faces import FACES, OKEY, Hand, minus, plus, size
from bots.brain.yuzbir.plan.layouts import MELD, Step, hand_after
from bots.brain.yuzbir.plan.opened import counted
from bots.brain.yuzbir.plan.table import CLOSED, PAIRS, SETS, House, Meld, Seat, View, fined, meld_of, playable
from games.engine.yuzbir.fines import FINE
from games.engine.yuzbir.position import WHOLE_HAND
from games.engine.yuzbir.scoring import FINISH


class Round(NamedTuple):
    house: House
    hands: list[Hand]
    pile: list[int]
    table: list[Meld]
    owners: list[int]
    seats: list[Seat]
    needed: list[int]  # to open, by the kind of opening
    fines: list[int]
    scores: list[int]  # without the fines; empty until the round ends


def below(rng: Generator, count: int) -> int:
    return int(rng.random() * count)


def dealt(house: House, points: int, pairs: int, rng: Generator) -> Round:
    """The dealer's extra tile lies on top of the pile."""
    tiles = [1 << place // 2 for place in range(2 * FACES + 2)]
    tiles.pop(below(rng, 2 * FACES))
    for last in range(len(tiles) - 1, 0, -1):
        other = below(rng, last + 1)
        tiles[last], tiles[other] = tiles[other], tiles[last]
    hands = [Hand(0, 0, 0)] * 4
    for count in range(4 * WHOLE_HAND):
        hands[count % 4] = plus(hands[count % 4], tiles.pop())
    seats = [Seat(CLOSED, WHOLE_HAND, 0, 0, 0)] * 4
    # Numba has to see an item to know what a list holds.
    return Round(
        house, hands, tiles, [meld_of(0, 1, 0, 0, 0, 0)] * 0, [0] * 0, seats, [0, points, pairs], [0] * 4, [0] * 0
    )


def view_of(round: Round, seat: int, taken: int) -> View:
    """With a discard `taken` in hand, unless that is 0."""
    unseen = Hand(0, 0, 0)
    for tile in round.pile:
        unseen = plus(unseen, tile)
    for step in range(1, 4):
        other = round.hands[(seat + step) % 4]
        ones, twos, okeys = plus(plus(unseen, other.ones), other.twos)
        unseen = Hand(ones, twos, okeys + other.okeys)
    seats = (_seat(round, seat), _seat(round, seat + 1), _seat(round, seat + 2), _seat(round, seat + 3))
    hand, points, pairs = plus(round.hands[seat], taken), round.needed[SETS], round.needed[PAIRS]
    return View(round.house, hand, taken, unseen, len(round.pile), round.table, seats, points, pairs, False)


def _seat(round: Round, seat: int) -> Seat:
    known, fits = round.seats[seat % 4], 0
    for at in range(len(round.table)):
        if round.owners[at] == seat % 4:
            fits |= round.table[at].fits
    return Seat(known.opened, known.tiles, known.threw, known.last_threw, fits)


def on_offer(round: Round, seat: int) -> int:
    return round.seats[(seat + 3) % 4].last_threw


def draw(round: Round, seat: int) -> None:
    round.hands[seat] = plus(round.hands[seat], round.pile.pop())


def play(round: Round, seat: int, taken: int, kind: int, first: int, steps: list[Step], throw: int) -> None:
    """The rest of a turn. If the steps open, the `first` few do so, and `kind` says how."""
    house, before = round.house, round.seats[seat]
    hand, opened = plus(round.hands[seat], taken), kind if steps else before.opened
    if opened != before.opened:
        _open(round, seat, taken, kind, steps[:first])
    # A plan numbers its new melds as if it held none back.
    places = list(range(len(round.table)))
    for step in steps:
        hand, meld = hand_after(hand, step), step.after
        meld = meld_of(meld.kind, meld.plain, meld.wild, meld.okeys, 0, 0)
        if step.kind == MELD:
            places += [len(round.table)] * (step.at + 1 - len(places))
            round.table.append(meld)
            round.owners.append(seat)
        round.table[places[step.at]] = meld
    round.hands[seat] = hand = minus(hand, throw)
    round.seats[seat] = Seat(opened, size(hand), before.threw | throw, throw, 0)
    fits, frees = playable(round.table)
    if size(hand) and throw & fined(house, opened, fits, frees):
        round.fines[seat] += FINE
    if _count(round, PAIRS) == 4:
        for each in range(4):
            round.scores.append(-round.fines[each])
    elif not size(hand):
        elden = before.opened == CLOSED and _count(round, CLOSED) == 3
        _score(round, seat, 1 << (throw == OKEY) + (opened == PAIRS) + elden)
    elif not round.pile:
        _score(round, -1, 1)


def _open(round: Round, seat: int, taken: int, kind: int, steps: list[Step]) -> None:
    if taken and round.house.feeding_fine:
        round.fines[(seat + 3) % 4] += FINE
    if round.house.escalating:
        laid = 0
        for step in steps:
            laid += 1 if kind == PAIRS else step.after.points
        round.needed[kind] = max(round.needed[kind], laid + 1)


def _count(round: Round, kind: int) -> int:
    count = 0
    for seat in round.seats:
        count += seat.opened == kind
    return count


def _score(round: Round, winner: int, factor: int) -> None:
    for seat in range(4):
        hand, opened, flat = round.hands[seat], round.seats[seat].opened, round.house.flat_okeys
        score = counted(hand, opened, flat)
        score += (factor - 1) * counted(Hand(hand.ones, hand.twos, 0 if flat else hand.okeys), opened, flat)
        spared = round.house.teams and (seat + 2) % 4 == winner
        round.scores.append(FINISH * factor if seat == winner else 0 if spared else score)

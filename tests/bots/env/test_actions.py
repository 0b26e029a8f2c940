"""The actions and their masks, held against the referee. In the set positions the okey is R5."""

from collections import Counter
from hashlib import sha256
from itertools import combinations
from random import Random

import pytest

from bots import kit
from bots.env import action_names, actions_for, encode, move_for
from games.engine.moves import Discard, Draw, LayMelds, LayOff, NewMeld, Refusal, Return, Show, Swap
from games.engine.options import VARIANTS
from games.engine.tiles import FULL_SET, in_order, number, without
from games.engine.yuzbir.legal import pairs_to_lay, sets_to_lay
from games.engine.yuzbir.melds import fault, runs_of
from games.engine.yuzbir.position import Position
from tests.engine.tables import Game, mid_101, mixed_options, move, play_on

NAMES = action_names("101")
HIGH = "Y13 B13 K13 Y12 B12 K12"
LOOSE = "Y1 Y4 Y7 B2 B5 B8 K3 K6 K9 R1 Y1 B2 K3"


def numbered(text):
    return [NAMES.index(name) for name in text.split(", ") if name]


def allowed(sight, chosen=()):
    return encode(sight, chosen)["action_mask"].nonzero()[0].tolist()


def offered(game, chosen=""):
    names = (NAMES[action] for action in allowed(game.sight, numbered(chosen)))
    return {name for name in names if not name.startswith("discard")}


def plainly(made):
    """The order of the tiles in a group or a pair means nothing."""
    if not isinstance(made, LayMelds):
        return made
    return tuple((meld.kind, meld.tiles if meld.kind == "run" else in_order(meld.tiles)) for meld in made.melds)


def is_legal(position, lay):
    try:
        position.judge(lay)
    except Refusal:
        return False
    return True


def test_the_numbers_of_the_actions_never_change():
    def digest(names):
        return sha256("\n".join(names).encode()).hexdigest()[:12]

    assert (digest(action_names("classic")[:111]), digest(NAMES[:988])) == ("4fe2b4468e8e", "2f3e302073d1")
    assert len(set(NAMES)) == len(NAMES)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_listed_move_has_actions_that_give_it_back_and_no_other_single_action_is_allowed(variant):
    rng, kinds = Random(variant), Counter()
    for seed in range(4):
        game = Game(variant, seed=seed, **(mixed_options(variant, rng) if seed else {}))
        while not game.match.over and game.match.seq < 130:
            if game.match.turn.seat is not None:
                sight = game.sight
                paths = {each: actions_for(sight, each) for each in sight.legal_moves}
                for each, path in paths.items():
                    assert plainly(move_for(sight, path)) == plainly(each)
                    kinds[type(each)] += 1
                drafting = ("run", "group", "pair", "best")
                rest = {action for action in allowed(sight) if not action_names(variant)[action].startswith(drafting)}
                assert rest == {path[0] for each, path in paths.items() if not isinstance(each, LayMelds)}
            play_on(game, rng)
    assert set(kinds) >= ({LayMelds, LayOff, Swap, Return} if variant == "101" else {Draw, Discard, kit.Finish})


def every_set(hand, okey):
    found = set()
    for size in range(2, len(hand) + 1):
        for tiles in set(combinations(in_order(hand), size)):
            found |= {NewMeld("run", run) for run in runs_of(tiles, okey) if size > 2}
            if not fault(meld := NewMeld("pair" if size == 2 else "group", tiles), okey):
                found.add(meld)
    return sorted(found, key=str)


def every_choice(sets, hand):
    """Each way to take some of the sets from the hand, in one order."""
    for place, meld in enumerate(sets):
        if not Counter(meld.tiles) - Counter(hand):
            yield (meld,)
            yield from ((meld, *more) for more in every_choice(sets[place:], without(hand, *meld.tiles)))


def every_draft(sight, chosen=()):
    """Each move that the masks lead to. It fails at a dead end."""
    following = allowed(sight, chosen)
    assert following
    for action in following:
        if NAMES[action] == "lay":
            yield move_for(sight, [*chosen, action])
        elif NAMES[action].startswith(("run", "group", "pair", "extend")):
            yield from every_draft(sight, [*chosen, action])


def small_position(rng):
    """Few tiles that can meld, so that every way to meld them can be listed. Others fill a closed hand up to 22."""
    pool = [tile for tile in FULL_SET if tile not in ("J", "R5") and tile[0] in "YBR" and 10 <= number(tile) <= 13]
    opened = rng.choice([None, None, "sets", "pairs"])
    if opened:
        pool = rng.choice([pool, ["R2", "R3", "R3", "R4", "J", "J", "R6", "R7", "R8", "B5", "K5"]])
    hand = [*rng.sample(pool, rng.randint(2, 5) if opened else 7), *["R5"] * rng.choice((0, 1, 1, 2))]
    rng.shuffle(hand)
    offer = hand.pop() if rng.random() < 0.5 else ""
    game = mid_101(
        " ".join(hand),
        opened=opened,
        offer=offer,
        others={2: (rng.choice([None, "pairs"]), "Y1 Y1")},
        opening_points=rng.choice((51, 60, 70, 80, 101)),
        opening_pairs=4,
    )
    return game.do("take") if offer else game


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_masks_lead_to_exactly_the_melds_that_the_referee_accepts(seed):
    rng, with_melds = Random(seed), 0
    for _ in range(25):
        sight = small_position(rng).sight
        position = Position.of(sight)
        choices = map(LayMelds, every_choice(every_set(sight.hand, "R5"), sight.hand))
        legal = {tuple(sorted(plainly(lay))) for lay in choices if is_legal(position, lay)}
        drafts = list(every_draft(sight))
        assert all(is_legal(position, lay) for lay in drafts)
        assert {tuple(sorted(plainly(lay))) for lay in drafts} == legal
        for lay in drafts[:20]:
            assert move_for(sight, actions_for(sight, lay)) == lay
        with_melds += bool(legal)
    assert 8 < with_melds < 25


@pytest.mark.parametrize("seed", range(4))
def test_any_walk_through_a_whole_hands_masks_ends_in_a_legal_move(seed):
    rng, laid = Random(seed), 0
    for _ in range(40):
        low = rng.randint(1, 8)
        numbers = range(low, low + rng.choice((6, 9, 13)))
        pool = [tile for tile in FULL_SET if tile == "J" or (tile != "R5" and number(tile) in numbers)]
        okeys = rng.randrange(3)
        hand = rng.sample([*rng.sample(pool, 22 - okeys), *["R5"] * okeys], 22)
        options = {"opening_points": rng.choice((51, 101, 150, 201)), "opening_pairs": rng.randint(4, 7)}
        if seed % 2:
            game = mid_101(" ".join(hand[1:]), opened=None, offer=hand[0], **options).do("take")
        else:
            game = mid_101(" ".join(hand), opened=None, **options)
        sight, first = game.sight, offered(game) - {"return"}
        assert bool(first) == any(isinstance(each, LayMelds) for each in sight.legal_moves)
        for name in {"best sets", "best pairs"} & first:
            assert is_legal(Position.of(sight), move_for(sight, numbered(name)))
        if first:
            chosen = numbered(rng.choice(sorted(first)))
            while (made := move_for(sight, chosen)) is None:
                chosen.append(rng.choice(allowed(sight, chosen)))
            game.play(0, made)
            laid += 1
    assert laid > 15


def test_the_shortcuts_are_offered_exactly_where_the_solver_has_a_legal_meld():
    rng, seen = Random(1), Counter()
    for _ in range(400):
        game = small_position(rng)
        position, names = Position.of(game.sight), offered(game)
        for name, best in {"best sets": sets_to_lay, "best pairs": pairs_to_lay}.items():
            lay = LayMelds(best(position))
            assert (name in names) == is_legal(position, lay)
            if name in names:
                assert move_for(game.sight, numbered(name)) == lay
                seen[name] += 1
    assert min(seen["best sets"], seen["best pairs"]) > 50


def test_pairs_alone_are_not_offered_while_the_taken_tile_needs_a_run():
    game = mid_101("B2 B3 K9 K9 Y7", offer="B1", others={2: ("pairs", "Y1")}).do("take")
    assert offered(game) == {"return", "best sets", "run B1 B2 B3", "pair K9 K9"}
    assert offered(game, "pair K9 K9") == {"run B1 B2 B3"}


def test_an_opening_is_offered_only_the_sets_that_can_bring_it_to_101():
    game = mid_101(f"{HIGH} R8 R9 R10 {LOOSE}", opened=None)
    assert offered(game) == {"best sets", "group Y13 B13 K13", "group Y12 B12 K12", "run R8 R9 R10"}
    assert offered(game, "group Y13 B13 K13, run R8 R9 R10") == {"group Y12 B12 K12"}
    assert offered(game, "group Y13 B13 K13, run R8 R9 R10, group Y12 B12 K12") == {"lay"}
    assert not offered(mid_101(f"{HIGH} R6 R7 R8 {LOOSE}", opened=None))


def test_21_tiles_open_whatever_they_add_up_to():
    low = "Y1 Y2 Y3 Y1 Y2 Y3 B1 B2 B3 B1 B2 B3 K1 K2 K3 K1 K2 K3 R1 R2 R3 K13"
    game = mid_101(low, opened=None, opening_pairs=7)
    runs = ", ".join(f"run {colour}1 {colour}2 {colour}3" for colour in "YYBBKK")
    assert offered(game, runs) == {"run R1 R2 R3"}
    game.play(0, move_for(game.sight, numbered(f"{runs}, run R1 R2 R3, lay")))
    assert game.do("throw K13").ended.winner == 0


def test_a_long_run_is_drafted_tile_by_tile_with_the_okey_where_one_likes():
    sight = mid_101("R2 R3 R4 J R6 R7 R5 K1").sight
    path = numbered("run R2 R3 R4, extend, extend okey, extend, lay")
    assert actions_for(sight, move("run R7 R5 J R4 R3 R2")) == path
    assert move_for(sight, path) == move("run R2 R3 R4 J R5 R7")


def test_a_place_is_asked_for_only_where_a_tile_has_several():
    game = mid_101("B4 B8 R5 Y9 K1", "run B5 B6 B7, group Y8 K8 R8, run Y8 R5 Y10")
    assert move_for(game.sight, numbered("lay off B4")) == LayOff(1, "B4", "low")
    assert move_for(game.sight, numbered("swap Y9")) == Swap(3, "Y9")
    assert offered(game, "lay off B8") == {"on 1", "on 2"}
    assert offered(game, "lay off okey") == {"on 1", "on 1 low", "on 2", "on 3", "on 3 low"}
    assert actions_for(game.sight, LayOff(1, "B8")) == numbered("lay off B8, on 1")


def test_a_taken_tile_that_fits_nowhere_can_only_go_back():
    game = mid_101("B4 K1 K2", offer="Y9").do("take")
    assert allowed(game.sight) == numbered("return")
    assert allowed(game.do("return").sight) == numbered("draw")


@pytest.mark.parametrize("illegal", [Show(), Return(), Draw("pile"), Discard("B9"), Swap(1, "B4")], ids=str)
def test_an_illegal_move_has_no_actions(illegal):
    with pytest.raises(ValueError, match="not legal now"):
        actions_for(mid_101("B4 K1 K2").sight, illegal)


def test_a_move_is_read_as_the_arena_reads_it():
    sight = mid_101("B1 B2 B3 K2").sight
    assert actions_for(sight, LayMelds([NewMeld("run", ["B1", "B2", "B3"])])) == numbered("run B1 B2 B3, lay")
    with pytest.raises(ValueError, match="is not a NewMeld"):
        actions_for(sight, LayMelds([("run", ["B1", "B2", "B3"])]))


def test_actions_past_the_end_of_a_move_are_refused():
    sight = mid_101("B4 K1 K2").sight
    with pytest.raises(ValueError, match="is complete before"):
        move_for(sight, numbered("discard B4, discard K1"))
    with pytest.raises(ValueError, match="complete the move"):
        encode(sight, numbered("discard B4"))

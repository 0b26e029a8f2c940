"""What holds in every match, on every variant and on random mixes of options."""

from collections import Counter
from dataclasses import asdict
from functools import cache
from itertools import pairwise
from random import Random
from typing import get_args

import pytest

from games.engine import events as e
from games.engine import moves as m
from games.engine.evolve import replay, resume
from games.engine.options import VARIANTS, options_of
from games.engine.referees import referee_for
from games.engine.sights import sight_of
from games.engine.table import Table
from games.engine.tiles import FULL_SET, TILES, in_order
from games.engine.verify import move_of, verify_log
from games.engine.visibility import revealed, seats_that_see_more, seen_by
from games.engine.yuzbir.melds import fault, tiles_of
from games.store.log.codec import document_of
from tests.engine.tables import Game, mixed_options, play_on

MATCHES = [(variant, None) for variant in VARIANTS]
MATCHES += [(variant, mix) for variant in VARIANTS for mix in range(8 if variant == "101" else 3)]
every_match = pytest.mark.parametrize(("variant", "mix"), MATCHES)


@cache
def played(variant, mix):
    """A whole match, and its state after each command."""
    rng = Random(f"{variant} {mix}")
    options = {} if mix is None else mixed_options(variant, rng)
    game = Game(variant, seed=rng.random(), dealer=rng.randrange(4), **options)
    states = [game.match]
    if variant == "casual" and mix is None:
        # A round is seldom so long that the pile is refilled.
        states += [game.skip().match for _ in range(49)]
    while not game.match.over:
        play_on(game, rng)
        states.append(game.match)
    return game, states


def document(entry):
    envelope = {"seq": entry.seq, "at": entry.at, "round": entry.round, "next": entry.next, "auto": entry.auto}
    return {"type": entry.event.TYPE, **envelope, **asdict(entry.event)}


@pytest.mark.slow
def test_these_matches_reach_every_kind_of_move_and_ending():
    events = [entry.event for match in MATCHES for entry in played(*match)[0].entries]
    not_from_play = {"seat_left", "invitation_declined", "clock_restarted", *(k.TYPE for k in get_args(e.PauseEvent))}
    assert set(e.EVENT_TYPES) - {event.TYPE for event in events} == not_from_play
    reasons = {event.reason for event in events if isinstance(event, e.RoundEnded | e.GameEnded)}
    assert reasons >= {"finish", "pile_empty", "turn_limit", "score", "rounds"}


@every_match
def test_all_106_tiles_are_always_somewhere(variant, mix):
    for match in played(variant, mix)[1]:
        round = match.dealt
        melds = round.board.melds if round.board else ()
        tiles = (round.indicator, *round.pile, *sum(round.hands, ()), *sum(round.discards, ()), *tiles_of(melds))
        assert in_order(tiles) == FULL_SET
        assert not any(fault(meld, round.okey) for meld in melds)


def conceivable_moves(sight):
    yield from (m.Draw("pile"), m.Draw("discard"), m.Show(), m.Return())
    tiles = [*set(sight.hand), next(tile for tile in TILES if tile not in sight.hand)]
    for tile in tiles:
        yield from (m.Discard(tile), m.Finish(tile))
        for meld in range(len(sight.board.melds) + 2 if sight.board else 1):
            yield m.Swap(meld, tile)
            yield from (m.LayOff(meld, tile, end) for end in (None, "low", "high"))


@pytest.mark.slow
@every_match
def test_every_listed_move_is_accepted_and_every_other_refused(variant, mix):
    game, states = played(variant, mix)
    in_play = [match for match in states if match.turn.seat is not None]
    for match in Random(1).sample(in_play, min(40, len(in_play))):
        seat, referee = match.turn.seat, referee_for(match.rules)
        sight, listed = sight_of(match, seat), set()
        assert 0 < len(sight.legal_moves) == len(set(sight.legal_moves))
        for move in sight.legal_moves:
            table = Table(match, game.now, game.deck_source)
            table.play(seat, move)
            following = table.match.turn.seat
            assert following is None or sight_of(table.match, following).legal_moves
            listed.add(referee.judge(match, seat, move))
        for move in conceivable_moves(sight):
            try:
                accepted = referee.judge(match, seat, move)
            except m.Refusal:
                continue
            # A lay-off can be spelled with or without its end.
            assert accepted in listed, move
        with pytest.raises(m.Refusal, match="not_your_turn"):
            Table(match, game.now, game.deck_source).play((seat + 1) % 4, sight.legal_moves[0])


@every_match
def test_a_replay_from_the_start_or_from_the_last_round_equals_the_live_state(variant, mix):
    game, states = played(variant, mix)
    assert [entry.seq for entry in game.entries] == list(range(1, game.match.seq + 1))
    replayed = replay(game.entries[: states[0].seq])
    for before, live in pairwise(states):
        replayed = replay(game.entries[before.seq : live.seq], replayed)
        assert replayed == live
    deals = [entry.seq for entry in game.entries if isinstance(entry.event, e.RoundDealt)]
    ends = [entry.seq for entry in game.entries if isinstance(entry.event, e.RoundEnded)]
    for end, deal in zip(ends, deals[1:], strict=False):
        live = next((state for state in states if state.seq > deal + 20), game.match)
        assert resume(game.entries[end - 1 : live.seq]) == live


@every_match
def test_the_log_is_judged_clean(variant, mix):
    game, _ = played(variant, mix)
    assert verify_log(game.entries, game.deck_source) == (game.match, game.entries)


@every_match
def test_the_lines_add_up_to_the_scores(variant, mix):
    game, _ = played(variant, mix)
    for deal, ended in zip(game.events("round_dealt"), game.events("round_ended"), strict=True):
        changes = [sum(line.delta for line in ended.lines if line.seat == seat) for seat in range(4)]
        assert [after - before for before, after in zip(deal.scores, ended.scores, strict=True)] == changes
        assert not game.match.rules.teams or ended.scores[:2] == ended.scores[2:]
        assert variant == "101" or not game.match.rules.stop_at_zero or min(ended.scores) >= 0
        for line in ended.lines:
            if line.cause not in ("pot", "partner"):
                sum_ = line.figures
                doubled = (sum_.base + sum_.okeys) * 2 ** len(sum_.doublings)
                assert line.delta == doubled + sum_.flat_okeys + sum_.spared
    (end,) = game.events("game_ended")
    best = (min if variant == "101" else max)(end.scores)
    assert end.winners == tuple(seat for seat in range(4) if end.scores[seat] == best)


def twin_deck(deal, moves, viewer, rng):
    """The round's deck, with all that `viewer` has not seen after these moves shuffled anew."""
    seats = [(deal.dealer + step) % 4 for step in range(4)]
    deck = [deal.indicator, *(tile for seat in seats for tile in deal.hands[seat]), *deal.pile_tiles]
    places = iter(range(1, len(deck)))
    unseen = {seat: [next(places) for _ in deal.hands[seat]] for seat in seats}
    for event in moves:
        if isinstance(event, e.TileDrawn):
            unseen[event.seat] += [next(places)] if event.source == "pile" else []
        elif not isinstance(event, e.TileReturned):
            for tile in tiles_of(event.melds) if isinstance(event, e.TilesMelded) else [event.tile]:
                shown = [place for place in unseen[event.seat] if deck[place] == tile][:1]
                unseen[event.seat] = [place for place in unseen[event.seat] if place not in shown]
    hidden = [*places, *(place for seat in seats if seat != viewer for place in unseen[seat])]
    twin = dict(zip(hidden, rng.sample([deck[place] for place in hidden], len(hidden)), strict=True))
    return deck, [twin.get(place, tile) for place, tile in enumerate(deck)]


@pytest.mark.slow
@every_match
def test_no_sight_or_feed_depends_on_a_tile_that_it_cannot_see(variant, mix):
    game, _ = played(variant, mix)
    rng, options = Random(1), options_of(game.match.rules)
    for number, viewer in enumerate((0, 1, 2, 3, None)):
        deals = [entry for entry in game.entries if isinstance(entry.event, e.RoundDealt)]
        dealt = deals[number % len(deals)]
        moves = []
        for entry in game.entries[dealt.seq :]:
            if isinstance(entry.event, e.RoundEnded | e.PileRefilled):
                break
            moves += [entry.event] if isinstance(entry.event, e.MoveEvent) else []
        decks = twin_deck(dealt.event, moves[:-1], viewer, rng)
        one, other = (Game(variant, [deck], dealer=dealt.event.dealer, **options) for deck in decks)
        for event in moves[:-1]:
            one.play(event.seat, move_of(event))
            other.play(event.seat, move_of(event))
            assert viewer is None or one.sight_of(viewer) == other.sight_of(viewer)
        assert Counter(decks[0]) == Counter(decks[1])
        assert one.round.hands != other.round.hands
        feeds = [[seen_by(document(entry), viewer) for entry in each.entries] for each in (one, other)]
        assert feeds[0] == feeds[1]


def test_a_refilled_pile_is_hidden_until_its_round_has_ended():
    refill = document(Game("casual").skip(49).entries[-1])
    assert refill["type"] == "pile_refilled"
    assert all("pile_tiles" not in seen_by(refill, viewer) for viewer in (0, 1, 2, 3, None))
    assert len(revealed(refill)["pile_tiles"]) == 45


def test_a_field_is_hidden_until_it_is_listed():
    for entry in played("101", None)[0].entries:
        assert "new_field" not in seen_by(document(entry) | {"new_field": "R5"}, 0)


@every_match
def test_the_seats_that_see_more_than_a_spectator_are_known(variant, mix):
    for event in map(document_of, played(variant, mix)[0].entries):
        public = seen_by(event, None)
        differing = [seat for seat in range(4) if seen_by(public, seat) != seen_by(event, seat)]
        assert differing == list(seats_that_see_more(public))

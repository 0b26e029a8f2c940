"""A log that was tampered with is caught at the first changed event."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from games.engine.evolve import replay
from games.engine.shuffle import SeededDecks, sha
from games.engine.verify import Difference, verify_log
from tests.engine.tables import Game, play_on


@cache
def played(variant):
    """A match that has every kind of event."""
    options = {"rounds": 6} if variant == "101" else {"max_rounds": 6, "reshuffle": True}
    game, rng = Game(variant, **options), Random(1)
    if variant != "101":
        game.skip(49)
    while not game.match.over:
        play_on(game, rng)
    return game


def first(game, kind):
    return next(entry for entry in game.entries if kind == entry.event.TYPE)


def caught(game, entries):
    with pytest.raises(Difference) as difference:
        verify_log(entries, game.deck_source)
    return difference.value


def instead(game, forged):
    return [forged if entry.seq == forged.seq else entry for entry in game.entries]


def changed(value):
    if isinstance(value, tuple):
        return (*value[:-1], changed(value[-1])) if isinstance(value[-1], int | tuple) else value[:-1]
    return value + 1 if isinstance(value, int) else "J" if value != "J" else "Y1"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "kind", "field"),
    [
        *(("canak", "round_dealt", name) for name in ("dealer", "indicator", "okey", "hands", "pile_tiles", "pot")),
        ("canak", "tile_drawn", "tile"),
        ("canak", "tile_discarded", "seat"),
        ("canak", "pile_refilled", "pile_tiles"),
        ("canak", "indicator_shown", "scores"),
        *(("canak", "hand_finished", name) for name in ("kind", "sets")),
        *(("canak", "round_ended", name) for name in ("reason", "scores", "lines", "hands", "seed", "pot")),
        *(("canak", "game_ended", name) for name in ("scores", "ranks", "winners")),
        ("101", "tiles_melded", "points"),
        ("101", "tile_laid_off", "tile"),
        ("101", "okey_swapped", "meld"),
        ("101", "tile_returned", "tile"),
        *(("101", "fined", name) for name in ("points", "why", "melds")),
    ],
)
def test_a_changed_field_is_caught(variant, kind, field):
    game = played(variant)
    entry = first(game, kind)
    forged = replace(entry, event=replace(entry.event, **{field: changed(getattr(entry.event, field))}))
    assert caught(game, instead(game, forged)).seq == entry.seq


def as_released(entry):
    """Without the fields that the first release did not write."""
    event = entry.event
    if event.TYPE == "fined":
        event = replace(event, why=None, melds=None)
    if hasattr(event, "lines"):
        event = replace(event, lines=tuple(replace(line, figures=None) for line in event.lines))
    return replace(entry, event=event)


@pytest.mark.parametrize("variant", ["canak", "101"])
def test_an_old_log_passes_and_gives_the_state_that_it_folds_to(variant):
    game = played(variant)
    old = list(map(as_released, game.entries))
    assert verify_log(old, game.deck_source)[0] == replay(old) != game.match


def test_wrong_figures_are_caught_even_where_they_add_up():
    game = played("101")
    entry = first(game, "round_ended")
    line, *others = entry.event.lines
    forged = replace(line, figures=replace(line.figures, base=0, okeys=0, flat_okeys=line.delta))
    entries = instead(game, replace(entry, event=replace(entry.event, lines=(forged, *others))))
    assert caught(game, entries).cause.endswith("in: lines")


def test_a_dropped_fine_is_caught_even_with_the_log_renumbered():
    game = played("101")
    fine = first(game, "fined")
    rest = [entry for entry in game.entries if entry is not fine]
    assert caught(game, rest).seq == fine.seq
    renumbered = [replace(entry, seq=seq) for seq, entry in enumerate(rest, 1)]
    assert "expected fined" in caught(game, renumbered).cause


def test_a_log_cannot_stop_before_a_result_or_go_on_after_the_end():
    game = played("101")
    assert "game_ended must follow" in caught(game, game.entries[:-1]).cause
    extra = replace(first(game, "tile_drawn"), seq=game.match.seq + 1)
    assert "game_over" in caught(game, [*game.entries, extra]).cause


def test_a_log_of_another_shuffle_is_caught_without_naming_a_tile():
    with pytest.raises(Difference, match=r"round_dealt differs .* in: (indicator, okey, )?hands, pile_tiles$"):
        verify_log(played("101").entries, SeededDecks(sha("another")))


def test_a_seed_must_lead_back_to_the_commitment():
    game = played("101")
    entries = [
        replace(entry, event=replace(entry.event, carried=None)) if entry.event.TYPE == "round_dealt" else entry
        for entry in game.entries
    ]
    assert verify_log(entries, game.deck_source) == (game.match, game.entries)
    entries[0] = replace(entries[0], event=replace(entries[0].event, commitment=sha("another")))
    assert caught(game, entries).seq == first(game, "round_ended").seq


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("game_created", {"variant": "rummy"}),
        ("game_created", {"rules": {"rounds": 0}}),
        ("game_created", {"rules": {"okey_in_hand": " Flat "}}),
        ("seat_taken", {"seat": 4}),
        ("game_started", {"first_dealer": -1}),
        ("game_started", {"turn_seconds": 10**30}),
        ("tile_laid_off", {"meld": 0}),
        ("tiles_melded", {"melds": ()}),
    ],
)
def test_nonsense_is_a_difference_and_not_a_crash(kind, changes):
    game = played("101")
    entry = first(game, kind)
    assert caught(game, instead(game, replace(entry, event=replace(entry.event, **changes)))).seq == entry.seq

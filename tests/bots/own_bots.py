"""Bots as a user might write them, for the arena's tests."""

import os

from games.engine.moves import Finish


def first_move(sight, rng):
    return sight.legal_moves[0]


def cheat(sight, rng):
    return Finish(sight.hand[0])


def silent(sight, rng):
    pass


def broken(sight, rng):
    raise KeyError("no idea")


def leaving(sight, rng):
    os._exit(1)

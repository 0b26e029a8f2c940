"""Has Numba compile the planner and the rounds as they stand. Only the solver and the networks have twins here."""

from collections.abc import Callable
from functools import cache
from inspect import isfunction
from operator import not_
from typing import Any

import numpy as np
from numba import njit, types
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import intrinsic, overload, overload_method, register_jitable

from bots.brain.yuzbir.plan import closed, faces, layouts, network, opened, packings, planner, reading, table
from bots.training.fitting import Array
from bots.training.yuzbir import games, notes, rounds, solver, sparring

_MODULES = closed, faces, layouts, opened, packings, planner, reading, table, games, notes, rounds, sparring


@cache
def play_round() -> Callable[..., list[int]]:
    """As `games.play_round`, with arrays for the networks and `solver.memory()` for the search."""
    zeros: Any = leading_zeros
    ones: Any = intrinsic(_ones)
    overload_method(types.Integer, "bit_length")(lambda mask: lambda mask: 64 - zeros(np.int64(mask)))
    overload(not_)(lambda items: (lambda items: len(items) == 0) if isinstance(items, types.List) else None)
    overload_method(types.Integer, "bit_count")(lambda mask: lambda mask: ones(mask))
    twins: dict[Any, Any] = {
        faces.most_points: solver.most_points,
        faces.loose_faces: solver.loose_faces,
        network.begin: _begin,
        network.outputs: _outputs,
        packings.topped: packings.topped.__wrapped__,
    }
    for module in _MODULES:
        for function in vars(module).values():
            if isfunction(function) and function.__module__ == module.__name__:
                twins.setdefault(function, function)
    for function, twin in twins.items():
        overload(function, strict=False)(_always(twin))
    register_jitable(_added)
    compiled: Callable[..., list[int]] = njit(nogil=True)(games.play_round)
    return compiled


def _always(twin: Any) -> Any:
    return lambda *_: twin


def _ones(_context: Any, _mask: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


def _begin(layers: tuple[Array, Array, Array], inputs: list[float]) -> Array:
    sums: Array = layers[0][-1].copy()
    for place in range(len(inputs)):
        _added(sums, layers[0], place, inputs[place])
    return sums


def _outputs(layers: tuple[Array, Array, Array], begun: Array, start: int, inputs: list[float]) -> tuple[float, ...]:
    sums = begun.copy()
    for place in range(len(inputs)):
        _added(sums, layers[0], start + place, inputs[place])
    for layer in layers[1:]:
        before, sums = sums, layer[-1].copy()
        for place in range(len(before)):
            _added(sums, layer, place, max(0.0, before[place]))
    return sums[0], sums[1], sums[2], sums[3]


def _added(sums: Array, layer: Array, row: int, value: float) -> None:
    if value:
        for lane in range(len(sums)):
            sums[lane] += value * layer[row, lane]

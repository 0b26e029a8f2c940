"""Runs a network with two hidden layers, in whole numbers, so that every machine gets the same answer.

A row of weights is packed into one long integer, 64 bits to a weight. One multiplication then does for the whole row,
which in Python is several times as fast as a loop.
"""

from collections.abc import Sequence
from struct import Struct
from typing import NamedTuple

# Weights and inputs are counted in parts of this.
ONE = 4096
_BITS = 64


class Layer(NamedTuple):
    rows: list[int]
    bias: int
    signs: int
    lanes: Struct


class Network(NamedTuple):
    first: Layer
    second: Layer
    last: Layer


def network_of(layers: Sequence[Sequence[Sequence[int]]]) -> Network:
    """Each layer has a row of weights for each input, and then its biases."""
    return Network(*map(_layer, layers))


def begin(network: Network, inputs: list[float]) -> int:
    """The first layer's sums for the leading inputs, which many questions share."""
    return _added(network.first, network.first.bias, 0, inputs)


def outputs(network: Network, begun: int, start: int, inputs: list[float]) -> tuple[float, float, float, float]:
    """`inputs` are those from `start` on. Any that neither call gives are 0."""
    first, second, last = network
    hidden = _fed(second, _unpacked(first, _added(first, begun, start, inputs)))
    one, two, three, four = _fed(last, hidden)
    return one / ONE**2, two / ONE**2, three / ONE**2, four / ONE**2


def _layer(weights: Sequence[Sequence[int]]) -> Layer:
    *rows, bias = (sum(weight << _BITS * lane for lane, weight in enumerate(row)) for row in weights)
    width = len(weights[0])
    return Layer(rows, bias * ONE, sum(1 << _BITS * (lane + 1) - 1 for lane in range(width)), Struct(f"<{width}q"))


def _added(layer: Layer, sums: int, start: int, inputs: list[float]) -> int:
    return sum(
        [row * round(value * ONE) for row, value in zip(layer.rows[start:], inputs, strict=False) if value], sums
    )


def _fed(layer: Layer, before: tuple[int, ...]) -> tuple[int, ...]:
    active = [row * (value // ONE) for row, value in zip(layer.rows, before, strict=True) if value > 0]
    return _unpacked(layer, sum(active, layer.bias))


def _unpacked(layer: Layer, sums: int) -> tuple[int, ...]:
    # Adding the sign bits undoes each negative lane's borrow from the next.
    return layer.lanes.unpack((sums + layer.signs ^ layer.signs).to_bytes(layer.lanes.size, "little"))

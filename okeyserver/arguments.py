"""Reads what the command line takes. It needs no Django, since `okeyserver` parses its own flags before that loads."""

from argparse import ArgumentTypeError
from collections.abc import Callable


def between(low: float, high: float, read: Callable[[str], float] = int) -> Callable[[str], float]:
    def number(text: str) -> float:
        value = read(text)
        if not low <= value <= high:
            raise ArgumentTypeError(f"must be from {low} to {high}")
        return value

    return number

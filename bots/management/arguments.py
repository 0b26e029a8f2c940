"""Reads what several commands take."""

from argparse import ArgumentTypeError

from games.engine.options import BadOption, read_variant


def variant_named(text: str) -> str:
    try:
        return read_variant(text)
    except BadOption as error:
        raise ArgumentTypeError(str(error)) from None

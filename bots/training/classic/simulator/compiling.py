"""Numba's decorator, with types."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compiled code lets go of the GIL, so threads can share the work."""
    # Nothing calls it from C, and leaving that wrapper out shortens the compiling. Numba's stubs lack the option.
    return cast(Function, njit(nogil=True, no_cfunc_wrapper=True)(function))  # type: ignore[call-overload]

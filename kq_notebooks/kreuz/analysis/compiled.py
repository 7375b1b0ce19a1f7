"""How the coach's inner loops become machine code. The first call compiles them, and the disk keeps them."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

from numba import njit

P = ParamSpec("P")
T = TypeVar("T")

_OPTIONS: dict[str, Any] = {
    "cache": True,
    "nogil": True,
    "forceinline": True,
    "error_model": "numpy",
    "_nrt": False,
}


def compiled(function: Callable[P, T]) -> Callable[P, T]:
    """It lets other threads run, so the table stays usable.

    It cannot make arrays. In return it need not count references to those that it is given, which would take
    longer than the work itself.
    """
    return cast(Callable[P, T], njit(function, **_OPTIONS))

"""Compiles the solver's inner loops with numba, and keeps the machine code on disk."""

import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numba
from numba.core import caching, compiler, serialize

from ...files import cache
from .arrays import source_digest

P = ParamSpec("P")
T = TypeVar("T")


_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def compiled(function: Callable[P, T]) -> Callable[P, T]:
    """Compile a function on its first call. It releases the GIL, so the table stays usable meanwhile.

    The function cannot allocate arrays. In return it does not count references to those that it is given,
    which would take longer than the work itself.
    """
    dispatcher: Any = numba.njit(function, forceinline=True, **_OPTIONS)
    dispatcher._cache = _MachineCodeCache(f"{function.__module__}.{function.__qualname__}")
    return cast(Callable[P, T], dispatcher)


def inner(function: Callable[P, T], inline: bool = True) -> Callable[P, T]:
    """As ``compiled``, for a function that only compiled code may call. That saves compiling time."""
    options: dict[str, Any] = _OPTIONS | {"forceinline": inline, "no_cpython_wrapper": True}
    return cast(Callable[P, T], numba.njit(function, **options))


def not_inlined(function: Callable[P, T]) -> Callable[P, T]:
    """As ``inner``, for a large function. A copy of it in each caller would take long to compile."""
    return inner(function, inline=False)


class _MachineCodeCache(caching.NullCache):
    """Replaces numba's own cache.

    That one raises on a damaged file and where no folder is writable. It also overlooks an edit in any file
    but the function's own, and so goes on with old constants.
    """

    def __init__(self, name: str) -> None:
        self._name = name

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        stored = cache.read(self._entry(signature, context.codegen()))
        return stored and compiler.CompileResult._rebuild(context, *pickle.loads(stored))

    def save_overload(self, signature: Any, result: Any) -> None:
        cache.write(self._entry(signature, result.codegen), serialize.dumps(result._reduce()))

    def _entry(self, signature: Any, generator: Any) -> Path:
        folder = Path(os.environ.get("NUMBA_CACHE_DIR") or cache.folder("compiled"))
        machine = sys.version, numba.__version__, generator.magic_tuple()
        return cache.entry(folder, self._name, str(signature), source_digest(), machine)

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


def compiled(function: Callable[P, T]) -> Callable[P, T]:
    """Compile a function on its first call. It releases the GIL, so the table stays usable meanwhile.

    The function cannot allocate arrays. In return it does not count references to those that it is given,
    which would take longer than the work itself.
    """
    options: dict[str, Any] = {"nogil": True, "forceinline": True, "error_model": "numpy", "_nrt": False}
    dispatcher: Any = numba.njit(function, **options)
    dispatcher._cache = _MachineCodeCache(f"{function.__module__}.{function.__qualname__}")
    return cast(Callable[P, T], dispatcher)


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

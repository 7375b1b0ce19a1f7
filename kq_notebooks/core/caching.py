"""Caches in memory that are bounded by the size of what they hold."""

import functools
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache
from threading import Condition
from typing import Any, ParamSpec, TypeVar, cast

import cachetools

P = ParamSpec("P")
T = TypeVar("T")


class cached_property(functools.cached_property[T]):
    """As the standard one, without Python 3.11's lock for all instances, which lets jobs block each other."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        super().__init__(compute)
        self.lock = nullcontext()


def cached(megabytes: int, size: Callable[[Any], int]) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """As ``lru_cache``, but the limit is on the results' bytes, which ``size`` estimates.

    A single result beyond the limit is kept alone. A thread that asks for what another is computing waits
    for that result.
    """
    limit = megabytes * 10**6

    def decorate(compute: Callable[P, T]) -> Callable[P, T]:
        cache: Any = cachetools.LRUCache(limit, lambda result: min(size(result), limit))
        return cast(Callable[P, T], cachetools.cached(cache, condition=Condition())(compute))

    return decorate


def cached_until_full(
    megabytes: int, size: Callable[[Any], int]
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """For many small results: a look-up is as fast as ``functools.cache``, which is emptied at the limit."""

    def decorate(compute: Callable[P, T]) -> Callable[P, T]:
        held = 0

        @cache
        def counting(*arguments: Any, **keywords: Any) -> T:
            nonlocal held
            if held > megabytes * 10**6:
                counting.cache_clear()
                held = 0
            result = compute(*arguments, **keywords)
            held += size(result)
            return result

        return cast(Callable[P, T], counting)

    return decorate

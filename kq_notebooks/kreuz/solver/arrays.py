"""The numpy idioms that the solver is written in, and the hash of its source."""

import hashlib
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]


def spans(starts: Ints, counts: Ints) -> Ints:
    """``arange(start, start + count)`` for each pair, joined."""
    ends = counts.cumsum()
    joined: Ints = np.repeat(starts - ends + counts, counts) + np.arange(counts.sum())
    return joined


def distinct(numbers: Ints) -> Ints:
    """Sorted and without repeats; several times as fast as ``np.unique`` on these sizes."""
    numbers = np.sort(numbers)
    is_new = np.ones(len(numbers), bool)
    is_new[1:] = numbers[1:] != numbers[:-1]
    return numbers[is_new]


class Packing:
    """Rows of whole numbers as one number each, since numpy sorts numbers far faster than rows.

    Each column gets the bits for numbers below its size. The first gets the highest, and so is sorted by.
    """

    def __init__(self, *sizes: int) -> None:
        self._bits = [(size - 1).bit_length() for size in sizes]
        self._type = np.uint32 if sum(self._bits) <= 32 else np.int64  # the shorter sorts twice as fast

    def pack(self, *columns: ArrayLike) -> Ints:
        rows: Ints = np.zeros(1, self._type)
        for column, bits in zip(columns, self._bits, strict=True):
            rows = (rows << bits) | np.asarray(column, self._type)
        return rows

    def unpack(self, rows: Ints) -> list[Ints]:
        columns = []
        for bits in reversed(self._bits):
            columns.append((rows & (2**bits - 1)).astype(np.int64))
            rows = rows >> bits
        return columns[::-1]


@cache
def source_digest() -> str:
    """A hash of the source that solved results depend on. Every result on disk is stored under it."""
    here = Path(__file__).parent
    folders = here, here.parent / "rules"
    files = sorted(file for folder in folders for file in folder.rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()

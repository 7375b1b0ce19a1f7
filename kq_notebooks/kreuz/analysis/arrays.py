"""The numpy idioms that the solver is written in."""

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
    return numbers[np.diff(numbers, prepend=-1) > 0]


class Packing:
    """Rows of whole numbers as one int64 each, since numpy sorts numbers far faster than rows.

    Each column gets the bits for numbers below its size. The first gets the highest, and so is sorted by.
    """

    def __init__(self, *sizes: int) -> None:
        self._bits = [size.bit_length() for size in sizes]

    def pack(self, *columns: ArrayLike) -> Ints:
        rows: Ints = np.zeros(1, np.int64)
        for column, bits in zip(columns, self._bits, strict=True):
            rows = (rows << bits) | np.asarray(column, np.int64)
        return rows

    def unpack(self, rows: Ints) -> list[Ints]:
        columns = []
        for bits in reversed(self._bits):
            columns.append(rows & (2**bits - 1))
            rows = rows >> bits
        return columns[::-1]

"""What ``kq check`` looks at in a folder of corrected numbers."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from ...core.text import Text
from ...files.disk import find_sheet, sheets_below
from ...files.faults import Check, Faults
from ...files.sheets import Row, read_sheet
from . import components
from .components import COLUMNS

_ROW_READERS: Mapping[str, Callable[[Row, int], object]] = {
    "numbers": lambda row, _: components.read_numbers([row]),
    "track": lambda row, _: components.read_space(row),
    "sheds": lambda row, _: components.read_shed(row),
    "exchange": lambda row, _: components.read_exchange(row),
    "road": components.read_place,
}


def checks(folder: Path) -> Iterator[Check]:
    if sheets_below(folder, *COLUMNS, levels=0):
        yield partial(_numbers, folder)


def _numbers(folder: Path, noted: Faults) -> Text:
    """The loader stops at a fault, so it gets each row alone, and each file alone among ours."""
    names = []
    for name, columns in COLUMNS.items():
        with noted.noting():
            if file := find_sheet(folder, name):
                names.append(file.name)
                rows = read_sheet(file, columns)
                for number, row in enumerate(rows):
                    with noted.noting():
                        _ROW_READERS[name](row, number)
                components.corrected({name: rows})
    return Text("ale.check.numbers", sources=names)

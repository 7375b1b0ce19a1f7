"""What ``kq check`` looks at in a folder of corrected numbers."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path

from ...core.text import Text
from ...files.faults import Check, Faults
from ...files.folders import Folder, sets_at
from ...files.sheets import Row
from . import components
from .components import TABLES

_ROW_READERS: Mapping[str, Callable[[Row, int], object]] = {
    "numbers": lambda row, _: components.read_numbers([row]),
    "track": lambda row, _: components.read_space(row),
    "sheds": lambda row, _: components.read_shed(row),
    "exchange": lambda row, _: components.read_exchange(row),
    "road": components.read_place,
}


def checks(path: Path) -> Iterator[Check]:
    for found in sets_at(path, TABLES):
        yield partial(_numbers, found)


def _numbers(path: Path, noted: Faults) -> Text:
    """The loader stops at a fault, so it gets each row alone, and each table alone among ours."""
    folder, sources = Folder(path, TABLES), []
    for table in TABLES:
        with noted.noting():
            if rows := folder.read(table):
                sources.append(rows[0].source)
                for number, row in enumerate(rows):
                    with noted.noting():
                        _ROW_READERS[table.name](row, number)
                components.corrected({table.name: rows})
    if not sources and not noted.found:
        raise components.no_tables(folder)
    return Text("ale.check.numbers", sources=sources)

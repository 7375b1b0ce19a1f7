"""The cells of an Excel workbook, as the text that a CSV file would have."""

import io
import os
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from ..core.errors import BadFile
from ..core.text import Text
from .disk import MAX_MEGABYTES, damage_reported

SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
"""How .xlsx and .ods files begin, and how .xls files and those with a password do."""
_DAMAGED = "core.file.not_a_workbook"
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s[^<>]*?ref=["']([A-Z]+\d+:[A-Z]+\d+)""")


class NumberCell(str):
    """A cell that the workbook holds as a number, so that its point is sure to be a decimal point."""


class _Merged(NamedTuple):
    """Cells that show one value, which only the first of them holds. They are counted from 1."""

    left: int
    top: int
    right: int
    bottom: int


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm") and os.path.isfile(path)  # noqa: PTH113 (long names)


def titles(path: Path) -> dict[str, bool]:
    """Each worksheet's title, and whether it is visible. This is quick, and finds none in a damaged file."""
    with suppress(BadFile), damage_reported(_DAMAGED, path=path), zipfile.ZipFile(path) as archive:
        book = ElementTree.fromstring(archive.open("xl/workbook.xml").read(2**20))
        sheets = book.iterfind("{*}sheets/{*}sheet")
        return {sheet.attrib["name"]: sheet.get("state", "visible") == "visible" for sheet in sheets}
    return {}


@contextmanager
def worksheets(path: Path, data: bytes) -> Iterator[dict[str, Iterator[list[str]]]]:
    """The rows of each visible worksheet, by its title. They are parsed as the block asks for them."""
    import openpyxl

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles and the like, which we never use
        with damage_reported(_DAMAGED, path=path):
            if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > (
                MAX_MEGABYTES * 2**20
            ):
                raise BadFile(Text("core.file.too_large_unpacked", path=path, most=MAX_MEGABYTES))
            results, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False)
                for only in (True, False)
            )
        yield {
            sheet.title: _rows(path, sheet, twin)
            for sheet, twin in zip(results.worksheets, formulas.worksheets, strict=True)
            if sheet.sheet_state == "visible"
        }


def _rows(path: Path, results: Any, formulas: Any) -> Iterator[list[str]]:
    with damage_reported(_DAMAGED, path=path):
        for sheet in results, formulas:
            sheet.reset_dimensions()  # some programs state a wrong size
        rows = zip(results.rows, formulas.rows, strict=True)
        yield from _unmerged((list(map(_text, *twins)) for twins in rows), _merged(results))


def _merged(sheet: Any) -> list[_Merged]:
    """The blocks of merged cells.

    The XML is searched, since openpyxl lists them only when it holds a whole workbook in memory.
    """
    from openpyxl.utils import range_boundaries

    with sheet._get_source() as xml:  # noqa: SLF001, RUF100 (openpyxl has no public way)
        return [_Merged(*range_boundaries(found.decode())) for found in _MERGED.findall(xml.read())]


def _unmerged(rows: Iterator[list[str]], blocks: list[_Merged]) -> Iterator[list[str]]:
    """Give each merged cell its block's value. A row with nothing of its own stays empty."""
    coming = sorted(blocks, key=lambda block: -block.top)
    values: dict[_Merged, str] = {}
    for number, cells in enumerate(rows, 1):
        while coming and coming[-1].top <= number:
            block = coming.pop()
            values[block] = cells[block.left - 1] if block.left <= len(cells) else ""
        if any(cells):
            values = {block: value for block, value in values.items() if value and block.bottom >= number}
            for block, value in values.items():
                cells += [""] * (block.right - len(cells))
                cells[block.left - 1 : block.right] = [value] * (block.right - block.left + 1)
        yield cells


def _text(result: Any, formula: Any) -> str:
    if result.value is None:
        never_worked_out = formula.data_type == "f" and result.data_type == "n"
        return "#N/A" if never_worked_out else ""
    return NumberCell(f"{result.value:.15g}") if isinstance(result.value, float) else str(result.value)

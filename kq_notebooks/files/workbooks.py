"""The cells of an Excel workbook, as the text that a CSV file would have."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..core.errors import BadFile, KqError
from ..core.text import Text
from .disk import MAX_MEGABYTES

SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")
"""How .xlsx and .ods files begin, and how .xls files and those with a password do."""


@contextmanager
def worksheets(path: Path, data: bytes) -> Iterator[dict[str, Iterator[list[str]]]]:
    """The rows of each visible worksheet, by its title. They are parsed as the block asks for them."""
    import openpyxl

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles and the like, which we never use
        with _damage_named(path):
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


@contextmanager
def _damage_named(path: Path) -> Iterator[None]:
    try:
        yield
    except KqError:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl each have their own
        raise BadFile(Text("core.file.not_a_workbook", path=path)) from error


def _rows(path: Path, results: Any, formulas: Any) -> Iterator[list[str]]:
    with _damage_named(path):
        for sheet in results, formulas:
            sheet.reset_dimensions()  # some programs state a wrong size
        for cells, twins in zip(results.rows, formulas.rows, strict=True):
            yield list(map(_text, cells, twins))


def _text(result: Any, formula: Any) -> str:
    if result.value is None:
        never_worked_out = formula.data_type == "f" and result.data_type == "n"
        return "#N/A" if never_worked_out else ""
    return f"{result.value:.15g}" if isinstance(result.value, float) else str(result.value)

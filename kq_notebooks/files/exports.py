"""Results as CSV files, as pictures in the user's folder, and as text in a terminal."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple, TextIO

from ..core.checks import file_path
from ..core.errors import BadArgument
from ..core.text import Text, decimal
from .writing import write_bytes, write_new

Cell = Text | str | float | Decimal | None
"""A float is rounded, and a Decimal is written with just the digits that it has."""
PICTURES = ("png", "svg", "pdf")
FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")
_MOST_LETTERS = 60

_STAND_INS = {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss"}
_STAND_INS |= dict(zip("–−×„“", '--x""', strict=True))


class Sheet(NamedTuple):
    """A table of findings, for a screen, a terminal or a CSV file."""

    header: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]

    def csv(self, lang: str) -> bytes:
        """The table as Excel expects it: with a byte order mark, and in German with semicolons."""

        def written(cell: Cell) -> str:
            if isinstance(cell, float):
                return decimal(cell, lang, 4).replace("−", "-")
            if isinstance(cell, Decimal):
                return f"{cell:f}".replace(".", Text("core.decimal_mark").say(lang))
            text = shown(cell, lang)
            return f"'{text}" if text.startswith(FORMULA_SIGNS) and not isinstance(cell, int) else text

        file = io.StringIO()
        writer = csv.writer(file, delimiter=Text("core.exports.csv_separator").say(lang))
        writer.writerows(map(written, row) for row in (self.header, *self.rows))
        return file.getvalue().encode("utf-8-sig")


def shown(cell: Cell, lang: str) -> str:
    """A cell as text in this language."""
    if isinstance(cell, Text):
        return cell.say(lang)
    if isinstance(cell, float):
        return decimal(cell, lang)
    return "" if cell is None else str(cell)


def save_new(folder: Path, name: str, kind: str, data: bytes) -> Path:
    """Write a file under a name that any system accepts. If the name is taken, it gets a number."""
    stem = "-".join(re.findall(r"\w+", name))[:_MOST_LETTERS]
    return write_new(folder, {f"{stem}.{kind}": data})[0]


def output_file(name: str | None) -> Path | None:
    """Check, before a command's work begins, the name of a file that it is to write."""
    path = None if name is None else file_path(name, "FILE")
    if path and (os.path.isdir(path) or not os.path.isdir(path.parent)):  # noqa: PTH112 (Path's raises on long names)
        raise BadArgument(Text("core.exports.bad_target", path=path))
    return path


def picture_kind(path: Path) -> str:
    if (kind := path.suffix[1:].lower()) not in PICTURES:
        raise BadArgument(Text("core.exports.bad_picture", path=path))
    return kind


def saved(path: Path, data: bytes) -> Text:
    """Write a file, and return the message that says so."""
    write_bytes(path, data)
    return Text("ui.saved", path=path)


def write(part: Text | Sheet | str, lang: str, stream: TextIO) -> None:
    """Print a message, or a table in aligned columns, with the letters that the terminal has."""
    encoding = stream.encoding or "utf-8"
    if not isinstance(part, Sheet):
        print(_printable(shown(part, lang), encoding), file=stream)
        return
    rows = [[_printable(shown(cell, lang), encoding) for cell in row] for row in (part.header, *part.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    numeric = [any(isinstance(row[n], int | float) for row in part.rows) for n in range(len(widths))]
    for row in rows:
        cells = zip(row, widths, numeric, strict=True)
        padded = (cell.rjust(width) if is_number else cell.ljust(width) for cell, width, is_number in cells)
        print("  ".join(padded).rstrip(), file=stream)


def _printable(text: str, encoding: str) -> str:
    """The text on one line, without control codes, and with München as Muenchen where there is no ü."""

    def printable(letter: str) -> str:
        if not letter.isprintable():
            return " "
        bare = unicodedata.normalize("NFKD", letter)[0]
        spellings = letter, _STAND_INS.get(letter, bare)
        return next((each for each in spellings if each.encode(encoding, "ignore")), "?")

    return "".join(map(printable, text))

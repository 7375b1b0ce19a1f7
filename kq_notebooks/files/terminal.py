"""Text and tables for a terminal, whatever letters it has."""

import unicodedata
from typing import TextIO

from ..core.text import Text
from .exports import Sheet, shown

_STAND_INS = {"ä": "ae", "ö": "oe", "ü": "ue", "Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "ß": "ss"}
_STAND_INS |= dict(zip("–−×„“", '--x""', strict=True))


def write(part: Text | Sheet | str, lang: str, stream: TextIO) -> None:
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
    """On one line, without control codes, and with München as Muenchen where there is no ü."""

    def printable(letter: str) -> str:
        if not letter.isprintable():
            return " "
        bare = unicodedata.normalize("NFKD", letter)[0]
        spellings = letter, _STAND_INS.get(letter, bare)
        return next((each for each in spellings if each.encode(encoding, "ignore")), "?")

    return "".join(map(printable, text))

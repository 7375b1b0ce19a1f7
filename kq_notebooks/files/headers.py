"""Finding a table's header, and telling what its headings mean.

``find_header`` searches the rows with a ``HeaderRule``. A ``Schema`` is the rule for a table whose columns
are ours. Imports and pasted bids have free headings, and bring a ``Vocabulary`` and a rule of their own.
"""

import difflib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from ..core.checks import fold
from ..core.text import Text, catalogue
from .rows import NO_VALUE, Record

SAMPLE_ROWS = 200
"""How many rows are looked at to tell what kind of table it is."""

LIST = "via"
"""The one column that may be spread over several: ``via``, ``via 2`` and so on."""
_USUAL_NAMES = {
    "color": "colour",
    "station": "name",
    "bahnhof": "name",
    "latitude": "lat",
    "longitude": "lon",
}
SYNONYMS = {
    "name": """name label title bahnhof haltestelle station stop city stadt ort town place
        stationname bahnhofsname""",
    "lat": "lat latitude breite breitengrad geografischebreite geographischebreite",
    "lon": "lon lng long longitude laenge laengengrad geografischelaenge geographischelaenge",
    "from": "start",
    "to": "ziel",
    "via": "stops zwischenhalt zwischenhalte",
    "count": "copies quantity menge stueck stueckzahl",
    "text_en": "english englisch textenglish textenglisch",
    "text_de": "german deutsch textgerman textdeutsch",
}
"""Other words for our columns. In a ``Schema`` they count only where a column has no usual heading."""

_NEAR = 0.75
_TITLE_ROWS, _TITLE_ROWS_IF_GUESSED = 100, 20
_LONGEST_HEADING = 200
_NUMBER = re.compile(r"[+−-]?[\d.,:]*\d(e[+-]?\d+)?( ?(km|min)| [mh])?", re.IGNORECASE)


class Header(NamedTuple):
    """A row, taken as the header of a table."""

    number: int
    """The table's rows are those with higher numbers."""
    headings: list[str]
    """As they are written. A table without a header has none."""
    columns: list[str]
    """What each is read as. It is empty for one that is not read."""
    missing: int = 0
    """How many needed columns it lacks. A row that lacks any is not the header."""
    stand_ins: int = 0
    """How many of its columns have only a synonym as their heading."""
    layout: Sequence[str] = ()

    @property
    def distance(self) -> tuple[int, int]:
        """How far it is from the header that is wanted."""
        return self.missing, self.stand_ins


HeaderRule = Callable[[Record, Sequence[Record]], Header]
"""Takes a row as the header, given the rows below it."""


def find_header(records: Sequence[Record], rule: HeaderRule, most_titles: int = _TITLE_ROWS) -> Header:
    """The first row in which the rule misses nothing, or else the one that comes nearest."""
    best = rule((0, []), ())
    for place, record in enumerate(records[:most_titles], 1):
        best = min(best, rule(record, records[place:SAMPLE_ROWS]), key=lambda header: header.distance)
        if not best.missing:
            break
    return best


# Tables whose headings are free


def guess_header(records: Sequence[Record], rule: HeaderRule) -> Header:
    """The header that the rule knows, or else what the table's shape suggests.

    The table then begins at the first row of the usual width. That row is a header if it stands above
    numbers, or has only words that never come again.
    """
    if not (known := find_header(records, rule, _TITLE_ROWS_IF_GUESSED)).missing:
        return known
    widths = [0 if cells[0].startswith("#") else _width(cells) for _, cells in records[:SAMPLE_ROWS]]
    usual = max(filter(None, widths), key=lambda width: (widths.count(width), width), default=0)
    top = next(place for place, width in enumerate(widths) if width >= min(usual, 3))
    first = records[top][1]
    below = [record for record in records[top:] if record[1] != first]
    later = {fold(cell) for _, cells in below for cell in cells if cell}
    if is_above_numbers(first, below) or not any(is_number(cell) or fold(cell) in later for cell in first):
        return free_header(records[top])
    return no_header(records[top:])


def free_header(record: Record, fits: bool = True) -> Header:
    """A header whose columns are called by their headings. An empty or repeated one gets its number."""
    bare = [heading.lstrip("# ") for heading in record[1]]
    counts = Counter(bare)
    columns = [
        each if each and counts[each] == 1 else f"{each} {n}".strip() for n, each in enumerate(bare, 1)
    ]
    return Header(*record, columns, missing=not fits)


def no_header(records: Sequence[Record]) -> Header:
    """For rows without a header. Their columns are called 1, 2, 3 and so on."""
    width = max(len(cells) for _, cells in records)
    return Header(records[0][0] - 1, [], [str(n + 1) for n in range(width)])


def is_above_numbers(cells: list[str], below: Sequence[Record]) -> bool:
    """Whether a row has only words, and one of them heads a column of numbers."""
    columns = (
        [row[place] for _, row in below[:SAMPLE_ROWS] if place < len(row) and row[place]]
        for place, heading in enumerate(cells)
        if heading and heading not in NO_VALUE
    )
    return not any(map(is_number, cells)) and any(map(mostly_numbers, columns))


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def mostly_numbers(cells: Sequence[str]) -> bool:
    return sum(map(is_number, cells)) > len(cells) / 2


def _width(cells: list[str]) -> int:
    return max(place + 1 for place, cell in enumerate(cells) if cell)


class Vocabulary(dict[str, str]):
    """For each topic, the words by which a heading speaks of it, the surest first.

    A word is a regular expression without spaces. It must match whole words of the folded heading.
    """

    def matching(self, topic: str, headings: Iterable[str]) -> list[str]:
        """The headings that speak of the topic, the likeliest first."""
        folded = {heading: _folded(heading) for heading in sorted(headings, key=len)}
        words = (re.compile(rf"(?<![^\W\d_])(?:{word})(?![^\W\d_])") for word in self[topic].split())
        return list(dict.fromkeys(each for word in words for each in folded if word.search(folded[each])))

    def topic_of(self, heading: str) -> str:
        """The first topic that the heading speaks of, or an empty string."""
        return next((topic for topic in self if self.matching(topic, [heading])), "")


def words_in(heading: str) -> list[str]:
    """The words in "City A", "from_stop_id", "station1" and "travelTime"."""
    return re.findall(r"[^\W\d_]+|\d+", _folded(heading))


def _folded(heading: str) -> str:
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:_LONGEST_HEADING]))


# Tables whose columns are ours


class Schema(NamedTuple):
    """A kind of table that users bring, such as a board's lines."""

    name: str
    layouts: Sequence[Sequence[str]]
    """Its header has the columns of one of these."""
    optional: Sequence[str] = ()
    """Columns that it may have or lack, whether a layout names them or not."""
    mistaken: Sequence[str] = ()
    """The names that people give its file by mistake."""
    required: bool = False

    def header(self, record: Record, below: Sequence[Record] = ()) -> Header:
        """The ``HeaderRule`` of this kind of table."""
        return min((self._header(record, layout) for layout in self.layouts), key=lambda each: each.distance)

    def _header(self, record: Record, layout: Sequence[str]) -> Header:
        meanings = [_meaning(heading[:_LONGEST_HEADING], (*layout, *self.optional)) for heading in record[1]]
        columns, stand_ins = [column if is_usual else "" for column, is_usual in meanings], 0
        for place, (column, is_usual) in enumerate(meanings):
            if column and not is_usual and (column == LIST or column not in columns):
                columns[place] = column
                stand_ins += 1
        return Header(*record, columns, len({*layout} - {*columns, *self.optional}), stand_ins, layout)

    def fault(self, header: Header, source: str) -> Text:
        """The message for a table in which this row comes nearest to a header."""
        fault = Text("core.sheet.no_header", source=source, columns=in_words(header.layout))
        lacking = in_words(each for each in header.layout if each not in (*header.columns, *self.optional))
        nearly = Text("core.sheet.nearly_header", fault=fault, row=header.number, columns=lacking)
        return nearly if header.number else fault

    def may_be_meant(self, heading: str, header: Header) -> bool:
        """Whether a heading that is not read is near one that is, or could stand for one that is missing."""
        known = [each for column in chain(*self.layouts, self.optional) for each in _spellings(column)]
        first_word = re.split(r"[\W\d_]", fold(heading))[0]
        is_missed = not set(header.layout) <= set(header.columns)
        return is_missed or first_word in known or is_near(letters(heading), known, _NEAR)


def in_words(columns: Iterable[str]) -> list[Text | str]:
    """The names of columns, as messages in the user's language."""
    known = catalogue("core", "en")["column"]
    return [Text(f"core.column.{column}") if column in known else column for column in columns]


def letters(name: str) -> str:
    """A name reduced to its letters and digits, so that "Text (DE)" and "text_de" are equal."""
    return re.sub(r"[\W_]", "", fold(name))


def is_near(given: str, known: Sequence[str], likeness: float) -> bool:
    """Whether a word may be a misspelling of a known one.

    Words with the same letters count too, since ``difflib`` misses two swapped letters in a short word.
    """
    is_shuffled = sorted(given) in map(sorted, known)
    return is_shuffled or bool(difflib.get_close_matches(given, known, 1, likeness))


@lru_cache(maxsize=4096)
def _meaning(heading: str, wanted: tuple[str, ...]) -> tuple[str, bool]:
    """The column that it means, if any, and whether it is a usual heading, unlike "lng" or "Breite (°)"."""
    if (usual := _other_names().get(_plain(heading), _plain(heading))) in wanted:
        return usual, True
    whole, before_brackets = letters(heading), letters(re.split(r"[(\[]", heading)[0])
    if LIST in wanted and re.sub(r"\d", "", whole) in _spellings(LIST):
        return LIST, False
    meant = (column for form in (whole, before_brackets) for column in wanted if form in _spellings(column))
    return next(meant, ""), False


def _plain(heading: str) -> str:
    return re.sub("[ -]", "_", fold(heading).rstrip(":"))


@cache
def _other_names() -> dict[str, str]:
    return {_plain(word): column for column, word in catalogue("core", "de")["column"].items()} | _USUAL_NAMES


@cache
def _spellings(column: str) -> frozenset[str]:
    others = (name for name, meant in _other_names().items() if meant == column)
    return frozenset(map(letters, (column, *others, *SYNONYMS.get(column, "").split())))

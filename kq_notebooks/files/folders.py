"""Where a game's tables are: each in a file of its own, or on the worksheets of a workbook."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..core.checks import fold
from ..core.errors import BadFile
from ..core.text import Text, joined
from .disk import find_sheet, read_bytes, sheets_below, table_in
from .headers import Header, Schema, find_header, is_near, letters
from .rows import Row
from .tables import grids_of, read_table, tab_name
from .warnings import note
from .workbooks import is_workbook, titles

Tables = tuple[Schema, ...]
"""All the kinds of table that one game has."""

_COPY_MARKS = re.compile(r"\d|\b(copy( of)?|kopie( von)?)\b")
_NEAR = 0.8


class _Tab(NamedTuple):
    """A visible worksheet, as far as its first rows tell."""

    book: Path
    title: str
    headers: dict[str, Header]
    """For each kind of table, the row that comes nearest to its header."""
    last_row: int

    @property
    def source(self) -> str:
        return tab_name(self.book, self.title)

    def holds(self, table: str) -> bool:
        return not self.headers[table].missing


class Folder:
    """A game's tables in a folder, or in one workbook.

    A table's own file comes first, and then a worksheet of its name in the workbook of another table.
    A workbook such as ``lines.xlsx`` stands for its whole folder, while ``my_town.xlsx`` stands alone.

    Attributes:
        path: The folder, or the workbook if that stands alone.
    """

    def __init__(self, path: Path, tables: Tables, known: Sequence[Path] = ()) -> None:
        """The files in ``known`` get no note as misnamed, whatever their names."""
        self._tables, self._known, self._chosen = tables, known, dict[str, Path]()
        if is_workbook(path) and table_in(path) in _names(tables):
            path, self._chosen = path.parent, {table_in(path): path}
        self.path = path
        self._books = books_in(path, tables)
        if len(self._books) > 1:
            first, second, *_ = (book.name for book in self._books)
            raise BadFile(Text("core.file.twice", path=path, first=first, second=second))
        for table in tables:
            if self._books and table.required:
                self._chosen[table.name] = self._books[0]
            with suppress(BadFile):  # reading that table will say so
                if (file := self._file(table)) and is_workbook(file) and file not in self._books:
                    self._books.append(file)
        self._tabs = [tab for book in self._books for tab in _tabs_of(book, tables)]

    @property
    def name(self) -> str:
        return self.path.stem if is_workbook(self.path) else self.path.resolve().name

    def read(self, table: Schema) -> list[Row]:
        """The rows of a table, or none if it is missing. What was perhaps meant as it gets a note."""
        file = self._file(table)
        tabs = [tab for tab in self._tabs if fold(tab.title) == table.name and tab.book != file]
        filled = [
            tab for tab in tabs if tab.holds(table.name) and tab.last_row > tab.headers[table.name].number
        ]
        tab = filled[0] if filled and not file else None
        source = tab.source if tab else file.name if file else ""
        if source:
            others = [each.source for each in filled if each is not tab]
            for other in others + [each.name for each in self._misnamed(table)]:
                note(Text("core.notes.second", source=other, first=source))
        else:
            for text in self._near_misses(table):
                note(text)
        if tab:
            return read_table(tab.book, table, tab.title)
        return read_table(file, table) if file else []

    def lacking(self, fault: Text) -> BadFile:
        """The error for a folder without the tables that it needs, with what may have been meant."""
        misses = (text for table in _leading(self._tables) for text in self._near_misses(table))
        return BadFile(joined([fault, *islice(misses, 5)]))

    def _file(self, table: Schema) -> Path | None:
        return self._chosen.get(table.name) or find_sheet(self.path, table.name)

    def _misnamed(self, table: Schema) -> list[Path]:
        return [
            file
            for file in misnamed(self.path, self._tables, table)
            if file not in (*self._books, *self._known)
        ]

    def _near_misses(self, table: Schema) -> Iterator[Text]:
        for file in self._misnamed(table):
            yield renaming(file, table)
        for tab in self._tabs:
            title = fold(tab.title)
            if any(tab.holds(other.name) for other in self._tables if other is not table):
                continue
            if title == table.name and tab.last_row and not tab.holds(table.name):
                yield Text("core.notes.skipped", why=table.fault(tab.headers[table.name], tab.source))
            elif title != table.name and tab.last_row and (tab.holds(table.name) or _is_like(title, table)):
                yield Text("core.notes.tab_name", source=tab.source, name=table.name)
        for book in self._books:
            for title, is_visible in titles(book).items():
                if fold(title) == table.name and not is_visible:
                    yield Text("core.notes.hidden", source=tab_name(book, title))


def misnamed(folder: Path, tables: Tables, table: Schema) -> list[Path]:
    """The files whose names are nearly that of this table."""
    others = (file for file in sheets_below(folder, "?*", levels=0) if table_in(file) not in _names(tables))
    return [file for file in others if not file.name.startswith("~$") and _is_like(table_in(file), table)]


def renaming(file: Path, table: Schema) -> Text:
    """The note that tells the user what to call a misnamed file."""
    suffix = ".xlsx" if is_workbook(file) else ".csv"
    return Text("core.notes.file_name", source=file.name, name=table.name + suffix)


def books_in(path: Path, tables: Tables) -> list[Path]:
    """The workbooks that are a whole set of tables, in a folder that needs one; or the path, if it is one."""
    if is_workbook(path):
        return [path]
    if sheets_below(path, *_names(_leading(tables)), levels=0):
        return []
    return [file for file in sheets_below(path, "?*", levels=0) if is_book(file, tables)]


def sets_at(path: Path, tables: Tables) -> list[Path]:
    """The sets of tables at a path, as a game's loader takes them: the folder, or its workbooks."""
    if is_workbook(path):
        holds_one = any(tab.holds(table.name) for tab in _tabs_of(path, tables) for table in _leading(tables))
        return [path] if holds_one or table_in(path) in _names(tables) else []
    return [path] if sheets_below(path, *_names(tables), levels=0) else books_in(path, tables)


def sets_below(folder: Path, tables: Tables) -> list[Path]:
    """The sets of tables in this folder and in those below it."""
    leading = _names(_leading(tables))
    files = sheets_below(folder, "?*")
    folders = dict.fromkeys(file.parent for file in files if table_in(file) in leading)
    return [
        *folders,
        *(file for file in files if table_in(file) not in _names(tables) and is_book(file, tables)),
    ]


def is_book(file: Path, tables: Tables) -> bool:
    """Whether it is a workbook with a worksheet that has the name and the header of a leading table."""
    with suppress(OSError):
        state = file.stat()
        return is_workbook(file) and _is_book(file.absolute(), tables, state.st_mtime_ns, state.st_size)
    return False


@lru_cache(maxsize=1024)
def _is_book(file: Path, tables: Tables, *version: int) -> bool:
    """This is cached, because the form asks every few seconds about every workbook that the user has."""
    names = _names(_leading(tables))
    if not any(fold(title) in names for title in titles(file)):
        return False
    return any(fold(tab.title) in names and tab.holds(fold(tab.title)) for tab in _tabs_of(file, tables))


def _tabs_of(book: Path, tables: Tables) -> list[_Tab]:
    """The visible worksheets. A damaged workbook has none, and reading a table from it names the damage."""
    with suppress(BadFile), grids_of(book, read_bytes(book)) as grids:
        return [
            _Tab(
                book,
                grid.title,
                {table.name: find_header(grid.head, table.header) for table in tables},
                grid.head[-1][0] if grid.head else 0,
            )
            for grid in grids
            if grid.title
        ]
    return []


def _leading(tables: Tables) -> Tables:
    """The tables of which a set must have at least one."""
    return tuple(table for table in tables if table.required) or tables


def _names(tables: Sequence[Schema]) -> list[str]:
    return [table.name for table in tables]


def _is_like(name: str, table: Schema) -> bool:
    """Whether a name suggests the table, as "stations (1)", "Bahnhöfe" and "My town - stations" do."""
    bare = _COPY_MARKS.sub("", fold(name))
    known = [table.name, *map(letters, table.mistaken)]
    return table.name in re.split(r"[\W_]+", bare) or is_near(letters(bare), known, _NEAR)

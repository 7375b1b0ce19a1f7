"""A lesson's SQLite file. Whatever is written is on the disk when the call returns."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from ...core.errors import BadFile
from ...core.text import Text
from ...files.disk import entries
from ...files.exports import Cell, Sheet
from ...files.writing import write_bytes, write_new

FORMAT = 1
SUFFIX = ".sqlite"
_TABLES = f"""
CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY, key TEXT UNIQUE NOT NULL, name TEXT NOT NULL, standing TEXT NOT NULL
);
CREATE TABLE activities (
    id INTEGER PRIMARY KEY, kind TEXT NOT NULL, title TEXT NOT NULL, settings TEXT NOT NULL
);
CREATE TABLE answers (
    activity INTEGER, round INTEGER, pupil INTEGER, answer TEXT NOT NULL, PRIMARY KEY (activity, round, pupil)
);
PRAGMA user_version = {FORMAT};
"""
_COLUMNS = "name", "activity", "round", "answer", "right", "value", "payoff"


class Store:
    """Facts, settings and answers are JSON. One process at a time can have a file open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: list[sqlite3.Connection] = []
        try:
            with self._blamed():
                self._connect(self._beside("-lock")).execute("BEGIN EXCLUSIVE")  # a killed process lets it go
                self._database = self._connect(path)
                self._prepare()
        except BadFile:
            self._disconnect()
            raise

    @classmethod
    def new(cls, folder: Path) -> "Store":
        return cls(write_new(folder, {f"{datetime.now():%Y-%m-%d %H.%M}{SUFFIX}": b""})[0])

    def _connect(self, path: Path) -> sqlite3.Connection:
        self._connections.append(sqlite3.connect(path, 0.2, isolation_level=None, check_same_thread=False))
        return self._connections[-1]

    def _prepare(self) -> None:
        (version,) = self._database.execute("PRAGMA user_version").fetchone()
        if version != FORMAT and self._database.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise BadFile(Text("room.bad.format", path=self.path.name, given=version, known=FORMAT))
        self._database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
        if version != FORMAT:
            self._database.executescript(f"BEGIN; {_TABLES} COMMIT;")

    def _beside(self, ending: str) -> Path:
        return self.path.with_name(self.path.name + ending)

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise BadFile(Text("room.bad.file", path=self.path.name, cause=error)) from error

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._blamed():
            return self._database.execute(statement, values).fetchall()

    # Writing

    def note(self, name: str, value: object) -> None:
        self._run("REPLACE INTO facts VALUES (?, ?)", name, json.dumps(value))

    def put_pupil(self, number: int, key: str, name: str, standing: str) -> None:
        self._run("REPLACE INTO pupils VALUES (?, ?, ?, ?)", number, key, name, standing)

    def put_activity(self, number: int, kind: str, title: str, settings: dict[str, Any]) -> None:
        self._run("INSERT INTO activities VALUES (?, ?, ?, ?)", number, kind, title, json.dumps(settings))

    def put_answer(self, activity: int, round_: int, pupil: int, answer: dict[str, Any]) -> None:
        self._run("REPLACE INTO answers VALUES (?, ?, ?, ?)", activity, round_, pupil, json.dumps(answer))

    @contextmanager
    def together(self) -> Iterator[None]:
        """All that is written within, or nothing."""
        self._run("BEGIN")
        with self._blamed(), self._database:
            yield

    # Reading

    def facts(self) -> dict[str, Any]:
        return {name: json.loads(value) for name, value in self._run("SELECT * FROM facts")}

    def pupils(self) -> list[tuple[int, str, str, str]]:
        return self._run("SELECT * FROM pupils ORDER BY id")

    def activities(self) -> dict[int, tuple[str, str, dict[str, Any]]]:
        rows = self._run("SELECT * FROM activities ORDER BY id")
        return {number: (kind, title, json.loads(settings)) for number, kind, title, settings in rows}

    def answers(self, activity: int) -> list[tuple[int, int, dict[str, Any]]]:
        rows = self._run("SELECT round, pupil, answer FROM answers WHERE activity = ?", activity)
        return [(round_, pupil, json.loads(answer)) for round_, pupil, answer in rows]

    def counted(self) -> list[dict[str, Any]]:
        """The answers of all who have not been removed."""
        rows = self._run("""
            SELECT name, title, round, answer FROM answers
            JOIN pupils ON pupil = pupils.id JOIN activities ON activity = activities.id
            WHERE standing != 'removed' ORDER BY activity, round, pupil""")
        return [
            {"name": name, "activity": title, "round": round_} | _public(json.loads(answer))
            for name, title, round_, answer in rows
        ]

    def write_sheet(self, lang: str) -> Path:
        """Beside the file, so that it is deleted with it."""
        header = [Text(f"room.column.{name}") for name in _COLUMNS]
        rows = [[_cell(answer.get(name)) for name in _COLUMNS] for answer in self.counted()]
        write_bytes(path := self.path.with_suffix(".csv"), Sheet(header, rows).csv(lang))
        return path

    # Ending

    def close(self) -> None:
        self._disconnect()
        with suppress(OSError):
            self._beside("-lock").unlink()

    def delete(self) -> None:
        """The spreadsheet goes first, because another program may hold it open."""
        self._remove(self.path.with_suffix(".csv"))
        self.close()
        for ending in "", "-wal", "-shm":
            self._remove(self._beside(ending))

    def _remove(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise BadFile(Text("room.bad.file", path=path.name, cause=error.strerror)) from error

    def _disconnect(self) -> None:
        while self._connections:
            self._connections.pop().close()


def stored_lessons(folder: Path) -> list[Path]:
    """The newest first."""
    return sorted((path for path in entries(folder) if path.suffix == SUFFIX), key=last_change, reverse=True)


def last_change(path: Path) -> float:
    times = [0.0]
    for file in path, path.with_name(f"{path.name}-wal"):
        with suppress(OSError):
            times.append(file.stat().st_mtime)
    return max(times)


def _public(answer: dict[str, Any]) -> dict[str, Any]:
    """An activity may keep more with an answer than is of use to the teacher."""
    return {name: answer[name] for name in _COLUMNS if name in answer}


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return Text("room.yes" if value else "room.no")
    if isinstance(value, int | float):
        return Decimal(str(value))
    assert value is None or isinstance(value, str)
    return value

"""The files of a source, which is one file, a folder or a zip."""

import io
import os
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from ...core.errors import BadFile
from ...core.text import Text
from ...files.disk import MAX_MEGABYTES, damage_reported, entries, read_bytes
from .network import words

MAX_FILES = 200
_MOST_SHRUNK = 100
"""Timetables shrink to about a tenth in a zip."""
_MEGABYTE = 2**20
_DAMAGED = "kreuz.importing.bad.damaged"


class SourceFile(NamedTuple):
    path: Path
    """The path of a file in a zip is written as if the zip were a folder."""
    size: int
    opener: Callable[[], IO[Any]]

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @contextmanager
    def opened(self, megabytes: int) -> Iterator[IO[bytes]]:
        if self.size > megabytes * _MEGABYTE:
            raise BadFile(Text("core.file.too_large", path=self.path, most=megabytes))
        with damage_reported(_DAMAGED, path=self.path), self.opener() as stream:
            yield stream

    def read(self) -> bytes:
        with self.opened(MAX_MEGABYTES) as stream:
            return stream.read(self.size)

    def count_lines(self, megabytes: int) -> int:
        with self.opened(megabytes) as stream:
            return sum(chunk.count(b"\n") for chunk in iter(partial(stream.read, _MEGABYTE), b""))

    def head(self) -> bytes:
        with damage_reported(_DAMAGED, path=self.path), self.opener() as stream:
            return bytes(stream.read(2_000))


@contextmanager
def files_of(source: Path) -> Iterator[list[SourceFile]]:
    if os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        yield _few(
            source,
            [
                SourceFile(path, path.stat().st_size, partial(path.open, "rb"))
                for path in entries(source)
                if path.is_file()
            ],
        )
    elif source.suffix.lower() == ".zip" and os.path.isfile(source):  # noqa: PTH113
        with damage_reported(_DAMAGED, path=source):
            archive = zipfile.ZipFile(source)
        with archive:
            yield _few(source, _members(source, archive))
    else:
        data = read_bytes(source)
        yield [SourceFile(source, len(data), partial(io.BytesIO, data))]


def _members(source: Path, archive: zipfile.ZipFile) -> list[SourceFile]:
    """The files in a zip, without the hidden ones that a Mac adds.

    Their stated sizes can be trusted, because zipfile never gives more than that.
    """
    members = [
        SourceFile(source / member.filename.lstrip("/"), member.file_size, partial(archive.open, member))
        for member in archive.infolist()
        if not member.is_dir() and not Path(member.filename).name.startswith(".")
    ]
    unpacked = sum(member.size for member in members)
    if unpacked > max(MAX_MEGABYTES * _MEGABYTE, _MOST_SHRUNK * source.stat().st_size):
        raise BadFile(words("bad.bomb", path=source, times=_MOST_SHRUNK))
    return sorted(members, key=lambda member: member.path)


def _few(source: Path, files: list[SourceFile]) -> list[SourceFile]:
    if len(files) > MAX_FILES:
        raise BadFile(words("bad.many_files", path=source, most=MAX_FILES))
    return files


def check_total(files: list[SourceFile]) -> None:
    """Refuse files that are read whole if together they are too large."""
    if sum(file.size for file in files) > MAX_MEGABYTES * _MEGABYTE:
        largest = max(files, key=lambda file: file.size)
        raise BadFile(words("bad.large_together", largest=largest.path, most=MAX_MEGABYTES))

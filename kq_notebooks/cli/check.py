"""``kq check``."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator

from ..check import examine
from ..core.errors import BadFile
from ..core.text import Text


def add_command(add_parser: Callable[..., ArgumentParser]) -> None:
    """It sets ``run``, which yields what is to be printed and then raises if there were faults."""
    parser = add_parser("check", help=str(Text("check.cli.help")), description=str(Text("check.cli.help")))
    parser.add_argument("folder", metavar="FOLDER", help=str(Text("check.cli.folder")))
    parser.add_argument("--lang", default="en", help=str(Text("check.cli.lang")))
    parser.set_defaults(run=_run)


def _run(given: Namespace) -> Iterator[Text]:
    sound, faults, notes = examine(given.folder)
    yield from (*sound, *faults, *(Text("core.notes.note", note=note) for note in notes))
    if faults:
        raise BadFile(Text("check.found", n=len(faults), folder=given.folder))

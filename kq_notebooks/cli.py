"""The ``kq`` command."""

import argparse
import sys
from collections.abc import Sequence

from .core.errors import KqError
from .core.text import Text
from .lab import DEFAULT_FOLDER, start_lab


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="kq", description=str(Text("core.cli.description")))
    commands = parser.add_subparsers(dest="command", required=True)
    lab = commands.add_parser("lab", help=str(Text("core.cli.lab")), epilog=str(Text("core.cli.lab_more")))
    lab.add_argument(
        "folder", nargs="?", default=DEFAULT_FOLDER, help=str(Text("core.cli.folder", default=DEFAULT_FOLDER))
    )
    given, rest = parser.parse_known_args(arguments)
    try:
        return start_lab(given.folder, rest)
    except KqError as error:
        print(f"kq: {error}", file=sys.stderr)
        return 1

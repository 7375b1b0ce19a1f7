"""``kq app`` and ``kq export``. What they need is loaded when they run."""

import sys
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir

from ..core.checks import file_path, whole_number
from ..core.errors import BadArgument
from ..core.text import Text
from ..files.terminal import write
from ..files.writing import make_folder
from .lab import DEFAULT_FOLDER


def add_commands(add_parser: Callable[..., ArgumentParser]) -> None:
    """Each sets ``run``, which takes the parsed arguments and yields what is to be printed."""
    app, export = (add_parser(name, help=_help(name), description=_help(name)) for name in ("app", "export"))
    app.add_argument("folder", nargs="?", default=DEFAULT_FOLDER, help=_help("saved_games"))
    app.add_argument("--ip", default="127.0.0.1", help=_help("ip"))
    app.add_argument("--port", type=int, default=8866, help=_help("port"))
    app.add_argument("--no-browser", action="store_true", help=_help("no_browser"))
    export.add_argument("folder", help=_help("target"))
    export.add_argument("--board", metavar="FOLDER", help=_help("board"))
    export.add_argument("--topics", metavar="NAME,NAME", help=_help("topics"))
    export.add_argument("--level", type=int, default=1, help=_help("level"))
    export.add_argument("--code", help=_help("code"))
    export.add_argument("--seed", type=int, default=0, help=_help("seed"))
    for parser, run in (app, _app), (export, _export):
        parser.set_defaults(run=run)
        parser.add_argument("--lang", default="en", help=_help("lang"))


def _help(name: str) -> str:
    return str(Text(f"classroom.cli.{name}", default=DEFAULT_FOLDER))


def _tell(news: Text, lang: str) -> None:
    """At once, because the user has to wait after it."""
    write(news, lang, sys.stdout)
    sys.stdout.flush()


def _app(given: Namespace) -> Iterable[Text]:
    if not given.ip.strip():  # which Tornado would take for every address
        raise BadArgument(Text("classroom.app.no_address"))
    port = whole_number(given.port, "--port", 1, 65_535)
    make_folder(folder := file_path(given.folder, "folder").absolute())
    from .app import site

    app = site(given.lang)

    def announce(address: str) -> None:
        """Where others can connect, the first link is one to hand out."""
        link, guests_link = (f"{address}/?token={token}" for token in (app.token, app.guests_token))
        is_private = given.ip in ("127.0.0.1", "localhost", "::1")
        _tell(Text("classroom.app.link", link=link if is_private else guests_link), given.lang)
        if not is_private:
            _tell(Text("classroom.app.own_link", link=link), given.lang)
        _tell(Text("classroom.app.running", folder=folder), given.lang)
        if not given.no_browser:
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    with chdir(folder):
        app.serve(given.ip, port, announce)
    return ()


def _export(given: Namespace) -> Iterator[Text]:
    from ..classroom.export import export
    from ..classroom.pages import INDEX
    from ..classroom.practice.syllabus import Syllabus
    from ..hosts.page import recorded

    folder = file_path(given.folder, "folder").absolute()
    topics = None if given.code is not None else ["maths", "rules"]
    if given.topics is not None:
        topics = given.topics.replace(",", " ").split()
    syllabus = Syllabus.asked_for(topics, given.seed, given.board, given.level, given.code)
    _tell(Text("classroom.export.writing"), given.lang)
    yield from export(folder, given.lang, syllabus, recorded)
    yield Text("classroom.export.code", code=syllabus.code)
    yield Text("classroom.export.done", index=folder / INDEX)

"""``kq route``, ``kq duties`` and ``kq import``."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from ..core.checks import file_path
from ..core.errors import BadArgument
from ..core.house_rules import add_rule_options
from ..core.progress import progress_bar
from ..core.text import Text
from ..files.exports import PICTURES, Sheet
from ..files.writing import write_bytes
from .files.components import LAYOUTS, as_board
from .files.saving import board_files, save_board
from .importing import imported
from .importing.network import ROLES, STATION_ROLES, ImportOptions
from .rules.house_rules import Rules
from .rules.pieces import Kind
from .solver.reports import Ranking, conditions, ranking_sheet, routes_sheet, title, with_conditions
from .solver.study import Study, opening, read_stations, words

Output = Iterator[Text | Sheet | str]


def add_commands(add_parser: Callable[..., ArgumentParser]) -> None:
    """Each sets ``run``, which takes the parsed arguments and yields what is to be printed."""
    route, duties = (
        add_parser(name, help=str(words(f"cli.{name}")), description=str(words(f"cli.{name}")))
        for name in ("route", "duties")
    )
    route.add_argument("stations", nargs="+", metavar="STATION", help=str(words("cli.stations")))
    route.add_argument("--train", default=Kind.EXPRESS, help=str(words("cli.train")))
    for parser, run in (route, _route), (duties, _duties):
        parser.set_defaults(run=run)
        parser.add_argument("--board", metavar="FOLDER", help=str(words("cli.board")))
        parser.add_argument("--no-events", action="store_true", help=str(words("cli.no_events")))
        add_rule_options(parser, Rules)
        parser.add_argument("--lang", default="en", help=str(words("cli.lang")))
        parser.add_argument("--csv", metavar="FILE", help=str(words("cli.csv")))
    route.add_argument("--picture", metavar="FILE", help=str(words("cli.picture")))
    _add_import(add_parser)


def _add_import(add_parser: Callable[..., ArgumentParser]) -> None:
    about = str(Text("kreuz.importing.cli.about"))
    parser = add_parser("import", help=about, description=about)
    parser.set_defaults(run=_import)

    def add(argument: str, **settings: Any) -> None:
        name = argument.lstrip("-").replace("-", "_")
        parser.add_argument(argument, help=str(Text(f"kreuz.importing.cli.{name}")), **settings)

    add("source", metavar="SOURCE")
    add("folder", metavar="FOLDER")
    for role in *ROLES, *STATION_ROLES:
        add(f"--{role}", metavar="COLUMN")
    add("--stations", metavar="FILE")
    add("--flip", action="store_true")
    add("--swap", action="store_true")
    add("--routes", nargs="+", metavar="ROUTE")
    add("--hubs", type=int, metavar="NUMBER")
    add("--per-square", type=float, metavar="LENGTH")
    add("--overwrite", action="store_true")
    add("--lang", default="en")


def _import(given: Namespace) -> Output:
    folder = file_path(given.folder, "FOLDER")
    if (taken := board_files(folder)) and not given.overwrite:
        raise BadArgument(Text("kreuz.importing.cli.taken", path=folder, files=[file.name for file in taken]))
    found = imported(
        given.source, **{option.name: getattr(given, option.name) for option in fields(ImportOptions)}
    )
    save_board(found.board, folder, given.overwrite, given.lang)
    yield from (*found.report, Text("kreuz.importing.cli.saved", path=folder))


def _study(given: Namespace) -> Study:
    rules = Rules(**{rule.name: getattr(given, rule.name) for rule in fields(Rules)})
    return replace(opening(as_board(given.board), None), events=not given.no_events, rules=rules)


def _target(name: str | None, board: str | None) -> Path | None:
    """A file to write, checked before the work begins."""
    if name is None:
        return None
    path = file_path(name, "FILE")
    if os.path.isdir(path) or not os.path.isdir(path.parent):  # noqa: PTH112 (Path.is_dir raises on long names)
        raise BadArgument(words("bad.target", path=path))
    is_sheet = path.name.lower() in (f"{sheet}.csv" for sheet in LAYOUTS)
    if is_sheet and board is not None and path.parent.samefile(file_path(board, "board")):
        raise BadArgument(words("bad.board_file", path=path))
    return path


def _saved(path: Path, data: bytes) -> Text:
    write_bytes(path, data)
    return Text("ui.saved", path=path)


def _route(given: Namespace) -> Output:
    study = _study(given)
    table, picture = _target(given.csv, given.board), _target(given.picture, given.board)
    kind = picture.suffix[1:].lower() if picture else ""
    if picture and kind not in PICTURES:
        raise BadArgument(words("bad.picture", path=picture))
    stations = [name for each in given.stations for name in read_stations(study.board.stations, each)]
    if len(stations) < 2:
        raise BadArgument(words("bad.no_destination"))
    study = replace(study, train=study.board.train(given.train, stations[0], stations[1:]))
    sheet = routes_sheet(study.routes)
    yield from (title(study), conditions(study), "", sheet, "", words("cli.about_routes"))
    if table:
        yield _saved(table, with_conditions(sheet, study).csv(given.lang))
    if picture:
        from .drawing.journeys import Map

        yield _saved(picture, Map(study, given.lang).routes_poster().render(kind))


def _duties(given: Namespace) -> Output:
    study = _study(given)
    table, ranking = _target(given.csv, given.board), Ranking(study)
    with progress_bar(len(ranking.cards), words("cli.progress"), True) as advance_to:
        for duty in ranking.cards:
            ranking.rated.append(ranking.rating(duty))
            advance_to(len(ranking.rated))
    sheet = ranking_sheet(ranking)
    yield words("duties.title", board=study.board.name)
    yield from (conditions(study), "", sheet, "", words("duties.mean", turns=ranking.mean))
    if table:
        yield _saved(table, with_conditions(sheet, study, of_train=False).csv(given.lang))

"""``kq route``, ``kq duties`` and ``kq import``."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from ..core.checks import file_path
from ..core.errors import BadArgument
from ..core.house_rules import add_rule_options, rules_from_options
from ..core.progress import progress_bar
from ..core.text import Messages, Text
from ..files.exports import Sheet, output_file, picture_kind, saved
from .files.components import LAYOUTS, as_board
from .files.saving import board_files, save_board
from .importing import imported
from .importing.network import ROLES, STATION_ROLES, ImportOptions
from .rules.house_rules import Rules
from .rules.pieces import Kind
from .solver.reports import Ranking, conditions, ranking_sheet, routes_sheet, title, with_conditions
from .solver.study import Study, opening, read_stations, words

Output = Iterator[Text | Sheet | str]


Arguments = dict[str, dict[str, Any]]
"""The settings of each argument. Its help is the message of its name."""

_STUDY_HELP, _IMPORT_HELP = Messages("kreuz.explorer.cli"), Messages("kreuz.importing.cli")
_STUDY_ARGUMENTS: Arguments = {
    "--board": {"metavar": "FOLDER"},
    "--no-events": {"action": "store_true"},
    "--lang": {"default": "en"},
    "--csv": {"metavar": "FILE"},
}
_ROUTE_ARGUMENTS: Arguments = {
    "stations": {"nargs": "+", "metavar": "STATION"},
    "--train": {"default": Kind.EXPRESS},
    **_STUDY_ARGUMENTS,
    "--picture": {"metavar": "FILE"},
}
_DUTIES_ARGUMENTS: Arguments = {**_STUDY_ARGUMENTS, "--no-games": {"action": "store_true"}}
_IMPORT_ARGUMENTS: Arguments = {
    "source": {"metavar": "SOURCE"},
    "folder": {"metavar": "FOLDER"},
    **{f"--{role}": {"metavar": "COLUMN"} for role in (*ROLES, *STATION_ROLES)},
    "--stations": {"metavar": "FILE"},
    "--flip": {"action": "store_true"},
    "--swap": {"action": "store_true"},
    "--routes": {"nargs": "+", "metavar": "ROUTE"},
    "--hubs": {"type": int, "metavar": "NUMBER"},
    "--per-square": {"type": float, "metavar": "LENGTH"},
    "--overwrite": {"action": "store_true"},
    "--lang": {"default": "en"},
}


def add_commands(add_parser: Callable[..., ArgumentParser]) -> None:
    """Add the commands. Each sets ``run``, which takes the arguments and yields what is to be printed."""

    def add(name: str, about: Text, run: object, helps: Messages, arguments: Arguments) -> ArgumentParser:
        parser = add_parser(name, help=str(about), description=str(about))
        parser.set_defaults(run=run)
        for argument, settings in arguments.items():
            parser.add_argument(argument, help=str(helps(argument.lstrip("-").replace("-", "_"))), **settings)
        return parser

    add_rule_options(add("route", words("cli.route"), _route, _STUDY_HELP, _ROUTE_ARGUMENTS), Rules)
    add_rule_options(add("duties", words("cli.duties"), _duties, _STUDY_HELP, _DUTIES_ARGUMENTS), Rules)
    add("import", _IMPORT_HELP("about"), _import, _IMPORT_HELP, _IMPORT_ARGUMENTS)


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
    rules = rules_from_options(Rules, given)
    return replace(opening(as_board(given.board), None), events=not given.no_events, rules=rules)


def _target(name: str | None, board: str | None) -> Path | None:
    """A file that is to be written, which must not be one of the board's tables."""
    path = output_file(name)
    is_sheet = path and path.name.lower() in (f"{sheet}.csv" for sheet in LAYOUTS)
    if path and is_sheet and board is not None and path.parent.samefile(file_path(board, "board")):
        raise BadArgument(words("bad.board_file", path=path))
    return path


def _route(given: Namespace) -> Output:
    study = _study(given)
    table, picture = _target(given.csv, given.board), _target(given.picture, given.board)
    kind = picture_kind(picture) if picture else ""
    stations = [name for each in given.stations for name in read_stations(study.board.stations, each)]
    if len(stations) < 2:
        raise BadArgument(words("bad.no_destination"))
    study = replace(study, train=study.board.train(given.train, stations[0], stations[1:]))
    sheet = routes_sheet(study.routes)
    yield from (title(study), conditions(study), "", sheet, "", words("cli.about_routes"))
    if table:
        yield saved(table, with_conditions(sheet, study).csv(given.lang))
    if picture:
        from .drawing.journeys import Map

        yield saved(picture, Map(study, given.lang).routes_poster().render(kind))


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
    whole = with_conditions(sheet, study, of_train=False)
    try:
        if not given.no_games:
            wins = ranking.wins(progress=True)
            whole, ranks = wins.added_to(whole), Sheet(sheet.header[:2], [row[:2] for row in sheet.rows])
            yield from ("", wins.added_to(ranks), "", wins.summary())
    except BadArgument as error:  # the ranking holds without the games
        yield error.reason
    if table:
        yield saved(table, whole.csv(given.lang))

"""``kq tournament``: many games between the built-in bots, for those who write no Python."""

import inspect
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from typing import Any

from ..api import tournament
from ..core.checks import one_of
from ..core.house_rules import add_rule_options, rules_from_options, rules_in_words
from ..core.players import bot_called
from ..core.results import Result
from ..core.text import Messages, Text, joined
from ..files.exports import Sheet, output_file, picture_kind, saved
from ..games import GAMES

_text = Messages("core.tournament.cli")


def _card(label: str) -> str | None:
    return None if label.casefold() == "none" else label


_GAME_OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "board": ("--board", {"metavar": "FOLDER"}),
    "cards": ("--cards", {"metavar": "FILE"}),
    "short": ("--short", {"action": "store_true"}),
    "duties": ("--duties", {"nargs": "+", "metavar": "CARD", "type": _card}),
    "expansion": ("--no-expansion", {"action": "store_false"}),
}
"""By the keyword of ``kq.Match``. A game gets the options for those that it takes."""
_COLUMNS_SHOWN = "entrant", "seat", "order", "duty"


def add_command(add_parser: Callable[..., ArgumentParser]) -> None:
    about = str(_text("about"))
    games = add_parser("tournament", help=about, description=about).add_subparsers(dest="game", required=True)
    for name, plugin in GAMES.items():
        parser, game = games.add_parser(name, help=str(plugin.game.title)), plugin.game
        parser.set_defaults(run=_run)
        parser.add_argument("bots", nargs="+", metavar="BOT", help=str(_text("bots", bots=list(game.bots))))
        for option, default in {"games": 1000, "seed": 0, "jobs": 1}.items():
            parser.add_argument(f"--{option}", type=int, default=default, help=str(_text(option, n=default)))
        for keyword in inspect.signature(game.start).parameters:
            if keyword in _GAME_OPTIONS:
                flag, settings = _GAME_OPTIONS[keyword]
                parser.add_argument(flag, dest=keyword, help=str(_text(keyword)), **settings)
        if game.rules_class:
            add_rule_options(parser, game.rules_class)
        parser.add_argument("--csv", metavar="FILE", help=str(_text("csv")))
        parser.add_argument("--picture", metavar="FILE", help=str(_text("picture")))
        parser.add_argument("--lang", default="en", help=str(Text("classroom.cli.lang")))


def _run(given: Namespace) -> Iterator[Text | Sheet | str]:
    game, table, picture = GAMES[given.game].game, output_file(given.csv), output_file(given.picture)
    kind = picture and picture_kind(picture)
    names = (one_of(name.removeprefix("bot:"), game.bots, Text("core.what.bot")) for name in given.bots)
    entrants: Any = [bot_called(game, name, given.lang) for name in names]
    options = {keyword: getattr(given, keyword) for keyword in _GAME_OPTIONS if keyword in given}
    changed = []
    if game.rules_class:
        options["rules"] = rules_from_options(game.rules_class, given)
        changed = rules_in_words(options["rules"])
    result = tournament(game.name, entrants, given.games, given.seed, given.jobs, **options)

    yield Text("core.tournament.games", n=result.games)
    if changed:
        yield Text("ui.house_rules", rules=joined(changed, "; "))
    for column in _COLUMNS_SHOWN if result.lengths else _COLUMNS_SHOWN[:1]:
        if column in result.columns:
            yield from ("", _shares(result, column))
    if result.lengths:
        turns = result.lengths
        yield from ("", _text("turns", least=min(turns), most=max(turns), mean=sum(turns) / len(turns)))
    if result.unfinished:
        yield Text("core.tournament.unfinished", n=result.unfinished)
    if table:
        yield saved(
            table, Sheet(result.columns, [list(row.values()) for row in result.rows()]).csv(given.lang)
        )
    if picture and kind:
        from ..drawing.stills import tournament_chart

        yield saved(picture, tournament_chart(result, given.lang).render(kind))


def _shares(result: Result, column: str) -> Sheet:
    """Seats and places in the order of play are counted from 1 here."""
    rows = [
        (value + 1 if isinstance(value, int) else value, games, 100 * rate, 100 * low, 100 * high)
        for value, (rate, low, high, games) in result.shares(column).items()
    ]
    return Sheet([_text(f"column.{name}") for name in (column, "games", "won", "low", "high")], rows)

"""All that comes with a game, for the parts of the package that serve every game."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, ParamSpec

from ..core.game import State
from ..core.match import Match
from ..core.text import Text
from ..files.disk import shipped
from ..files.folders import Tables
from ..files.game import StoredGame
from ..files.positions import SUFFIX
from ..files.rows import Check

if TYPE_CHECKING:
    from .guide import Script
    from .screen import Screen
    from .topic import Handout, QuizBoards, Topic
    from .view import View

P = ParamSpec("P")

EXPORTS = "png", "svg", "pdf", "html"
Opener = Callable[..., Any]
"""Makes a screen, and needs no argument but ``lang=``."""


class GamePlugin:
    """All that a game brings to the package. Its ``plugin.py`` has one of these as ``PLUGIN``.

    Its methods import what they return, so that a program that only plays loads no matplotlib.
    """

    game: StoredGame[Any]
    state_class: type[State[Any]]
    brief: Mapping[str, Any] = {}
    """The options with which a game fits into a school period."""
    library: ClassVar["Library"]
    """For a tool that opens a table. ``api`` sets it, since only there are all games known."""
    tables: Tables = ()
    """Those that a user can bring."""

    def view(self) -> type["View[Any]"]:
        """How the game is shown at the table."""
        raise NotImplementedError

    def first_options(self) -> Mapping[str, Any]:
        """The options that bring back the first release's components, for room files that hold none."""
        return {}

    def load_painters(self) -> None:
        """Import the module that registers the pictures of the game's objects with ``core.pictured``."""

    def warm_up(self) -> None:
        """Do what would make the first hint slow, such as compiling. It runs in the background."""

    def gallery(self) -> list[Path]:
        """Positions for the rules that people get wrong."""
        return sorted((shipped("board_data") / "gallery" / self.game.name).glob(f"*{SUFFIX}"))

    def script(self) -> "Script | None":
        """The guided first round."""
        return None

    def tools(self) -> Mapping[str, Opener]:
        """Screens that stand beside the games on the menu.

        Their words are ``menu.<name>.title`` and ``menu.<name>.line``.
        """
        return {}

    def lessons(self) -> Mapping[str, Opener]:
        """The lessons' benches, each called ``menu.<name>.title``."""
        return {}

    def topics(self) -> Mapping[str, "Topic"]:
        """For the quiz and the worksheets."""
        return {}

    def handouts(self) -> Mapping[str, "Handout"]:
        """Sheets for the experiments in its lessons."""
        return {}

    def quiz_boards(self) -> "QuizBoards | None":
        """How users' own boards get into its topics."""
        return None

    def paper_games(self, board: Any, lang: str) -> Mapping[str, tuple[Text, bytes]]:
        """For ``kq export``: a title and a PDF by file name, without its ending. ``board`` is the quiz's."""
        return {}

    def activities(self) -> Iterable[type[Any]]:
        """Its experiments for the room, as subclasses of ``classroom.room.activities.activity.Activity``."""
        return ()

    def checks(self, folder: Path) -> Iterable[Check]:
        """For ``kq check``: one for each set of this game's tables that the folder or workbook holds."""
        return ()

    def add_commands(self, add_parser: Callable[..., ArgumentParser]) -> None:
        """For ``kq``. Each sets ``run``, which takes the parsed arguments and yields what to print."""


class Library(NamedTuple):
    """The games that a table can set up, and the functions that only the top layer can provide."""

    games: Mapping[str, GamePlugin]
    new: Callable[..., Match]
    load: Callable[[Path], Match]
    export: Callable[[Match, str, str], bytes]
    """The file of a kind such as "png" or "html", in a language."""
    widget: Callable[["Screen"], Any]
    """Makes the notebook widget that shows a screen."""
    experiments: Callable[[], Mapping[str, Any]]
    """The classes of the room's activities that a lesson can start, by their kind."""


def in_notebook(make: Callable[P, "Screen"]) -> Callable[P, Any]:
    """Turn a function that makes a screen into a public one, which returns the screen's widget."""

    @wraps(make)
    def widget(*arguments: P.args, **keywords: P.kwargs) -> Any:
        return GamePlugin.library.widget(make(*arguments, **keywords))

    return widget

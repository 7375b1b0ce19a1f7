"""All that comes with the game."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from ..core.coach import Depth
from ..core.text import Text
from ..files.rows import Check
from ..screens.plugin import GamePlugin, Opener
from .files.components import TABLES, as_board, checks, first_germany
from .game import Kreuz
from .rules.state import State

if TYPE_CHECKING:
    from ..screens.guide import Script
    from ..screens.topic import Handout, QuizBoards, Topic
    from .screens.view import KreuzView
    from .teaching.dice import Dice


class KreuzPlugin(GamePlugin):
    game = Kreuz()
    state_class = State
    tables = TABLES
    brief = MappingProxyType({"short": True})

    def view(self) -> type["KreuzView"]:
        from .screens.view import KreuzView

        return KreuzView

    def first_options(self) -> Mapping[str, Any]:
        return {"board": first_germany()}

    def load_painters(self) -> None:
        from .drawing import stills  # noqa: F401

    def warm_up(self) -> None:
        """Compile the coach. The gallery's first position needs the simulation, and its second the race."""
        for path in self.gallery()[:2]:
            self.game.analyse(self.library.load(path).state, Depth.BOT)

    def script(self) -> "Script":
        from .screens.first_round import script

        return script()

    def lessons(self) -> dict[str, Opener]:
        from .teaching.benches.dijkstra import dijkstra
        from .teaching.benches.dispatcher import dispatcher
        from .teaching.benches.race import race
        from .teaching.benches.rolling import rolling
        from .teaching.benches.track import braking, speed_table, traffic
        from .teaching.benches.value_iteration import value_iteration

        lessons = speed_table, rolling, braking, traffic, dijkstra, value_iteration, dispatcher, race
        return {lesson.__name__: lesson for lesson in lessons}

    def tools(self) -> dict[str, Opener]:
        from .editor import edit, explore

        return {"explore": explore, "edit": edit}

    def topics(self) -> dict[str, "Topic"]:
        from .teaching.topics import (
            best_move,
            braking,
            distance,
            expected_value,
            fastest_way,
            frequency,
            traffic,
            value_iteration,
            waiting,
            winning,
        )

        return {
            "distance": distance.TOPIC,
            "best_move": best_move.TOPIC,
            "frequency": frequency.TOPIC,
            "expected_value": expected_value.TOPIC,
            "braking": braking.TOPIC,
            "waiting": waiting.TOPIC,
            "fastest_way": fastest_way.TOPIC,
            "value_iteration": value_iteration.TOPIC,
            "winning": winning.TOPIC,
            "traffic": traffic.TOPIC,
        }

    def handouts(self) -> dict[str, "Handout"]:
        from .teaching.topics import braking, frequency

        return {"tally": frequency.tally_sheet(), "braking_table": braking.braking_table()}

    def quiz_boards(self) -> "QuizBoards":
        from ..screens.topic import QuizBoards
        from .files.saving import save_board

        return QuizBoards(
            label=Text("kreuz.form.board"),
            usual=Text("kreuz.form.germany"),
            tables=TABLES,
            load=as_board,
            save=save_board,
            content=lambda board: [board.sections, board.positions, board.geographic, board.outline],
        )

    def paper_games(self, board: Any, lang: str) -> dict[str, tuple[Text, bytes]]:
        from .teaching.paper_game import kit

        return {"kreuz-und-quer": (Text("practice.kit.title"), kit(board, lang))}

    def activities(self) -> list[type["Dice"]]:
        from .teaching.dice import Dice

        return [Dice]

    def checks(self, folder: Path) -> Iterable[Check]:
        return checks(folder, self.game.start)

    def add_commands(self, add_parser: Callable[..., ArgumentParser]) -> None:
        from .commands import add_commands

        add_commands(add_parser)


PLUGIN = KreuzPlugin()

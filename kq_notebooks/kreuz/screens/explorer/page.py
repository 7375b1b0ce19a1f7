"""What the explorer's pages share: the study that they show, and their base class."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, TypeVar

from ....core.errors import BadArgument
from ....core.text import Speaker, Text
from ....files.exports import Cell, Sheet, shown
from ....screens.controls import TextField
from ....screens.frame import Group
from ....screens.html import Html, button, tag, together
from ....screens.screen import Screen
from ...drawing.journeys import Map
from ...rules.network import Place
from ...solver.reports import columns
from ...solver.study import Scored, Study, words

T = TypeVar("T")


class SharedStudy:
    """The study that all pages show. What the user does while a job changes it waits for that job."""

    def __init__(
        self, screen: Screen, study: Study, prepare: Callable[[Study], None], edit: Callable[[], object]
    ) -> None:
        """``prepare`` does all the slow work that showing a study needs. ``edit`` opens the editor."""
        self.screen, self.study, self._prepare, self.edit = screen, study, prepare, edit
        self.open_page = "what_if" if study.changes else "routes"
        self._waiting: deque[Callable[[], object]] = deque()

    @property
    def is_settled(self) -> bool:
        return not (self.screen.is_busy or self._waiting)

    def in_turn(self, act: Callable[[], object]) -> None:
        """Act now, or after the running job and all that is already waiting."""
        if self.is_settled:
            act()
        else:
            self._waiting.append(act)

    def go_on(self) -> None:
        """Do what has been waiting, up to the next job."""
        while self._waiting and not self.screen.is_busy:
            self.screen.changed()
            with self.screen.guarded():
                self._waiting.popleft()()

    def solve(
        self, work: Callable[[], T], then: Callable[[T], object], typed: TextField | None = None
    ) -> None:
        """Run work as a job. If it is refused, the field ``typed`` shows the message."""
        self.screen.later(typed.checking()(work) if typed else work, then, words("solving"))

    def revise(
        self, then: Callable[[], object] = lambda: None, typed: TextField | None = None, **changes: Any
    ) -> None:
        """Change the study. The new one takes over only once it is solved, so a refusal loses nothing."""
        study = replace(self.study, **changes)

        def prepare() -> None:
            try:
                self._prepare(study)
            except BadArgument as error:
                raise BadArgument(words("bad.refused", cause=error.reason)) from None

        def take_over(_: None) -> None:
            self.study = study
            then()

        self.solve(prepare, take_over, typed)


class ExplorerPage(ABC, Speaker):
    """One tab. Its buttons have keys such as ``show:<what>:<number>``, which lead to ``choose``."""

    message_prefix = "kreuz.explorer"
    name: ClassVar[str]
    takes_squares: ClassVar[bool] = False
    """Whether the squares can be clicked, besides the stations."""
    is_working = False
    """Whether ``draw`` had to do without something that is under way."""

    def __init__(self, shared: SharedStudy) -> None:
        self.shared, self.lang = shared, shared.screen.lang
        self.rows: Sequence[Group] = ()
        """Its own controls."""

    @property
    def study(self) -> Study:
        return self.shared.study

    def queued(self, act: Callable[[], object]) -> Callable[[], None]:
        return partial(self.shared.in_turn, act)

    @property
    def tab(self) -> str:
        return self.say(f"{self.name}.tab")

    @abstractmethod
    def draw(self, chart: Map) -> Html:
        """Draw on the map, and return what stands beside it."""

    @abstractmethod
    def sheets(self) -> dict[str, Sheet]:
        """The tables to export, by name."""

    def heading(self) -> Text | None:
        """A picture's heading, if it is not the journey."""
        return None

    def prepare(self, study: Study) -> None:
        """Have a new study work out all that this page will ask of it. This runs in a job."""
        return

    def in_focus(self) -> Sequence[Place]:
        """The places that a phone shows of the map."""
        return self.study.path(self.study.free.stations)

    def click(self, square: Place) -> None:
        return

    def choose(self, what: str, number: int) -> None:
        return

    def point_at_square(self, square: Place, overlay: Map) -> str:
        return ""

    def point_at_row(self, what: str, number: int, overlay: Map) -> str:
        return ""

    def choices(self, label: str, what: str, names: Iterable[str], chosen: int | None) -> Html:
        buttons = (button(f"show:{what}:{n}", name, pressed=n == chosen) for n, name in enumerate(names))
        return tag("div.kq-choices", tag("small", label), *buttons)

    def table(self, header: Sequence[Text], rows: Iterable[Html]) -> Html:
        heads = tag("div.kq-heads", *(tag("small", text.say(self.lang)) for text in header))
        return together(heads, tag("div.kq-list.kq-figures", *rows))

    def row(self, key: str, lead: Html, *figures: Cell, chosen: bool = False, paint: str = "") -> Html:
        cells = (tag("b", shown(figure, self.lang)) for figure in figures)
        style = paint and f"border-left-color: {paint}"
        return button(key, tag("span", lead), *cells, pressed=chosen, data_point=key, style=style)

    def route_table(self, routes: Iterable[tuple[Scored, str]]) -> Html:
        """A table of routes, each with its paint on the map. Stations off the first route are underlined."""
        rows, first = list[Html](), set[str]()
        for n, (route, paint) in enumerate(routes):
            first = first or set(route.stations)
            names = (name if name in first else tag("u", name) for name in route.stations)
            way = tag("small", Html(" – ".join(map(together, names))))
            lead = together(tag("b", self.say(f"role.{route.role}")), " ", way)
            rows.append(
                self.row(f"show:route:{n}", lead, route.squares, route.turns, route.spread, paint=paint)
            )
        return self.table(columns("route", "squares", "short_turns", "spread"), rows)

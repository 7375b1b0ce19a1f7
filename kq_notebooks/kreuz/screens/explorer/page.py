"""What the explorer's pages have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, ClassVar

from ....core.text import Text
from ....files.exports import Cell, Sheet, shown
from ....screens.controls import Desk
from ....screens.html import Html, button, tag, together
from ...analysis.journeys.sheets import columns
from ...analysis.journeys.study import Scored, Study
from ...analysis.journeys.words import words
from ...drawing.journeys import Map
from ...rules.network import Place


class Bench:
    """The study on which all pages work, and the name of the page that is open."""

    page = "routes"

    def __init__(self, study: Study, desk: Desk, draw: Callable[[], None]) -> None:
        self.study, self.desk, self._draw = study, desk, draw
        self.revise()

    def revise(self, **changes: Any) -> None:
        """The new study takes over only if it can be solved, so that a refusal loses nothing."""
        study = replace(self.study, **changes)
        study.free  # noqa: B018 (solves it)
        self.study = study

    def watch(self, control: Any, act: Callable[[], object]) -> Any:
        def act_and_draw() -> None:
            act()
            self._draw()

        return self.desk.watch(control, act_and_draw)


class Page(ABC):
    """One tab. The keys of its buttons are ``show:`` or ``do:``, then ``<what>:<number>``; see ``choose``."""

    name: ClassVar[str]
    takes_squares: ClassVar[bool] = False
    """Whether the squares can be clicked, besides the stations."""
    is_working = False
    """While this holds, the browser calls ``work`` again and again."""

    def __init__(self, bench: Bench) -> None:
        self.bench, self.lang = bench, bench.desk.lang
        self.controls: Sequence[Any] = ()

    @property
    def study(self) -> Study:
        return self.bench.study

    def say(self, key: str, **facts: object) -> str:
        return words(key, **facts).say(self.lang)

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

    def work(self) -> None:
        return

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
        """Each route with its paint on the map. Stations off the first route are underlined."""
        rows, first = list[Html](), set[str]()
        for n, (route, paint) in enumerate(routes):
            first = first or set(route.stations)
            names = (name if name in first else tag("u", name) for name in route.stations)
            way = tag("small", *[part for name in names for part in (" – ", name)][1:])
            lead = together(tag("b", self.say(f"role.{route.role}")), " ", way)
            rows.append(self.row(f"show:route:{n}", lead, *route[2:], paint=paint))
        return self.table(columns("route", "squares", "short_turns", "spread"), rows)

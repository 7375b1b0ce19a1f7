"""A board in the making. Unlike a ``Board`` it may have faults, and every change gives a new draft."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ...core.checks import fold
from ...core.errors import BadArgument
from ...core.text import Text
from ...drawing.sketch import Box
from ...files.outlines import Outline
from ..drawing.arranging import arranged
from ..drawing.curves import Ends
from ..files.components import MAX_SQUARES, MAX_STATIONS, as_board
from ..rules.board import Background, Board, Point
from ..rules.network import Colour
from ..rules.pieces import Duty, Event, Kind

BLANK_VIEW = Box(0, 0, 900, 700)
MOST_LETTERS = 60


class Line(NamedTuple):
    colours: tuple[Colour, ...]
    """One for each square, from the line's start."""
    bends: tuple[Point, ...] = ()

    def with_squares(self, squares: int) -> "Line":
        """The sections keep their shares."""
        picked = (int((n + 0.5) * len(self.colours) / squares) for n in range(squares))
        return self._replace(colours=tuple(self.colours[n] for n in picked))


class Card(NamedTuple):
    label: str
    journeys: Mapping[Kind, tuple[str, ...]]
    """Each from its origin to its destination."""


class Copies(NamedTuple):
    """Event cards that are all alike."""

    copies: int
    event: Event


@dataclass(frozen=True)
class Draft:
    events: tuple[Copies, ...]
    stations: Mapping[str, Point] = field(default_factory=dict)
    lines: Mapping[Ends, Line] = field(default_factory=dict)
    cards: tuple[Card, ...] = ()
    geographic: bool = False
    outline: Outline = ()
    background: Background | None = None
    view: Box = field(default=BLANK_VIEW, compare=False)
    """The part of the plane that the editor shows, in the stations' coordinates."""

    @classmethod
    def blank(cls) -> "Draft":
        return cls(_counted(as_board(None).events))

    @classmethod
    def of(cls, board: Board) -> "Draft":
        bends = dict(board.bends)
        draft = cls(
            _counted(board.events),
            dict(board.positions) or _made_up_positions(board),
            {ends: Line(colours, bends.get(ends, ())) for ends, colours in board.network.lines.items()},
            cards_of(board.printed_duties),
            board.geographic,
            board.outline if board.positions else (),
            board.background if board.positions else None,
        )
        return draft.fitted()

    def fitted(self) -> "Draft":
        """With a view of all that there is."""
        points = [*self.stations.values(), *(bend for line in self.lines.values() for bend in line.bends)]
        points += [point for ring in self.outline for point in ring]
        if self.background:
            points += [self.background.box[:2], self.background.box[2:]]
        if len(set(points)) < 2:
            return self
        margin = np.ptp(points, axis=0).max() * (0.03 if self.background or self.outline else 0.1)
        return replace(self, view=Box.around(points, margin))

    def ends_of(self, start: str, end: str) -> Ends | None:
        """The key of the line between two stations."""
        return next((ends for ends in ((start, end), (end, start)) if ends in self.lines), None)

    def with_station(self, name: str, point: Point) -> "Draft":
        """A new one, or one that has moved."""
        if any(point == taken and name != other for other, taken in self.stations.items()):
            return self
        return replace(self, stations={**self.stations, name: point})._within_limits()

    def without_station(self, name: str) -> "Draft":
        stations = {other: point for other, point in self.stations.items() if other != name}
        lines = {ends: line for ends, line in self.lines.items() if name not in ends}
        return replace(self, stations=stations, lines=lines)

    def renamed(self, old: str, new: str) -> "Draft":
        if ">" in new or ":" in new:
            raise BadArgument(Text("kreuz.bad.station_name", given=new))
        if len(new) > MOST_LETTERS:
            raise BadArgument(Text("kreuz.editor.bad.long_name", most=MOST_LETTERS))
        if taken := next((name for name in self.stations if name != old and fold(name) == fold(new)), None):
            raise BadArgument(Text("kreuz.editor.bad.name_taken", name=taken))

        def now(name: str) -> str:
            return new if name == old else name

        cards = tuple(
            Card(label, {kind: tuple(map(now, stops)) for kind, stops in journeys.items()})
            for label, journeys in self.cards
        )
        stations = {now(name): point for name, point in self.stations.items()}
        lines = {(now(start), now(end)): line for (start, end), line in self.lines.items()}
        return replace(self, stations=stations, lines=lines, cards=cards)

    def merged(self, old: str, kept: str) -> "Draft":
        """One station takes over the other's lines and duties. Where both have a line, its own stays."""

        def now(name: str) -> str:
            return kept if name == old else name

        def journey(stops: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(stop for stop, _ in groupby(map(now, stops)))

        rest = self.without_station(old)
        moved = {
            (now(start), now(end)): Line(line.colours)
            for (start, end), line in self.lines.items()
            if now(start) != now(end) and not rest.ends_of(now(start), now(end))
        }
        cards = tuple(
            Card(label, {kind: journey(stops) for kind, stops in journeys.items()})
            for label, journeys in self.cards
        )
        return replace(rest.with_lines(moved), cards=cards)

    def with_lines(self, lines: Mapping[Ends, Line]) -> "Draft":
        """New ones, or ones that have changed."""
        return replace(self, lines={**self.lines, **lines})._within_limits()

    def without_line(self, ends: Ends) -> "Draft":
        return replace(self, lines={other: line for other, line in self.lines.items() if other != ends})

    def _within_limits(self) -> "Draft":
        squares = sum(len(line.colours) for line in self.lines.values())
        if len(self.stations) > MAX_STATIONS or squares > MAX_SQUARES:
            raise BadArgument(Text("kreuz.bad.too_large", stations=MAX_STATIONS, squares=MAX_SQUARES))
        return self


def cards_of(duties: Iterable[Duty]) -> tuple[Card, ...]:
    return tuple(
        Card(duty.card, {train.kind: (train.at.ahead, *train.stops) for train in duty.trains})
        for duty in duties
    )


def _counted(events: tuple[Event, ...]) -> tuple[Copies, ...]:
    return tuple(Copies(len(list(same)), event) for event, same in groupby(events))


def _made_up_positions(board: Board) -> dict[str, Point]:
    found = arranged(board.network)
    points = np.array(list(found.values()))
    points = (points - points.min(axis=0)) * BLANK_VIEW.top / np.ptp(points, axis=0).max()
    return {name: (x, y) for name, (x, y) in zip(found, points.round(2).tolist(), strict=True)}

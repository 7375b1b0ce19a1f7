"""A board in the making: its drafts, their faults, and the document that holds them for undo."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...core.checks import fold
from ...core.errors import BadArgument
from ...core.text import Text
from ...drawing.sketch import Box
from ...files.backgrounds import Outline
from ...files.rows import stored_sheet
from ..drawing.arranging import arranged
from ..drawing.curves import Ends
from ..files.components import (
    LAYOUTS,
    MAX_SQUARES,
    MAX_STATIONS,
    TOO_LARGE,
    as_board,
    build_board,
    checked_name,
    to_components,
)
from ..rules.board import MAX_STOPS, Background, Board, Point
from ..rules.network import Colour, Place, Section
from ..rules.pieces import Duty, Event, Kind, Train

BLANK_VIEW = Box(0, 0, 900, 700)
MOST_LETTERS = 60

_NAMED = 4

MOST_STEPS = 200


class Line(NamedTuple):
    colours: tuple[Colour, ...]
    """The colour of each square, from the line's start."""
    bends: tuple[Point, ...] = ()

    def with_squares(self, squares: int) -> "Line":
        """The line with another number of squares. Its sections keep their shares."""
        picked = (int((n + 0.5) * len(self.colours) / squares) for n in range(squares))
        return self._replace(colours=tuple(self.colours[n] for n in picked))


class DutyCard(NamedTuple):
    label: str
    journeys: Mapping[Kind, tuple[str, ...]]
    """Each train's stations, from its origin to its destination."""


class EventCopies(NamedTuple):
    """Event cards that are all alike."""

    copies: int
    event: Event


@dataclass(frozen=True)
class Draft:
    """An immutable board that may have faults. Every change gives a new draft."""

    events: tuple[EventCopies, ...]
    stations: Mapping[str, Point] = field(default_factory=dict)
    lines: Mapping[Ends, Line] = field(default_factory=dict)
    cards: tuple[DutyCard, ...] = ()
    geographic: bool = False
    outline: Outline = ()
    background: Background | None = None
    view: Box = field(default=BLANK_VIEW, compare=False)
    """The part of the plane that the editor shows, in the stations' coordinates."""

    def __post_init__(self) -> None:
        squares = sum(len(line.colours) for line in self.lines.values())
        if len(self.stations) > MAX_STATIONS or squares > MAX_SQUARES:
            raise BadArgument(TOO_LARGE)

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
        """The draft with a view that shows all of it."""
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
        """The draft with a station added or moved. A point that is taken changes nothing."""
        if any(point == taken and name != other for other, taken in self.stations.items()):
            return self
        return replace(self, stations={**self.stations, name: point})

    def without_station(self, name: str) -> "Draft":
        stations = {other: point for other, point in self.stations.items() if other != name}
        lines = {ends: line for ends, line in self.lines.items() if name not in ends}
        return replace(self, stations=stations, lines=lines)

    def renamed(self, old: str, new: str) -> "Draft":
        """The draft with another name for a station, in its lines and duty cards too."""
        if len(checked_name(new)) > MOST_LETTERS:
            raise BadArgument(Text("kreuz.editor.bad.long_name", most=MOST_LETTERS))
        if taken := next((name for name in self.stations if name != old and fold(name) == fold(new)), None):
            raise BadArgument(Text("kreuz.editor.bad.name_taken", name=taken))
        names = {old: new}
        stations = {names.get(name, name): point for name, point in self.stations.items()}
        lines = {(names.get(a, a), names.get(b, b)): line for (a, b), line in self.lines.items()}
        return replace(self, stations=stations, lines=lines, cards=self._cards_with(names))

    def merged(self, old: str, kept: str) -> "Draft":
        """One station takes over the other's lines and duties. Where both have a line, its own stays."""
        names, rest = {old: kept}, self.without_station(old)
        lines = {
            (names.get(a, a), names.get(b, b)): Line(line.colours) for (a, b), line in self.lines.items()
        }
        moved = {(a, b): line for (a, b), line in lines.items() if a != b and not rest.ends_of(a, b)}
        return replace(rest.with_lines(moved), cards=self._cards_with(names))

    def _cards_with(self, names: Mapping[str, str]) -> tuple[DutyCard, ...]:
        """The duty cards with these new names. A stop that then follows itself is there only once."""

        def journey(stops: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(stop for stop, _ in groupby(names.get(stop, stop) for stop in stops))

        return tuple(
            DutyCard(label, {kind: journey(stops) for kind, stops in journeys.items()})
            for label, journeys in self.cards
        )

    def with_lines(self, lines: Mapping[Ends, Line]) -> "Draft":
        """The draft with these lines added or replaced."""
        return replace(self, lines={**self.lines, **lines})

    def with_changed_line(self, ends: Ends, **changes: Any) -> "Draft":
        """The draft with other ``colours`` or ``bends`` for one line."""
        return self.with_lines({ends: self.lines[ends]._replace(**changes)})

    def without_line(self, ends: Ends) -> "Draft":
        return replace(self, lines={other: line for other, line in self.lines.items() if other != ends})


def cards_of(duties: Iterable[Duty]) -> tuple[DutyCard, ...]:
    return tuple(
        DutyCard(duty.card, {train.kind: (train.at.ahead, *train.stops) for train in duty.trains})
        for duty in duties
    )


def _counted(events: tuple[Event, ...]) -> tuple[EventCopies, ...]:
    return tuple(EventCopies(len(list(same)), event) for event, same in groupby(events))


def _made_up_positions(board: Board) -> dict[str, Point]:
    found = arranged(board.network)
    points = np.array(list(found.values()))
    points = (points - points.min(axis=0)) * BLANK_VIEW.top / np.ptp(points, axis=0).max()
    return {name: (x, y) for name, (x, y) in zip(found, points.round(2).tolist(), strict=True)}


class Fault(NamedTuple):
    words: Text
    stations: tuple[str, ...] = ()
    """Where it shows on the map."""
    blocks: bool = False
    """Whether there is no board until it is mended."""
    stops_play: bool = False
    """Whether there is a board to save and explore, but no game."""


def fault(key: str, names: list[str], stations: list[str], blocks: bool = False) -> Fault:
    """One fault for all the stations or cards that have it."""
    listed = names[:_NAMED] + ["…"] * (len(names) > _NAMED)
    return Fault(Text(f"kreuz.editor.fault.{key}", n=len(names), names=listed), tuple(stations), blocks)


def faults(draft: Draft) -> Iterator[Fault]:
    import networkx as nx

    parts = map(sorted, nx.connected_components(nx.Graph(list(draft.lines))))
    largest, *others = sorted(parts, key=len, reverse=True) or [[]]
    if not largest:
        yield Fault(Text("kreuz.editor.fault.no_lines"), blocks=True)
    if apart := [station for part in others for station in part]:
        yield fault("apart", apart, apart, blocks=True)
    served = _served(draft)
    if largest and (lone := [station for station in draft.stations if station not in served]):
        yield fault("lone", lone, lone)
    if labels := [card.label for card, wrong in zip(draft.cards, card_faults(draft), strict=True) if wrong]:
        yield fault("cards", labels, [])
    if len(draft.cards) - len(labels) == 1:
        yield Fault(Text("kreuz.editor.fault.one_card"), stops_play=True)


def card_faults(draft: Draft) -> list[Text | None]:
    """For each duty card, why it is left out of the game."""
    served = _served(draft)
    usual = Counter(frozenset(card.journeys) for card in draft.cards if card.journeys).most_common(1)
    kinds = [kind for kind in Kind if usual and kind in usual[0][0]]
    return [_card_fault(card, served, kinds) for card in draft.cards]


def _card_fault(card: DutyCard, served: set[str], kinds: list[Kind]) -> Text | None:
    if not card.journeys:
        return Text("kreuz.editor.fault.empty_card")
    for kind, stops in card.journeys.items():
        if missing := [stop for stop in stops if stop not in served]:
            return Text("kreuz.editor.fault.unserved", station=missing[0])
        if len(stops) < 2:
            return Text("kreuz.editor.fault.no_destination", train=Text(f"kreuz.short.{kind}"))
        if len(stops) > MAX_STOPS + 1:
            return Text("kreuz.bad.many_stops", most=MAX_STOPS, n=len(stops) - 1)
        if twice := [stop for before, stop in pairwise(stops) if before == stop]:
            return Text("kreuz.bad.stop_twice", station=twice[0])
    if set(card.journeys) != set(kinds):
        return Text("kreuz.editor.fault.other_trains", trains=[Text(f"kreuz.short.{kind}") for kind in kinds])
    return None


def _served(draft: Draft) -> set[str]:
    return {station for ends in draft.lines for station in ends}


def finished(draft: Draft, name: str) -> Board:
    """The draft's board, without the stations that are on no line and without the faulty cards."""
    if blocking := next((each for each in faults(draft) if each.blocks), None):
        raise BadArgument(blocking.words)
    sections = tuple(
        Section(*ends, colour, len(list(run)))
        for ends, line in draft.lines.items()
        for colour, run in groupby(line.colours)
    )
    sound = (card for card, wrong in zip(draft.cards, card_faults(draft), strict=True) if not wrong)
    unchecked = Board(
        name,
        sections,
        tuple(event for copies, event in draft.events for _ in range(copies)),
        tuple(map(_duty, sound)),
        tuple(draft.stations.items()),
        draft.geographic,
        bends=tuple((ends, line.bends) for ends, line in draft.lines.items() if line.bends),
    )
    # By way of its tables, so that it is the very board that saving and loading would give.
    tables = to_components(unchecked)
    sheets = {sheet: stored_sheet(sheet, tables[sheet]) for sheet in LAYOUTS if sheet in tables}
    return replace(build_board(name, sheets, draft.outline), background=draft.background)


def _duty(card: DutyCard) -> Duty:
    trains = (Train(kind, Place("", stops[0]), stops[1:]) for kind, stops in card.journeys.items())
    return Duty(card.label, tuple(trains))


class Document:
    """One board that is being edited: its name, where it came from, and its drafts for undo."""

    def __init__(self, name: str, origin: Board | None = None, folder: Path | None = None) -> None:
        self.name, self.origin, self.folder = name, origin, folder
        self.first = Draft.of(origin) if origin else Draft.blank()
        self.saved: Draft | None = self.first
        """The draft that can be had again without this document. An import has none."""
        self.file: Path | None = None
        """Where the store keeps it."""
        self.is_what_if = False
        """Whether it was begun from the explorer. Such work is kept, but does not come back by itself."""
        self.drafts, self.place = [self.first], 0

    @property
    def draft(self) -> Draft:
        return self.drafts[self.place]

    @property
    def is_saved(self) -> bool:
        return self.draft == self.saved

    def change(self, draft: Draft) -> None:
        if (draft, draft.view) != (self.draft, self.draft.view):
            self.drafts = [*self.drafts[: self.place + 1], draft][-MOST_STEPS:]
            self.place = len(self.drafts) - 1

    def follow(self, earlier: "Document") -> None:
        """Take over another document's name and drafts, as one more step that undo takes back."""
        self.name, self.folder = earlier.name, earlier.folder
        self.drafts, self.place = earlier.drafts, earlier.place
        self.change(self.first)

    def forget_steps(self) -> None:
        self.drafts, self.place = [self.draft], 0

    def can_step(self, steps: int) -> bool:
        return 0 <= self.place + steps < len(self.drafts)

    def step(self, steps: int) -> None:
        """Move through the drafts: -1 is undo, and 1 is redo."""
        self.place += steps if self.can_step(steps) else 0

    def board(self, draft: Draft | None = None) -> Board:
        """The board of the current draft. A job names the draft, because the user may go on meanwhile."""
        draft = draft or self.draft
        if self.origin and draft == self.first:
            return replace(self.origin, name=self.name)
        return finished(draft, self.name)

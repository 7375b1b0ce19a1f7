"""A board: the railway, where its stations lie, and its cards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from ...core.checks import instance, sequence
from ...core.errors import BadArgument
from ...core.pictured import Pictured
from ...core.text import Text
from .network import Network, Place, Section, network_of
from .pieces import Duty, Event, Kind, Train

Point = tuple[float, float]
Bends = tuple[tuple[tuple[str, str], tuple[Point, ...]], ...]
"""For each line that has some: its ends as printed, and the points that it passes on its way."""
MAX_STOPS = 20


class Background(NamedTuple):
    """The photo or plan from which a board was traced."""

    jpeg: bytes
    box: tuple[float, float, float, float]
    """Left, bottom, right and top, in the stations' coordinates."""
    shown: bool
    """Whether it lies under the game too, and not only in the editor."""


@dataclass(frozen=True, repr=False)
class Board(Pictured):
    """A railway with its cards. Get one from ``kreuz.load_board``. As a cell's last line it shows its map.

    Attributes:
        sections: The rows of ``lines.csv``, as (start, end, colour, squares).
        events: The event cards, each with its ``effect`` and ``points``.
    """

    name: str = field(compare=False)
    sections: tuple[Section, ...]
    events: tuple[Event, ...]
    printed_duties: Sequence[Duty] = ()
    """Those of ``duties.csv``. Without that file, ``duty_cards`` makes some up."""
    positions: tuple[tuple[str, Point], ...] = ()
    geographic: bool = False
    """Whether positions and outline are longitude and latitude."""
    outline: tuple[tuple[Point, ...], ...] = ()
    bends: Bends = ()
    background: Background | None = None

    @cached_property
    def network(self) -> Network:
        return network_of(self.sections)

    @property
    def stations(self) -> tuple[str, ...]:
        """The names of the stations, sorted."""
        return self.network.stations

    def train(self, kind: str, at: str | Place, stops: Iterable[str]) -> Train:
        """A train on this board, for ``kreuz.moves`` and ``kreuz.solve``. Case and umlauts are free.

        Args:
            kind: ``"express"``, ``"eilzug"`` or ``"freight"``.
            at: ``"München"`` is its origin. ``"Augsburg>München:3"`` is the third square from Augsburg
                towards München, and ``"Augsburg>München"`` is München, entered from Augsburg.
            stops: The stations that it still has to pass, in order, and last its destination.

        Raises:
            KqError: There is no such kind, place or station, or a stop comes twice running.

        >>> kreuz.load_board().train("express", "muenchen", ["Fulda", "Berlin"])
        <Train: express at München, to Fulda > Berlin>
        """
        place = self.network.place(at)
        stations = tuple(self.network.station(stop) for stop in sequence(stops, "stops"))
        if len(stations) > MAX_STOPS:
            raise BadArgument(Text("kreuz.bad.many_stops", most=MAX_STOPS, n=len(stations)))
        for before, stop in zip((place.station, *stations), stations, strict=False):
            if stop == before:
                raise BadArgument(Text("kreuz.bad.stop_twice", station=stop))
            self.network.squares_to(place, stop)
        return Train(Kind.named(kind), place, stations)

    def checked(self, given: object, name: str) -> Train:
        """A train that a user hands back, which may have been made for another board."""
        return self.train(*instance(given, Train, name))

    def squares_to_go(self, train: Train) -> int:
        """The length of the train's shortest way home through its stops. A station counts as a square.

        >>> board = kreuz.load_board()
        >>> board.squares_to_go(board.train("freight", "München", ["Augsburg"]))
        4
        """
        return self.network.squares_through(train.at, train.stops)

    @cached_property
    def _hash(self) -> int:
        return hash((self.sections, self.events))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, tuple(getattr(self, part.name) for part in fields(self))

    def __repr__(self) -> str:
        lines, squares = len(self.network.lines), sum(section.squares for section in self.sections)
        return f"<Board {self.name}: {len(self.stations)} stations, {lines} lines, {squares} squares>"

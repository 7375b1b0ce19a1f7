"""One journey under one set of rules, and all that the route explorer finds out about it."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...core.caching import cached_property
from ...core.checks import fold, one_of
from ...core.errors import BadArgument
from ...core.text import Messages, Text
from ..rules.board import Board
from ..rules.house_rules import Rules
from ..rules.network import Place
from ..rules.pieces import Kind, Train
from .plan import Option, Plan, solve
from .routes import Stations, candidates
from .single import AMPLE, solution_within
from .values import NEVER, point_chances

words = Messages("kreuz.explorer")


def chain(stations: Iterable[str]) -> str:
    return " – ".join(stations)


def read_stations(stations: Collection[str], text: str) -> list[str]:
    """Stations with ``>``, commas, dashes or only spaces between them. A name may contain the last three."""
    known = {fold(name) for name in stations}

    def names(piece: str) -> list[str]:
        if not piece.strip():
            return []
        if fold(piece) not in known:
            for separator in r">", r"[;→]", r",", r"–|\s-\s":
                if len(parts := re.split(separator, piece)) > 1:
                    return [name for part in parts for name in names(part)]
            if known.issuperset(map(fold, piece.split())):
                return piece.split()
        return [piece.strip()]

    return [one_of(name, stations, Text("kreuz.what.station")) for name in names(text)]


def changes(before: Board, after: Board) -> Iterator[Text]:
    """How a board differs from the one that it was made from, as far as that changes a journey's turns."""
    for ends in before.network.lines:
        if ends not in after.network.tracks:
            yield words("change.closed", line=chain(ends))
    for ends, colours in after.network.lines.items():
        earlier = before.network.tracks.get(ends)
        if not earlier or earlier.colours != colours:
            facts = {
                "colour": [c.word for c in dict.fromkeys(colours)],
                "squares": Text("kreuz.squares", n=len(colours)),
            }
            yield words("change.rebuilt" if earlier else "change.added", line=chain(ends), **facts)
    if sorted(event[:2] for event in before.events) != sorted(event[:2] for event in after.events):
        yield words("change.events")


RULEBOOK = ("München", "Fulda", "Erfurt", "Berlin")
_SHORTEST, _QUICKEST, _OTHERS = 3, 6, 3


class Scored(NamedTuple):
    role: str
    """``free``, ``likeliest``, ``shortest``, ``likeliest_shortest``, ``other`` or ``own``."""
    stations: Stations
    squares: int
    turns: float
    spread: float


@dataclass(frozen=True)
class Study:
    board: Board
    train: Train
    events: bool = True
    rules: Rules = field(default_factory=Rules)
    printed: Board | None = None
    """The board as it was before the user changed it."""
    _held: dict[Stations, Scored] = field(default_factory=dict, init=False, compare=False)

    @cached_property
    def changes(self) -> tuple[Text, ...]:
        return tuple(changes(self.printed, self.board)) if self.printed else ()

    @cached_property
    def before(self) -> "Study | None":
        """None if nothing has changed, or if the printed board lacks this journey."""
        return self.moved_to(self.printed) if self.printed and self.changes else None

    def moved_to(self, board: Board, printed: Board | None = None) -> "Study | None":
        """The same journey on another board, if it has the stations."""
        try:
            return replace(self, board=board, train=board.train(*self.train), printed=printed)
        except BadArgument:
            return None

    def solve(self, trains: Iterable[Train], route: Stations | None = None) -> Plan:
        return solve(self.board, list(trains), self.events, self.rules, route=route)

    @cached_property
    def plan(self) -> Plan:
        return self.solve([self.train])

    # Routes

    def path(self, route: Stations) -> tuple[Place, ...]:
        return self.board.network.way(self.train.at, route)

    def _scored(self, role: str, route: Stations, plan: Plan) -> Scored:
        return Scored(role, route, len(self.path(route)) - 1, plan.expected_turns, plan.spread)

    def held_to(self, route: Stations, role: str) -> Scored:
        if route not in self._held:
            self._held[route] = self._scored(role, route, self.solve([self.train], route))
        return self._held[route]._replace(role=role)

    @cached_property
    def free(self) -> Scored:
        """Best play, which takes another way when the roll suits it, and its likeliest route."""
        return self._scored("free", self.plan.routes[0], self.plan)

    @cached_property
    def routes(self) -> tuple[Scored, ...]:
        """Best play; then, quickest first, its likeliest route, that of fewest squares and a few others."""
        found = candidates(self.board.network, self.train, self.rules, _SHORTEST, _QUICKEST)
        held = []
        for route in dict.fromkeys([self.free.stations, *found]):
            try:
                held.append(self.held_to(route, "other"))
            except BadArgument:  # a route that runs in a circle, or that no rolls fit
                continue
        held.sort(key=lambda each: round(each.turns, 9))
        shortest = min(held, key=lambda each: each.squares, default=None)
        named, others = [], list[Scored]()
        for each in held:
            if each.stations == self.free.stations:
                named.append(each._replace(role="likeliest_shortest" if each is shortest else "likeliest"))
            elif each is shortest:
                named.append(each._replace(role="shortest"))
            else:
                others.append(each)
        return (self.free, *sorted(named + others[:_OTHERS], key=lambda each: round(each.turns, 9)))

    @property
    def shortest(self) -> Scored | None:
        return next((each for each in self.routes if each.role.endswith("shortest")), None)

    # Any place

    def standing(self, place: Place, leg: int) -> Train:
        """The train at a place, once it has made ``leg`` of its stops."""
        return self.train._replace(stops=self.train.stops[leg:]).entering(place)

    @cached_property
    def chances(self) -> tuple[float, ...]:
        return point_chances(self.board.events if self.events else ())

    @cached_property
    def turns_to_go(self) -> list[dict[Place, float]]:
        """By leg, for every place from which the train can arrive. Each direction of a square is a place."""
        network, train, legs = self.board.network, self.train, []
        solved = solution_within(AMPLE, network, train, self.chances, self.rules)
        for leg in range(len(train.stops)):
            possible = (place for place in network.places if place.behind or (place == train.at and not leg))
            turns = ((place, solved.turns_from(self.standing(place, leg))) for place in possible)
            legs.append({place: to_go for place, to_go in turns if to_go < NEVER})
        return legs

    def best_moves(self, train: Train) -> dict[int, Option]:
        """For each number of points that a turn can bring."""
        points = range(1, len(self.chances) + 1) if train.stops else ()
        return {n: self.plan.options(n, train)[0] for n in points}


def opening(board: Board, train: object) -> Study:
    """The given train; or one of that kind, on the rulebook's journey or else right across the board."""
    if train is not None and not isinstance(train, str):
        checked = board.checked(train, "train")
        if not checked.stops:
            raise BadArgument(words("bad.no_destination"))
        return Study(board, checked)
    origin, *stops = RULEBOOK if set(RULEBOOK) <= set(board.stations) else board.network.far_ends()
    return Study(board, board.train(Kind.EXPRESS if train is None else train, origin, stops))

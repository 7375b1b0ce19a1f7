"""How a train moves: the routes that a roll could buy, and the rules that object to them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ...core.caching import cached_until_full
from ...core.checks import instance, whole_number
from ...core.house_rules import as_rules
from ...core.pictured import picture
from .board import Board
from .house_rules import RULEBOOK, Rules
from .network import TOP_SPEED, Network, Place, Track
from .pieces import Kind, Train, listed

MAX_POINTS = 250
_BYTES_A_ROUTE = 300
_HUB = 8
"""In a station with more lines than this, routes are merged before they fan out."""
_OUT_OF_SIGHT = ("",)
"""Stands for any stops beyond a train's reach, so that all such trains share their routes."""
_KIND_BY_SPEED = {kind.top_speed: kind for kind in Kind}


class Route(NamedTuple):
    """A way to spend a roll, with the facts that the rules ask about."""

    multiplier: int
    path: tuple[Place, ...]
    slowest: int
    """The lowest speed of the start and of the squares entered."""
    stops_made: int
    overshoot: int
    """Squares driven beyond the destination."""
    reverses_at: str | None
    overtaken: tuple[Place, ...]
    points: int
    """The points left for driving once any reversing is paid for."""
    paid: int
    """The points spent on reversing."""

    @property
    def squares(self) -> int:
        """The squares that the points buy. Without the exact arrival, the path can be shorter."""
        return self.points * self.multiplier


class Rule(Enum):
    TOP_SPEED = auto()
    SPEEDING_UP = auto()
    BRAKING = auto()
    EXACT_ARRIVAL = auto()
    OVERTAKING = auto()
    BLOCK_DISTANCE = auto()


class Limit(NamedTuple):
    """A highest multiplier, the rule that sets it, and the square that is to blame."""

    speed: int
    rule: Rule
    place: Place
    distance: int = 0


class Objection(NamedTuple):
    rule: Rule
    place: Place
    limit: Limit | None = None


class Move(NamedTuple):
    """A legal move of one ``train``. As a cell's last line it shows itself on the map.

    ``str(move)`` is the text that ``match.play`` takes.
    """

    board: Board
    train: Train
    route: Route

    @property
    def multiplier(self) -> int:
        """The squares that each point buys: 1, 2 or 3."""
        return self.route.multiplier

    @property
    def path(self) -> tuple[Place, ...]:
        """Every place entered, in order."""
        return self.route.path

    @property
    def end(self) -> Place:
        """The place where the train stops."""
        return self.route.path[-1]

    @property
    def stops(self) -> tuple[str, ...]:
        """The stops still to make; empty once the train has arrived."""
        return self.train.stops[self.route.stops_made :]

    @property
    def gwb(self) -> int:
        """The GWB cards that it spends on overtaking."""
        return len(self.route.overtaken)

    @property
    def after(self) -> Train:
        """The train once it has moved."""
        return Train(self.train.kind, self.end, self.stops)

    @property
    def squares_saved(self) -> int:
        """How much shorter the train's shortest way home becomes."""
        return self.board.squares_to_go(self.train) - self.board.squares_to_go(self.after)

    def __str__(self) -> str:
        left = len(self.stops)
        stops = "stop" if left == 1 else "stops"
        return f"{self.train.kind} x{self.multiplier} to {self.end}, {left} {stops} left"

    def __repr__(self) -> str:
        return f"<Move: {self}>"

    def _repr_png_(self) -> bytes:  # as in Pictured, from which a NamedTuple cannot inherit
        return picture(self)


@dataclass(slots=True)
class Drive:
    """One train, the points that it has to spend, and the traffic around it."""

    network: Network
    train: Train
    points: int
    rules: Rules = RULEBOOK
    traffic: tuple[Place, ...] = ()
    """The other trains on the open line. Those in stations block nobody."""
    gwb: int = 0
    held_to: tuple[Place, ...] = ()
    """If the train may not choose its way: the places ahead of it, in order."""

    def legal_routes(self) -> tuple[Route, ...]:
        """Routes with the same multiplier, end and stops left are one move, by the fewest cards."""
        best: dict[tuple[int, Place, int], Route] = {}
        for route in self.routes():
            outcome = route.multiplier, route.path[-1], route.stops_made
            cheaper = outcome not in best or len(route.overtaken) < len(best[outcome].overtaken)
            if cheaper and not self.objection(route):
                best[outcome] = route
        return tuple(best.values())

    def objection(self, route: Route) -> Objection | None:
        """The rule that forbids this route, if any does."""
        if route.overshoot:
            return Objection(Rule.EXACT_ARRIVAL, route.path[-1 - route.overshoot])
        # ×1 needs no scan, and nor does a route whose own slowest square ends the scan where the train stops.
        if route.multiplier not in (1, route.slowest):
            for limit in self.starting_limit(), self.scan(route, enough=route.multiplier):
                if route.multiplier > limit.speed:
                    return Objection(limit.rule, limit.place, limit)
        if len(route.overtaken) > self.gwb:
            return Objection(Rule.OVERTAKING, route.overtaken[self.gwb])
        behind, ahead, square = route.path[-1]
        for other in self.traffic:
            is_on_its_track = square and other.ahead == ahead and other.behind == behind
            if is_on_its_track and abs(other.square - square) <= self.rules.block_distance:
                return Objection(Rule.BLOCK_DISTANCE, other)
        return None

    def starting_limit(self) -> Limit:
        """The speed table's value for where the train stands. It never rises during a move."""
        kind, at, _ = self.train
        if (speed := self.network.standing_speed[at]) < kind.top_speed:
            return Limit(speed, Rule.SPEEDING_UP, at)
        return Limit(kind.top_speed, Rule.TOP_SPEED, at)

    def scan(self, route: Route, enough: int = TOP_SPEED) -> Limit:
        """The braking scan: along the route, and beyond its end down the kindest branch."""
        return self.scan_along(route.path, route.points, route.points * TOP_SPEED, enough)

    def scan_along(
        self, path: tuple[Place, ...], points: int, furthest: int, enough: int = TOP_SPEED
    ) -> Limit:
        """The scan for any beginning of a way, broken off after the ``furthest`` square.

        It also stops at the first branch that allows ``enough`` speed.
        """
        distance = 0
        ended: list[Limit] = []
        # Branches that have come to the same place, with the same stops and the same limit, go on as one.
        branches = {(self.train, 0): self.starting_limit()}
        while branches and distance < furthest:
            distance += 1
            scanning, branches = branches, {}
            for (train, _), limit in scanning.items():
                ahead = path[distance - 1 : distance] or self.network.onward(train.at)
                if distance > points * limit.speed or not train.stops or not ahead:
                    if limit.speed >= enough:
                        return limit
                    ended.append(limit)
                    continue
                for place in ahead:
                    speed = self.network.speed(place)
                    if self.rules.lenient_braking:  # any multiplier that stops short of the square is fine
                        speed = max(speed, (distance - 1) // points)
                    lowered = Limit(speed, Rule.BRAKING, place, distance) if speed < limit.speed else limit
                    branches.setdefault((train.entering(place), lowered.speed), lowered)
        return max((*ended, *branches.values()), key=lambda limit: limit.speed)

    def routes(self, hopeless: bool = False) -> list[Route]:
        """Every route of the right length: by multiplier, and for each those without reversing first.

        Routes that have already broken a rule are dropped on the way, unless ``hopeless`` asks for them.
        """
        if self.points <= 0:
            return []
        start, found = self.starting_limit().speed, []
        to_station = self.network.squares_to(self.train.at, self.train.at.ahead)
        cost = self.rules.reversing_points
        for multiplier in range(1, (TOP_SPEED if hopeless else start) + 1):
            standing = Route(multiplier, (), start, 0, 0, None, (), self.points, 0)
            found += self._grow(standing, False, hopeless)
            if (self.points - cost) * multiplier > to_station:
                found += self._grow(standing._replace(points=self.points - cost, paid=cost), True, hopeless)
        return found

    def _grow(self, standing: Route, reversing: bool, hopeless: bool) -> list[Route]:
        """Lengthen routes a line at a time, until their points are spent."""
        network, growing, grown, seen = self.network, [standing], [], set()
        through_hub: dict[object, int] = {}
        squares, stops = standing.squares, len(self.train.stops)
        for route in growing:
            behind, ahead, square = route.path[-1] if route.path else self.train.at
            driven, owes_reversal = len(route.path), reversing and not route.reverses_at
            tracks = (network.tracks[behind, ahead],) if square else network.leaving[ahead]
            if len(tracks) > _HUB:
                # Two like routes take every line out of it between them. A third can only add its way back.
                alike = ahead, driven, self._facts(route)
                through_hub[alike] = through_hub.get(alike, 0) + 1
                if through_hub[alike] > 2:
                    tracks = (network.tracks[ahead, behind],)
            for track in tracks:
                leg = track.places[square : square + squares - driven]
                reverses, is_last = track.end == behind, driven + len(leg) == squares
                if (reverses and not owes_reversal) or (is_last and owes_reversal and not reverses):
                    continue
                if self.held_to and leg != self.held_to[driven : driven + len(leg)]:
                    continue
                longer = self._lengthened(route, track, leg, reverses)
                multiplier, path, slowest, made, overshoot, _, overtaken, _, _ = longer
                if not hopeless and (slowest < multiplier or overshoot or len(overtaken) > self.gwb):
                    continue
                if is_last or (made == stops and not self.rules.exact_arrival):
                    if reverses or not owes_reversal:
                        grown.append(longer)
                    continue
                # Of the routes that the rules cannot tell apart, only one goes on.
                facts = track, len(path), self._facts(longer)
                if facts not in seen:
                    seen.add(facts)
                    growing.append(longer)
        return grown

    def _facts(self, route: Route) -> tuple[int, ...]:
        """All that the rules ask about a route's past."""
        _, _, slowest, made, overshoot, reverses_at, overtaken, _, _ = route
        return slowest, made, bool(overshoot), bool(reverses_at), min(len(overtaken), self.gwb + 1)

    def _lengthened(self, route: Route, track: Track, leg: tuple[Place, ...], reverses: bool) -> Route:
        """The route with the next places of one track added."""
        multiplier, path, slowest, made, overshoot, reverses_at, overtaken, points, paid = route
        for place in leg:
            if (speed := track.speeds[place.square - 1]) < slowest:
                slowest = speed
        if made == len(self.train.stops):
            overshoot += len(leg)
        elif not leg[-1].square and track.end == self.train.stops[made]:
            made += 1
        if reverses:
            reverses_at = track.start
        if self.traffic:
            overtaken += tuple([place for place in leg[:-1] if place in self.traffic])
        return Route(multiplier, path + leg, slowest, made, overshoot, reverses_at, overtaken, points, paid)


def moves(
    board: Board,
    train: Train,
    points: int,
    others: Iterable[Train] = (),
    gwb: int = 0,
    rules: Rules | None = None,
) -> list[Move]:
    """All that a train may do with a roll.

    Args:
        board: From ``kreuz.load_board``.
        train: From ``board.train``.
        points: The roll, with whatever cards add or take away.
        others: Trains that may be in its way.
        gwb: How many GWB cards it may spend on overtaking them.
        rules: The house rules; by default none.

    Returns:
        The legal moves, each with its ``multiplier``, ``end``, ``path`` and the train ``after`` it.
        Passing is not among them.

    Raises:
        KqError: An argument cannot be used, such as a train from another board.

    >>> board = kreuz.load_board()
    >>> ice = board.train("express", "Ingolstadt>Nürnberg:3", ["Berlin"])
    >>> [str(move.end) for move in kreuz.moves(board, ice, points=1)]
    ['Ingolstadt>Nürnberg:4', 'Ingolstadt>Nürnberg:5', 'Ingolstadt>Nürnberg']
    """
    board = instance(board, Board, "board")
    rest = [board.checked(other, "others") for other in listed(others, "others")]
    return legal_moves(
        board,
        [board.checked(train, "train")],
        whole_number(points, "points", -MAX_POINTS, MAX_POINTS),
        [other.at for other in rest if other.at.square],
        whole_number(gwb, "gwb", 0, MAX_POINTS),
        as_rules(Rules, rules),
    )


def legal_moves(
    board: Board,
    trains: Iterable[Train],
    points: int,
    traffic: Sequence[Place] = (),
    gwb: int = 0,
    rules: Rules = RULEBOOK,
) -> list[Move]:
    """``moves`` for the engine's own, trusted values. ``traffic`` may hold the trains' own places."""
    network, found = board.network, []
    occupied = network.marks(traffic)
    for train in trains:
        kind, at, stops = train
        if stops and points > 0:
            # Mostly no stop is in sight and no train in the way. Then place, speed and points alone decide.
            speed = min(kind.top_speed, network.standing_speed[at])
            in_sight = stops if network.squares_to(at, stops[0]) <= points * speed else _OUT_OF_SIGHT
            routes, watched = _on_empty_track(network, speed, at, in_sight, points, rules)
            if watched & occupied:
                others = tuple([place for place in traffic if place != at])
                routes = Drive(network, train, points, rules, others, gwb).legal_routes()
            for route in routes:
                found.append(tuple.__new__(Move, (board, train, route)))  # twice as fast as Move(…)
    return found


@cached_until_full(megabytes=60, size=lambda found: _BYTES_A_ROUTE * (len(found[0]) + 2))
def _on_empty_track(
    network: Network, speed: int, at: Place, stops: tuple[str, ...], points: int, rules: Rules
) -> tuple[tuple[Route, ...], int]:
    """The legal routes, and marks for the places where another train would make a difference to them."""
    routes = Drive(network, Train(_KIND_BY_SPEED[speed], at, stops), points, rules).legal_routes()
    watched: set[Place] = set()
    for route in routes:
        behind, ahead, square = route.path[-1]
        near = slice(max(0, square - 1 - rules.block_distance), square + rules.block_distance)
        watched.update(route.path, network.tracks[behind, ahead].places[near] if square else ())
    return routes, network.marks(watched - {at})

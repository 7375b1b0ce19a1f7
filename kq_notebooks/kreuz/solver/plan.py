"""``kreuz.solve``: the fewest expected turns for one to three trains, and the moves that achieve them."""

import math
import random
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from numbers import Real
from typing import NamedTuple

import numpy as np

from ...core.caching import cached_property
from ...core.checks import instance, sequence, shown, whole_number
from ...core.errors import BadArgument
from ...core.house_rules import as_rules
from ...core.pictured import Pictured
from ...core.progress import progress_bar
from ...core.text import Text
from ..rules.actions import Action, Plain
from ..rules.board import Board
from ..rules.house_rules import Rules
from ..rules.movement import MAX_POINTS, Move
from ..rules.pieces import Train, listed
from ..rules.state import State
from .arrays import Floats
from .dispatch import SLOPE, Dispatch, Estimate, Forecast
from .regret import ROUNDING, Axis, KeptStates, nearest_home, under_best_play, within_regret
from .routes import likeliest_route
from .single import AMPLE, MODEST, along, solution_within
from .values import NEVER, TrainSolution, mean_points, point_chances

REGRET = 0.35
EXACT_UP_TO = 250_000
USUALLY_UP_TO = 750_000
MAX_STATES = 15_000_000
MOST_STATES_IN_PLAY = 1_500_000
"""The limit for the coach, which holds a plan for each player."""
_SETTLED = 5e-5
"""A restricted plan is good to a hundredth of a turn at best, so its last digits are not chased."""


class Option(NamedTuple):
    """One way to use a roll, and the expected turns to go after it."""

    move: Move | None
    """None stands for passing."""
    turns: float
    exact: bool
    """False where the position after it lies outside the plan, so that ``turns`` is an estimate."""


class Plan(Pictured):
    """Best play for some trains on an empty track. Get one from ``kreuz.solve``.

    As a cell's last line it shows on the map which lines it uses. It never changes, so threads can share it.

    Attributes:
        expected_turns: The mean number of turns until the last train is home.
        exact: False if the plan is restricted to the positions that good play comes to.
        regret: How far it is restricted, as in ``kreuz.solve``; infinite if it is exact.
        coarse: True if the board or the journey was too large for that. Then every figure is an estimate.
        board, trains, events, rules: What it was made from.
    """

    def __init__(
        self,
        board: Board,
        trains: tuple[Train, ...],
        events: bool,
        rules: Rules,
        solutions: Sequence[TrainSolution],
        regret: float | None = None,
        progress: bool = False,
        most_states: int | None = None,
        settled: float = _SETTLED,
    ) -> None:
        """A plan beyond ``most_states`` is cut short. Without that limit, too large a one is refused."""
        self.board, self.trains, self.events, self.rules, self._solutions = (
            board,
            trains,
            events,
            rules,
            solutions,
        )
        self.journeys = [each.journey for each in solutions]
        self._start = self.numbers(trains)
        for each, start, train in zip(solutions, self._start, trains, strict=True):
            if each.turns[start] >= NEVER:
                raise BadArgument(Text("kreuz.plan.never", train=train.kind.word, at=train.at))
        kept, self.regret = self._restricted(regret)
        if is_cut := math.prod(len(states) for states, _ in kept) > (most_states or MAX_STATES):
            kept = self._cut_short(kept, most_states)
        self.coarse = is_cut or any(journey.coarse for journey in self.journeys)
        self.exact = self.regret == math.inf and not self.coarse
        axes = [Axis(each, its) for each, its in zip(solutions, kept, strict=True)]
        with progress_bar(100, Text("kreuz.plan.solving"), progress) as advance_to:
            slope = 1 if is_cut else SLOPE  # far from home, any train can use any roll
            settled = ROUNDING if self.exact else settled
            self.dispatch = Dispatch(axes, settled, slope, lambda share: advance_to(round(100 * share)))
        self.expected_turns = self.estimate(trains).turns

    def _restricted(self, wanted: float | None) -> tuple[list[KeptStates], float]:
        """The states that each train keeps, and their regret: the one wanted, or the widest affordable."""
        pairs = list(zip(self._solutions, self._start, strict=True))
        if sum(bool(train.stops) for train in self.trains) <= 1:
            return [under_best_play(*pair) for pair in pairs], math.inf

        @cache
        def kept(regret: float) -> list[KeptStates]:
            return [within_regret(*pair, regret) for pair in pairs]

        def size(regret: float) -> int:
            return math.prod(len(states) for states, _ in kept(regret))

        if wanted is not None:
            regret = wanted
        # Evaluation all states takes long, and a narrower plan mostly shows already that they are too many.
        elif all(size(regret) <= EXACT_UP_TO for regret in (REGRET, 1, math.inf)):
            regret = math.inf
        else:
            regret = next((each for each in (REGRET, 0.25, 0.1, 0.02) if size(each) <= USUALLY_UP_TO), 0)
        return kept(regret), regret

    def _cut_short(self, kept: list[KeptStates], most_states: int | None) -> list[KeptStates]:
        """Each train keeps only the end of its journey."""
        sizes = [len(states) for states, _ in kept]
        if most_states is None:
            raise BadArgument(Text("kreuz.plan.too_large", n=f"{math.prod(sizes):,}", most=f"{MAX_STATES:,}"))

        def size(count: int) -> int:
            return math.prod(min(count, each) for each in sizes)

        count = bisect(range(1, max(sizes)), min(most_states, USUALLY_UP_TO), key=size)
        return [nearest_home(*pair, count) for pair in zip(self._solutions, kept, strict=True)]

    @property
    def states(self) -> int:
        """How many positions the plan holds."""
        return len(self.dispatch.turns) if len(self.trains) > 1 else len(self._solutions[0].turns)

    @property
    def nbytes(self) -> int:
        """About the memory that it takes."""
        return self.dispatch.turns.nbytes + sum(each.nbytes for each in self._solutions)

    def widened(self, regret: float | None = None, progress: bool = True) -> "Plan":
        """The plan with more room. If its ``expected_turns`` barely fall, the restriction did no harm.

        Args:
            regret: By default twice this plan's. ``math.inf`` asks for the exact plan.
            progress: Whether to show a progress bar.

        Raises:
            KqError: That plan would have more than 15 million positions.

        >>> board = kreuz.load_board()
        >>> plan = kreuz.solve(board, kreuz.duty_cards(board)[0].trains, regret=0.02)
        >>> plan.widened(progress=False)
        <Plan for express, eilzug, freight: ... expected turns, within regret 0.04>
        """
        wider = _checked_regret(max(2 * self.regret, 0.02) if regret is None else regret)
        return Plan(self.board, self.trains, self.events, self.rules, self._solutions, wider, progress)

    # Any position

    def turns_to_go(self, trains: Train | Iterable[Train]) -> float:
        """The expected turns from a later position.

        Args:
            trains: The plan's trains in the same order, each anywhere on its journey.

        Raises:
            KqError: These are other trains.

        >>> board = kreuz.load_board()
        >>> ice = board.train("express", "München", ["Fulda", "Erfurt", "Berlin"])
        >>> plan = kreuz.solve(board, ice, events=False)
        >>> plan.turns_to_go(plan.best_move(6).after) < plan.expected_turns
        True
        """
        return self.estimate(self._position(trains)).turns

    def options(self, points: int, trains: Train | Iterable[Train] | None = None) -> list[Option]:
        """Every use of a roll, best first.

        Args:
            points: The roll, with whatever cards add or take away.
            trains: A later position, as for ``turns_to_go``; by default the start.

        Returns:
            Options, each with its ``move`` (None is a pass), the expected ``turns`` after it, and whether
            that figure is ``exact``.

        Raises:
            KqError: The points are no whole number, or these are other trains.

        >>> board = kreuz.load_board()
        >>> ice = board.train("express", "München", ["Fulda", "Erfurt", "Berlin"])
        >>> plan = kreuz.solve(board, ice, events=False)
        >>> plan.options(4)[0]
        Option(move=<Move: express x2 to Ingolstadt>Nürnberg:3, 3 stops left>, turns=7..., exact=True)
        """
        position = self.trains if trains is None else self._position(trains)
        points = whole_number(points, "points", -MAX_POINTS, MAX_POINTS)
        options = [
            Option(move, *self.estimate((*position[:n], move.after, *position[n + 1 :])))
            for n, train in enumerate(position)
            for move in self._solutions[n].journey.moves(self.board, train, points)
        ]
        if not (options and self.rules.must_move):
            options.insert(0, Option(None, *self.estimate(position)))
        return sorted(options, key=lambda option: round(option.turns, 9))

    def best_move(self, points: int, trains: Train | Iterable[Train] | None = None) -> Move | None:
        """The move of the first of the ``options``. The arguments and errors are the same.

        Returns:
            None if passing is best, or if nothing can move.

        >>> board = kreuz.load_board()
        >>> ice = board.train("express", "München", ["Fulda", "Erfurt", "Berlin"])
        >>> plan = kreuz.solve(board, ice, events=False)
        >>> plan.best_move(4)
        <Move: express x2 to Ingolstadt>Nürnberg:3, 3 stops left>
        """
        return self.options(points, trains)[0].move

    def bot(self, state: State, rng: random.Random) -> Action:
        """The plan as a bot for its own trains. Like the model, it trades every GWB card at once.

        >>> board = kreuz.load_board()
        >>> ice = board.train("express", "München", ["Fulda", "Erfurt", "Berlin"])
        >>> plan = kreuz.solve(board, ice, events=False)
        >>> turns = kreuz.simulate(board, ice, plan.bot, games=50, events=False)
        >>> print(abs(turns.mean() - plan.expected_turns) < 1)
        True
        """
        actions, trains = state.legal_actions(), state.players[state.seat].trains
        if Plain.TRADE in actions:
            return Plain.TRADE
        order = {train.kind: train for train in trains}
        legal = {move.after: move for move in state.moves()}
        options = self.options(state.points, [order[train.kind] for train in self.trains])
        choices = (legal.get(option.move.after) if option.move else Plain.PASS for option in options)
        return next((choice for choice in choices if choice and choice in actions), actions[-1])

    def _position(self, given: object) -> tuple[Train, ...]:
        trains = tuple(self.board.checked(train, "trains") for train in listed(given, "trains"))
        if len(trains) != len(self.trains) or not all(
            each.journey.holds(train) for each, train in zip(self._solutions, trains, strict=False)
        ):
            raise BadArgument(Text("kreuz.plan.other_trains", trains="; ".join(map(str, self.trains))))
        return trains

    def numbers(self, trains: Sequence[Train]) -> list[int]:
        return [each.journey.number(train) for each, train in zip(self._solutions, trains, strict=True)]

    def estimate(self, trains: Sequence[Train]) -> Estimate:
        """``turns_to_go`` for the package's own positions, which need no checks."""
        turns, exact = self.dispatch.estimate(self.numbers(trains))
        if not self.coarse or not turns:
            return Estimate(turns, exact)
        return Estimate(turns + self.turns_outside(trains), False)

    def turns_outside(self, trains: Sequence[Train]) -> float:
        """An estimate of the turns that the trains need to reach the states that ``numbers`` gives."""
        return sum(each.turns_outside(train) for each, train in zip(self._solutions, trains, strict=True))

    # What best play from the start brings

    @cached_property
    def _forecast(self) -> Forecast:
        return self.dispatch.forecast(self.dispatch.cell(self._forecast_start))

    @cached_property
    def _forecast_start(self) -> list[int]:
        """The start or, if a coarse plan does not hold that, the most similar position."""
        pairs = zip(self.dispatch.axes, self._start, strict=True)
        return [int(axis.states[axis.lookalikes(start)[0]]) for axis, start in pairs]

    @property
    def _holds_start(self) -> bool:
        return self._forecast_start == self._start and not self.turns_outside(self.trains)

    @property
    def distribution(self) -> Floats:
        """``distribution[t]`` is the chance that the last train arrives in turn t."""
        arrivals = self._forecast.arrivals
        if self._holds_start:
            return arrivals.copy()
        before = self.expected_turns - self.dispatch.estimate(self._forecast_start).turns
        return np.convolve(arrivals, _scattered(max(before, 0), self.dispatch.chances))

    @property
    def spread(self) -> float:
        """The standard deviation of the turns."""
        chances = self.distribution
        turns = np.arange(len(chances))
        return math.sqrt(chances @ (turns - chances @ turns) ** 2)

    @property
    def line_use(self) -> dict[tuple[str, str], float]:
        """By (from, to): how often a train enters that line, on average. The busiest comes first."""
        uses = self.line_use_by_train
        total = {line: sum(use.get(line, 0.0) for use in uses) for each in uses for line in each}
        return dict(sorted(total.items(), key=lambda item: -round(item[1], 9)))

    @cached_property
    def line_use_by_train(self) -> list[dict[tuple[str, str], float]]:
        if not self._holds_start:
            return [dict.fromkeys(pairwise(route), 1.0) for route in self.routes]
        _, cells, after, stay = self._forecast
        shape, chances, uses = self.dispatch.shape, self.dispatch.chances, []
        sources, targets = np.unravel_index(cells, shape), np.unravel_index(after, shape)
        for axis, source, target in zip(self.dispatch.axes, sources, targets, strict=True):
            # How often this train goes from one kept state to another: (from, points, to).
            flow = np.zeros((len(axis.states), len(chances), len(axis.states)))
            np.add.at(flow, (source[:, None], np.arange(len(chances)), target), np.outer(stay, chances))
            use: dict[tuple[str, str], float] = defaultdict(float)
            for here, spent, there in np.argwhere(flow > 1e-15).tolist():
                if here != there:
                    for behind, ahead, square in self._move_between(axis, here, spent + 1, there).path:
                        if square == 1:
                            use[behind, ahead] += float(flow[here, spent, there])
            uses.append(use)
        return uses

    def _move_between(self, axis: Axis, here: int, points: int, there: int) -> Move:
        journey, turns = axis.solution.journey, axis.solution.turns
        train, wanted = journey.train(int(axis.states[here])), int(axis.states[there])
        moves = journey.moves(self.board, train, points)
        numbered = [(journey.number(move.after), move) for move in moves]
        # No move leads exactly there if a forced move was counted as a like one that the plan holds.
        return min(numbered, key=lambda pair: (pair[0] != wanted, turns[pair[0]]))[1]

    @cached_property
    def routes(self) -> tuple[tuple[str, ...], ...]:
        """For each train, the stations on its likeliest way home. Some rolls make another way better."""
        if not self._holds_start:
            shortest = self.board.network.shortest_route
            return tuple(shortest(train.at.ahead, train.stops) for train in self.trains)
        return tuple(map(self._likeliest_route, self._solutions, self.trains))

    def _likeliest_route(self, each: TrainSolution, train: Train) -> tuple[str, ...]:
        alone = Plan(self.board, (train,), self.events, self.rules, [each]) if len(self.trains) > 1 else self
        return likeliest_route(train, alone.best_move, each.chances.tolist())

    def __repr__(self) -> str:
        restricted = "coarse" if self.coarse else f"within regret {self.regret:g}"
        kind = "exact" if self.exact else restricted
        trains = ", ".join(train.kind for train in self.trains)
        return f"<Plan for {trains}: {self.expected_turns:.2f} expected turns, {kind}>"


def solve(
    board: Board,
    trains: Train | Iterable[Train],
    events: bool = True,
    rules: Rules | None = None,
    *,
    regret: float | None = None,
    route: Iterable[str] | None = None,
    progress: bool = False,
) -> Plan:
    """The plan that brings one to three trains home in the fewest expected turns.

    The track is taken to be empty, event cards to be independent draws, and a GWB card to be traded at once.
    docs/solver.md says what that changes.

    Args:
        board: From ``kreuz.load_board``.
        trains: One train, or up to three that share the die, wherever they stand.
        events: False leaves the event cards out.
        rules: The house rules; by default none.
        regret: Several trains have too many positions for an exact plan. So each keeps those that it reaches
            by moves that lose at most this many turns in all. By default the plan is exact if that is quick,
            and else the regret is 0.35 or less. ``math.inf`` asks for the exact plan. On a very large or
            dense board the plan is ``coarse``.
        route: Holds a single train to these stations: all on its way, from the one it is in or heading for.
        progress: Whether to show a progress bar.

    Returns:
        The plan, with its ``expected_turns``, their ``distribution``, and the ``best_move`` for any roll.

    Raises:
        KqError: An argument cannot be used, a train can never arrive, or the regret given is too wide.

    >>> board = kreuz.load_board()
    >>> ice = board.train("express", "München", ["Fulda", "Erfurt", "Berlin"])
    >>> kreuz.solve(board, ice, events=False)
    <Plan for express: 8.52 expected turns, exact>
    """
    board, events = instance(board, Board, "board"), instance(events, bool, "events")
    rules, regret = as_rules(Rules, rules), None if regret is None else _checked_regret(regret)
    fleet = tuple(board.checked(train, "trains") for train in listed(trains, "trains"))
    if not 1 <= len(fleet) <= (3 if route is None else 1):
        raise BadArgument(Text("kreuz.plan.train_count", n=len(fleet)))
    chances = point_chances(board.events if events else ())
    if route is None:
        budget = MODEST if regret is None and len(fleet) > 1 else AMPLE
        solutions = [solution_within(budget, board.network, train, chances, rules) for train in fleet]
    else:
        solutions = [along(board, fleet[0], sequence(route, "route"), chances, rules)]
    return Plan(
        board, fleet, events, rules, solutions, regret, progress, MAX_STATES if regret is None else None
    )


def _scattered(turns: float, chances: Floats) -> Floats:
    """A normal approximation of the turns needed for a distance that takes ``turns`` on average."""
    mean = mean_points(chances)
    variance = turns * (chances @ np.arange(1, len(chances) + 1) ** 2 / mean**2 - 1) + 0.25
    bell: Floats = np.exp(-((np.arange(turns + 6 * math.sqrt(variance)) - turns) ** 2) / (2 * variance))
    return bell / float(bell.sum())


def _checked_regret(given: object) -> float:
    if isinstance(given, bool) or not isinstance(given, Real) or not float(given) >= 0:
        raise BadArgument(Text("kreuz.plan.bad_regret", given=shown(given)))
    return float(given)

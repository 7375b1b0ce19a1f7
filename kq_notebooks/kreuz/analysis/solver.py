"""``kreuz.solve``: the fewest expected turns for one to three trains, and the moves that achieve them."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from numbers import Real
from typing import NamedTuple

import numpy as np

from ...core.checks import instance, sequence, shown, whole_number
from ...core.errors import BadArgument
from ...core.progress import progress_bar
from ...core.text import Text
from ..rules.actions import Action, Plain
from ..rules.board import Board
from ..rules.movement import MAX_POINTS, Move
from ..rules.pieces import Rules, Train, house_rules, listed
from ..rules.state import State
from .course import along
from .dispatch import Axis, Dispatch, Estimate, under_best_play, within_regret
from .likeliest import likeliest_route
from .transitions import Floats, Ints
from .values import NEVER, Solo, point_chances, solo

REGRET = 0.35
EXACT_UP_TO = 250_000
USUALLY_UP_TO = 750_000
MAX_STATES = 15_000_000


class Option(NamedTuple):
    """One way to use a roll, and the expected turns to go after it."""

    move: Move | None
    """None stands for passing."""
    turns: float
    exact: bool
    """False where the position after it lies outside the plan, so that ``turns`` is an estimate."""


class Plan:
    """Best play for some trains on an empty track. Get one from ``kreuz.solve``."""

    def __init__(
        self,
        board: Board,
        trains: tuple[Train, ...],
        events: bool,
        rules: Rules,
        solos: Sequence[Solo],
        regret: float | None = None,
        progress: bool = False,
    ) -> None:
        self.board, self.trains, self.events, self.rules, self._solos = board, trains, events, rules, solos
        self._start = self._states(trains)
        for each, start, train in zip(solos, self._start, trains, strict=True):
            if each.turns[start] >= NEVER:
                raise BadArgument(Text("kreuz.plan.never", train=train.kind.word, at=train.at))
        kept, self.regret = self._restricted(regret)
        self.exact = self.regret == math.inf
        axes = [Axis(each, *its) for each, its in zip(solos, kept, strict=True)]
        with progress_bar(100, Text("kreuz.plan.solving"), progress) as advance_to:
            self._dispatch = Dispatch(axes, self.exact, lambda share: advance_to(round(100 * share)))
        self.expected_turns = self._dispatch.estimate(self._start).turns

    def _restricted(self, wanted: float | None) -> tuple[list[tuple[Ints, Ints]], float]:
        pairs = list(zip(self._solos, self._start, strict=True))
        if sum(bool(train.stops) for train in self.trains) <= 1:
            return [under_best_play(*pair) for pair in pairs], math.inf
        usual = [(regret, USUALLY_UP_TO) for regret in (REGRET, 0.25, 0.1, 0.02)]
        tries = (
            [(math.inf, EXACT_UP_TO), *usual, (0, MAX_STATES)] if wanted is None else [(wanted, MAX_STATES)]
        )
        for regret, most in tries:
            kept = [within_regret(*pair, regret) for pair in pairs]
            if (size := math.prod(len(states) for states, _ in kept)) <= most:
                return kept, regret
        raise BadArgument(Text("kreuz.plan.too_large", n=f"{size:,}", most=f"{MAX_STATES:,}"))

    @property
    def states(self) -> int:
        """How many positions the plan holds."""
        return len(self._dispatch.turns) if len(self.trains) > 1 else len(self._solos[0].turns)

    def widened(self, regret: float | None = None, progress: bool = True) -> "Plan":
        """The plan with more room: by default, twice the regret. ``math.inf`` asks for the exact one."""
        wider = _checked_regret(max(2 * self.regret, 0.02) if regret is None else regret)
        return Plan(self.board, self.trains, self.events, self.rules, self._solos, wider, progress)

    # Any position

    def turns_to_go(self, trains: Train | Iterable[Train]) -> float:
        """The expected turns once the plan's trains, in the same order, have got this far."""
        return self._estimate(self._position(trains)).turns

    def options(self, points: int, trains: Train | Iterable[Train] | None = None) -> list[Option]:
        """Every use of these points, best first, from the start or from a later position."""
        position = self.trains if trains is None else self._position(trains)
        points = whole_number(points, "points", -MAX_POINTS, MAX_POINTS)
        options = [
            Option(move, *self._estimate((*position[:n], move.after, *position[n + 1 :])))
            for n, train in enumerate(position)
            for move in self._solos[n].journey.moves(self.board, train, points, self.rules)
        ]
        if not (options and self.rules.must_move):
            options.insert(0, Option(None, *self._estimate(position)))
        return sorted(options, key=lambda option: round(option.turns, 9))

    def best_move(self, points: int, trains: Train | Iterable[Train] | None = None) -> Move | None:
        """None means that passing is best, or that nothing can move."""
        return self.options(points, trains)[0].move

    def bot(self, state: State, rng: random.Random) -> Action:
        """The plan as a bot, playing just as the model assumes: it trades every GWB card at once."""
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
            each.journey.holds(train) for each, train in zip(self._solos, trains, strict=False)
        ):
            raise BadArgument(Text("kreuz.plan.other_trains", trains="; ".join(map(str, self.trains))))
        return trains

    def _states(self, trains: Sequence[Train]) -> list[int]:
        return [each.journey.number(train) for each, train in zip(self._solos, trains, strict=True)]

    def _estimate(self, trains: Sequence[Train]) -> Estimate:
        return self._dispatch.estimate(self._states(trains))

    def _variance(self, trains: Sequence[Train]) -> float:
        return self._dispatch.variance(self._states(trains))

    # What best play from the start brings

    @cached_property
    def _forecast(self) -> tuple[Floats, Ints, Ints, Floats]:
        return self._dispatch.forecast(self._dispatch.cell(self._start))

    @property
    def distribution(self) -> Floats:
        """``distribution[t]`` is the chance that the last train arrives in turn t."""
        return self._forecast[0].copy()

    @property
    def spread(self) -> float:
        """The standard deviation of the turns."""
        turns = np.arange(len(chances := self.distribution))
        return math.sqrt(chances @ (turns - chances @ turns) ** 2)

    @property
    def line_use(self) -> dict[tuple[str, str], float]:
        """How often, on average, a train enters each line in that direction; the busiest first."""
        uses = self._line_use
        total = {line: sum(use.get(line, 0.0) for use in uses) for each in uses for line in each}
        return dict(sorted(total.items(), key=lambda item: -round(item[1], 9)))

    @cached_property
    def _line_use(self) -> list[dict[tuple[str, str], float]]:
        _, cells, after, stay = self._forecast
        shape, chances, uses = self._dispatch.shape, self._dispatch.chances, []
        for axis, source, target in zip(
            self._dispatch.axes, np.unravel_index(cells, shape), np.unravel_index(after, shape), strict=True
        ):
            flow = np.zeros((len(axis.states), len(chances), len(axis.states)))
            np.add.at(flow, (source[:, None], np.arange(len(chances)), target), np.outer(stay, chances))
            use: dict[tuple[str, str], float] = defaultdict(float)
            for here, spent, there in np.argwhere(flow > 1e-15).tolist():
                if here != there:
                    move = self._move_between(axis, here, spent + 1, there)
                    for place in move.path:
                        if place.square == 1:
                            use[place[:2]] += float(flow[here, spent, there])
            uses.append(use)
        return uses

    def _move_between(self, axis: Axis, here: int, points: int, there: int) -> Move:
        journey, turns = axis.solo.journey, axis.solo.turns
        train, wanted = journey.train(int(axis.states[here])), int(axis.states[there])
        moves = journey.moves(self.board, train, points, self.rules)
        numbered = [(journey.number(move.after), move) for move in moves]
        # No move leads exactly there if a forced move was counted as a like one that the plan holds.
        return min(numbered, key=lambda pair: (pair[0] != wanted, turns[pair[0]]))[1]

    @cached_property
    def routes(self) -> tuple[tuple[str, ...], ...]:
        """For each train, the stations on its likeliest way home. Some rolls make another way better."""
        return tuple(map(self._likeliest_route, self._solos, self.trains))

    def _likeliest_route(self, each: Solo, train: Train) -> tuple[str, ...]:
        alone = Plan(self.board, (train,), self.events, self.rules, [each]) if len(self.trains) > 1 else self
        return likeliest_route(train, alone.best_move, each.chances.tolist())

    def __repr__(self) -> str:
        kind = "exact" if self.exact else f"within regret {self.regret:g}"
        trains = ", ".join(train.kind for train in self.trains)
        return f"<Plan for {trains}: {self.expected_turns:.2f} expected turns, {kind}>"

    def _repr_png_(self) -> bytes:
        from ..drawing.stills import plan_png

        return plan_png(self)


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

    ``regret`` says how much room a plan for several trains gets. ``route`` holds one train to a list of
    stations. docs/solver.md states the model.
    """
    board, events, rules = (
        instance(board, Board, "board"),
        instance(events, bool, "events"),
        house_rules(rules),
    )
    fleet = tuple(board.checked(train, "trains") for train in listed(trains, "trains"))
    if not 1 <= len(fleet) <= (3 if route is None else 1):
        raise BadArgument(Text("kreuz.plan.train_count", n=len(fleet)))
    chances = point_chances(board.events if events else ())
    if route is None:
        solos = [solo(board.network, train.kind, train.stops, chances, rules) for train in fleet]
    else:
        solos = [along(board, fleet[0], sequence(route, "route"), chances, rules)]
    return Plan(
        board, fleet, events, rules, solos, None if regret is None else _checked_regret(regret), progress
    )


def _checked_regret(given: object) -> float:
    if isinstance(given, bool) or not isinstance(given, Real) or not float(given) >= 0:
        raise BadArgument(Text("kreuz.plan.bad_regret", given=shown(given)))
    return float(given)

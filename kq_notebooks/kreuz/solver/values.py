"""The expected turns of one train on an empty track, from every place, under best play.

``turns`` has the shape (states,), and ``chances`` (points,). An *offer* is the expected turns after the best
move with some number of points, so ``offers`` has the shape (states, points).
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...core.caching import cached_property
from ...core.players import PLAYER_COLOURS
from ...core.progress import checkpoint
from ..rules.pieces import GWB_POINTS, Effect, Event, Train
from .arrays import Floats, Ints, spans
from .moves import Journey, MoveTable

NEVER = 1e12
"""The worth of a move that does not exist. Finite, so that it can be multiplied by a chance of 0."""
TOLERANCE = 1e-11
_BAND = 1.0
"""States within this many turns of each other are settled together."""
TOLL = 1.0
"""The turns that a train is charged for each point, which another train could have used."""
MEAN_ROLL = 3.5


def point_chances(events: Iterable[Event]) -> tuple[float, ...]:
    """The chances of 1, 2, 3, … points in a turn. What is missing to 1 is the chance of none.

    Cards are independent draws, and a GWB card is traded at once.
    """
    cards = list(events)
    draws = 1 / len(PLAYER_COLOURS) if cards else 0
    changes = [(0, 1 - draws)] + [
        (GWB_POINTS if card.effect is Effect.GWB else card.change, draws / len(cards))
        for card in cards
        if card.effect is not Effect.MISS
    ]
    chances = [0.0] * (6 + max(change for change, _ in changes))
    for change, chance in changes:
        for roll in range(max(1, 1 - change), 7):
            chances[roll + change - 1] += chance / 6
    return tuple(chances)


def mean_points(chances: Floats) -> float:
    return float(chances @ np.arange(1, len(chances) + 1))


def with_passing(offers: Floats, chances: Floats, above: Floats) -> Floats:
    """Solve V = 1 + Σ chance × min(V, offer) for each row of offers, starting from a V that is not too low.

    Once it is known which offers are taken, V = (1 + Σ chance × offer) / Σ chance over those.
    """
    taken = offers < above[:, None]
    while True:
        chance = taken @ chances
        turns: Floats = np.minimum((1 + (offers * taken) @ chances) / np.maximum(chance, 1 / NEVER), NEVER)
        still = taken & (offers < turns[:, None])
        if np.array_equal(still, taken):
            return turns
        taken = still


def best_offers(table: MoveTable, turns: Floats) -> Floats:
    """For each state and number of points, the expected turns after the best move."""
    offers = np.full(table.states * table.most_points, NEVER)
    np.minimum.at(offers, table.case, turns[table.target])
    return offers.reshape(table.states, -1)


def expected_turns(table: MoveTable, chances: Floats, must_move: bool, toll: float = 0) -> Floats:
    """Like Dijkstra's method, work outwards from home; but settle a band of states at a time.

    A move costs ``toll`` for each of its points, on top of its turn.
    """
    counts = np.bincount(table.target, minlength=table.states)  # of the moves into each state
    first = counts.cumsum() - counts
    turns = np.full(table.states, NEVER)
    turns[-1] = 0
    offers = np.full((table.states, table.most_points), NEVER)
    offer_by_case = offers.reshape(-1)  # a view
    tolls = toll * np.arange(1, table.most_points + 1)
    unsettled = turns == 0
    while len(pending := np.flatnonzero(unsettled)):
        checkpoint()
        band = pending[turns[pending] < turns[pending].min() + _BAND * (1 + toll * MEAN_ROLL)]
        unsettled[band] = False
        # Every move into the band makes an offer to its case.
        cases = table.cases_by_target[spans(first[band], counts[band])]
        offered = np.repeat(turns[band], counts[band])
        better = np.flatnonzero(offered < offer_by_case[cases])
        cases, offered = cases[better], offered[better]
        np.minimum.at(offer_by_case, cases, offered)
        # The states with a better offer are solved again. Those that gain have to pass that on.
        states = np.flatnonzero(np.bincount(cases // table.most_points))
        new = with_passing(offers.take(states, axis=0) + tolls, chances, turns[states])
        improved = new < turns[states] - TOLERANCE
        turns[states[improved]] = new[improved]
        unsettled[states[improved]] = True
    return without_passing(table, chances, turns) if must_move else turns


def without_passing(table: MoveTable, chances: Floats, turns: Floats) -> Floats:
    """Forced moves can lead in circles, so this iterates, upwards from the turns with passing."""
    can_move = (np.diff(table.first) > 0).reshape(table.states, -1)
    weights = can_move * chances  # (states, points)
    moving = weights.sum(axis=1)
    live = (moving > 0) & (turns < NEVER)
    while True:
        checkpoint()
        new = turns.copy()
        new[live] = (1 + (best_offers(table, turns) * weights).sum(axis=1)[live]) / moving[live]
        if np.abs(new - turns).max() < TOLERANCE * max(1, new[live].max(initial=0)):
            return new
        turns = new


def _loss(table: MoveTable, turns: Floats) -> Floats:
    """For each move, how many turns worse it is than the best use of the same roll, passing included."""
    best = np.minimum(best_offers(table, turns).reshape(-1)[table.case], turns[table.source])
    return turns[table.target] - best


@dataclass(frozen=True, eq=False)
class TrainSolution:
    """A journey's moves, and the expected turns from each of its states."""

    journey: Journey
    table: MoveTable
    chances: Floats
    turns: Floats
    with_toll: Floats | None = None
    """The turns if each point costs ``TOLL``, where they are known already."""

    @property
    def must_move(self) -> bool:
        return self.journey.rules.must_move

    @property
    def nbytes(self) -> int:
        """About the memory that it takes, with the columns that are derived from its table."""
        return 10 * self.table.source.nbytes + (self.table.most_points + 8) * self.turns.nbytes

    def turns_from(self, train: Train) -> float:
        return float(self.turns[self.journey.number(train)]) + self.turns_outside(train)

    def turns_outside(self, train: Train) -> float:
        """An estimate of the turns that a train needs to reach a state of the journey."""
        points = self.journey.points_outside(train)
        return points and points / mean_points(self.chances)

    @cached_property
    def offers(self) -> Floats:
        return best_offers(self.table, self.turns)

    @cached_property
    def luck(self) -> Floats:
        """By state: the turns that the best roll would gain."""
        gain: Floats = np.maximum(self.turns - self.offers.min(axis=1), 0)
        return gain

    @cached_property
    def loss_alone(self) -> Floats:
        return _loss(self.table, self.turns)

    @cached_property
    def loss_in_company(self) -> Floats:
        """For a train that shares the die. It can leave bad rolls to the others, but pays for points."""
        if (with_toll := self.with_toll) is None:
            with_toll = expected_turns(self.table, self.chances, must_move=False, toll=TOLL)
        return _loss(self.table, with_toll / (1 + TOLL * MEAN_ROLL))

    @cached_property
    def loss_if_forced(self) -> Floats:
        """For each move, how many turns worse it is than the best move with the same roll."""
        return self.turns[self.table.target] - self.offers.reshape(-1)[self.table.case]

    def moves_from(self, states: Ints) -> Ints:
        """The rows of the table that belong to these states."""
        first = self.table.first[:: self.table.most_points]
        return spans(first[states], first[states + 1] - first[states])


def solved(journey: Journey, table: MoveTable, chances: tuple[float, ...]) -> TrainSolution:
    odds = np.array(chances)
    return TrainSolution(journey, table, odds, expected_turns(table, odds, journey.rules.must_move))

"""The inner loop of a plan for several trains, compiled.

``turns`` has an axis for each of three trains, with home last. A *row* is the cells that differ only in where
the third train is. ``offers`` is room to work in, with the shape (points, cells of a row).
"""

from .arrays import Floats
from .compiled import compiled, inner
from .regret import ROUNDING, AxisMoves
from .values import NEVER


@compiled
def improve(
    turns: Floats,
    here: int,
    trains: tuple[AxisMoves, AxisMoves, AxisMoves],
    chances: Floats,
    must_move: bool,
    offers: Floats,
) -> float:
    """Solve each cell anew in which the first train is ``here``. Returns the largest relative change."""
    first, second, third = trains
    change = 0.0
    for there in second.order:
        row = turns[here, there]
        for points in range(len(chances)):
            for cell in range(len(row)):
                offers[points, cell] = NEVER
        # A move of the first or second train leads to another row, and is offered to all cells at once.
        for move in range(first.begin[here], first.begin[here + 1]):
            _lower(offers[first.roll[move]], turns[first.target[move], there])
        for move in range(second.begin[there], second.begin[there + 1]):
            _lower(offers[second.roll[move]], turns[here, second.target[move]])
        for cell in third.order:
            if row[cell] == 0:  # all are home
                continue
            for move in range(third.begin[cell], third.begin[cell + 1]):
                roll = third.roll[move]
                offers[roll, cell] = min(offers[roll, cell], row[third.target[move]])
            if must_move:
                new = _taking(offers, cell, chances, NEVER)[0]
            else:
                new = with_passing(offers, cell, chances, row[cell] + ROUNDING)
            change = max(change, abs(new / row[cell] - 1))
            row[cell] = new
    return change


@inner
def _lower(offers: Floats, offered: Floats) -> None:
    for cell in range(len(offers)):
        offers[cell] = min(offers[cell], offered[cell])


@inner
def with_passing(offers: Floats, cell: int, chances: Floats, limit: float) -> float:
    """Refuse the offers that are no better than passing. That lowers the turns, so more may be refused."""
    while True:
        turns, worst = _taking(offers, cell, chances, limit)
        if worst < turns:
            return turns
        limit = turns


@inner
def _taking(offers: Floats, cell: int, chances: Floats, limit: float) -> tuple[float, float]:
    """The expected turns if just the offers below the limit are taken, and the worst of those."""
    chance, total, worst = 0.0, 1.0, 0.0
    for roll in range(len(chances)):
        taken = offers[roll, cell] < limit
        offer = offers[roll, cell] if taken else 0.0
        chance += chances[roll] if taken else 0.0
        total += chances[roll] * offer
        worst = max(worst, offer)
    return min(total / chance, NEVER), worst

"""Positions in which it matters which train gets the roll."""

import random
from typing import NamedTuple

from ...rules.movement import moves
from ...rules.pieces import Train
from ...solver.plan import Option, Plan

_CLEAR_LEAD = 0.05
_LONGEST_GAME = 300


class Question(NamedTuple):
    trains: tuple[Train, ...]
    roll: int
    answers: dict[int | None, Option]
    """The best move of each train that can move, by its index, and passing as None; the best first."""

    @property
    def best(self) -> int | None:
        return next(iter(self.answers))

    def cost(self, answer: int | None) -> float:
        """The expected turns that this answer gives away."""
        return max(0.0, self.answers[answer].turns - self.answers[self.best].turns)


def pose(plan: Plan, trains: tuple[Train, ...], roll: int) -> Question:
    """The plan ignores other trains, so moves that they block are left out here."""
    answers: dict[int | None, Option] = {}
    options = plan.options(roll, trains)
    for index, train in enumerate(trains):
        others = [other for n, other in enumerate(trains) if n != index and other.stops]
        free = {move.after for move in moves(plan.board, train, roll, others, rules=plan.rules)}
        for option in options:
            if option.move and option.move.train == train and option.move.after in free:
                answers.setdefault(index, option)
    if not (answers and plan.rules.must_move):
        answers = {None: Option(None, *plan.estimate(trains)), **answers}
    return Question(trains, roll, dict(sorted(answers.items(), key=lambda item: round(item[1].turns, 9))))


def draw_question(plan: Plan, rng: random.Random) -> Question:
    """A turn from a well-played game; if possible, one with a clear answer."""
    trains, turns = plan.trains, list[Question]()
    while sum(bool(train.stops) for train in trains) > 1 and len(turns) < _LONGEST_GAME:
        turns.append(turn := pose(plan, trains, rng.randint(1, 6)))
        if move := turn.answers[turn.best].move:
            trains = tuple(move.after if n == turn.best else train for n, train in enumerate(trains))
    clear = [turn for turn in turns if len(turn.answers) > 2 and turn.cost([*turn.answers][1]) >= _CLEAR_LEAD]
    return rng.choice(clear or turns)

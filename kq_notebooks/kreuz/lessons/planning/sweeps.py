"""Plain value iteration, with every sweep kept so that it can be shown."""

import numpy as np

from ...rules.board import Board
from ...rules.house_rules import Rules
from ...rules.movement import Move, legal_moves
from ...rules.network import Place
from ...rules.pieces import Kind, Train
from ...solver.arrays import Floats
from ...solver.single import exact_solution
from ...solver.values import best_offers, point_chances

ROLLS = range(1, 7)
CLOSE_ENOUGH = 0.005
MOST_SWEEPS = 400


class Sweeps:
    """Turns to one destination, without event cards: 0 everywhere at first, and then after each sweep."""

    def __init__(self, board: Board, kind: Kind, destination: str) -> None:
        self._board, self.kind, self.destination = board, kind, destination
        solved = exact_solution(board.network, kind, (destination,), point_chances(()), Rules())
        self._journey, self.exact = solved.journey, solved.turns
        self.turns: list[Floats] = [np.zeros_like(self.exact)]
        while (self.exact - self.turns[-1]).max() > CLOSE_ENOUGH and self.last < MOST_SWEEPS:
            old = self.turns[-1]
            new = 1 + np.minimum(best_offers(solved.table, old), old[:, None]).mean(axis=1)
            new[self._journey.home] = 0
            self.turns.append(new)

    @property
    def last(self) -> int:
        return len(self.turns) - 1

    def trains_on(self, square: Place) -> list[Train]:
        """A train for each direction on a square; in a station, one that starts there."""
        stops = () if square.station == self.destination else (self.destination,)
        if not square.square:
            return [Train(self.kind, square, stops)]
        opposite = self._board.network.tracks[square.ahead, square.behind].places[-1 - square.square]
        return [Train(self.kind, place, stops) for place in (square, opposite)]

    def state(self, train: Train) -> int:
        return self._journey.number(train)

    def rank(self, train: Train, sweep: int) -> tuple[float, float]:
        """Lower is better. Where a sweep cannot yet tell two places apart, the truly better one wins."""
        return round(self.turns[sweep][self.state(train)], 9), self.exact[self.state(train)]

    def choices(self, train: Train, sweep: int) -> list[Move | None]:
        """For each roll, the move to the lowest figure of that sweep. None: no move beats staying."""
        here, choices = self.rank(train, sweep)[0], []
        for roll in ROLLS:
            moves = legal_moves(self._board, [train], roll)
            better = (move for move in moves if self.rank(move.after, sweep)[0] < here)
            choices.append(min(better, key=lambda move: self.rank(move.after, sweep), default=None))
        return choices

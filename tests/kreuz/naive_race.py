"""A race of two trains once more, by plain value iteration over the reference's moves."""

from functools import cache

import numpy as np

from .reference import reference_moves

MOST_CARDS = 2


def naive_chance(rows, events, trains, cards, rules):
    """The first train's, before its roll. A train is (kind, place, stops); an event (effect, points)."""

    @cache
    def ends(train, other_at, points, held):
        """(the train afterwards, cards left) for each legal move."""
        kind, at, stops = train
        others = [other_at] if other_at[2] else []
        found = reference_moves(rows, kind, at, stops, points, others, held, rules) if points > 0 else {}
        return {((kind, end, left), held - spent) for (_, end, left), spent in found.items()}

    def choices(own, other, points, held):
        moves = ends(own, other[1], points, held)
        found = set(moves) if moves and rules.must_move else {*moves, (own, held)}
        return found | choices(own, other, points + 2, held - 1) if held else found

    def turns(own, other, held):
        """(chance, choices) for each outcome of the dice and the pile."""
        for roll in range(1, 7):
            yield 5 / 36, choices(own, other, roll, held)
            for effect, points in events:
                if effect == "miss":
                    possible = {(own, held)}
                elif effect == "gwb":
                    possible = {
                        (train, min(left, MOST_CARDS)) for train, left in choices(own, other, roll, held + 1)
                    }
                else:
                    possible = choices(own, other, roll + (points if effect == "gain" else -points), held)
                yield 1 / 36 / len(events), possible

    # A position is seen by the player who rolls. Number 0 is lost, because the other train is home.
    positions, number = [None, (*trains, *cards)], {(*trains, *cards): 1}
    owners, weights, firsts, targets = [], [], [], []
    for here, (own, other, held, others_held) in ((n, each) for n, each in enumerate(positions) if each):
        for weight, possible in turns(own, other, held):
            owners.append(here), weights.append(weight), firsts.append(len(targets))
            for train, left in possible:
                after = other, train, others_held, left
                if train[2] and after not in number:
                    number[after] = len(positions)
                    positions.append(after)
                targets.append(number[after] if train[2] else 0)
    chances, targets, weights = np.full(len(positions), 0.5), np.array(targets), np.array(weights)
    chances[0] = 0
    for _ in range(400):
        chances = np.bincount(owners, weights * np.maximum.reduceat(1 - chances[targets], firsts))
    return chances[1]

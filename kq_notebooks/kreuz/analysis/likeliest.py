"""The route that best play takes most often, found a station at a time so that detours cannot pile up."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from ..rules.movement import Move
from ..rules.pieces import Train

Stations = tuple[str, ...]
Spread = dict[tuple[Train, Stations], float]
"""The chance of each train after a move, with the stations of that move that the route has yet to list."""
_BEAM = 40


def likeliest_route(
    train: Train, best_move: Callable[[int, Train], Move | None], chances: Sequence[float]
) -> Stations:
    """Of the routes begun, only the likeliest few are taken further."""

    @cache
    def moves(train: Train) -> list[tuple[Move, float]]:
        best = [(move, chance) for n, chance in enumerate(chances, 1) if (move := best_move(n, train))]
        return [(move, chance / sum(chance for _, chance in best)) for move, chance in best]

    found: Stations = (train.at.station,) if train.at.station else ()
    begun: dict[Stations, Spread] = {found: {(train, ()): 1.0}}
    to_beat = 0.0
    while begun:
        further = {
            (*route, station): spread
            for route, before in begun.items()
            for station, spread in _by_next_station(before, moves).items()
        }
        # Rounded, so that the last bits of a sum do not choose between equal routes.
        shares = {route: float(f"{sum(spread.values()):.9e}") for route, spread in further.items()}
        begun = {}
        for route in sorted(further, key=shares.__getitem__, reverse=True):
            if shares[route] <= to_beat:
                break
            if not any(after.stops or unlisted for after, unlisted in further[route]):
                found, to_beat = route, shares[route]
            elif len(begun) < _BEAM:
                begun[route] = further[route]
    return found


def _by_next_station(before: Spread, moves: Callable[[Train], list[tuple[Move, float]]]) -> dict[str, Spread]:
    onward: dict[str, Spread] = defaultdict(lambda: defaultdict(float))
    waiting = defaultdict(float, before)
    while waiting:
        train, unlisted = min(waiting, key=lambda each: each[0].at.square)
        share = waiting.pop((train, unlisted))
        if unlisted:
            onward[unlisted[0]][train, unlisted[1:]] += share
            continue
        for move, chance in moves(train):
            waiting[move.after, tuple(p.ahead for p in move.path if not p.square)] += share * chance
    return onward

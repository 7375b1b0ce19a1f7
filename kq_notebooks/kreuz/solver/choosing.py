"""The bots ``random``, ``greedy`` and ``planner`` in compiled code, deciding exactly as in the engine."""

from typing import NamedTuple

import numpy as np

from ..rules.network import TOP_SPEED
from ..rules.pieces import GWB_POINTS
from .arrays import Floats, Ints
from .bots import HOME
from .compiled import inner, not_inlined
from .lots import Lots, bots_choice
from .planning import BLOCKING_REACH, GWB_AT_MOST
from .traffic import CARDS, MULTIPLIER, TARGET, TRAIN, MoveList, Numbers, Traffic, gap, list_moves

RANDOM, GREEDY, PLANNER = range(3)
PASS, TRADE = -1, -2
"""A bot's choice is one of these, or a row of the move list."""
TRAINS = 3
"""Every seat has this many. Those that its card lacks are home from the start."""
_KEEPING, _BLOCKING, _RISK = range(3)


class Guide(NamedTuple):
    """What the bots know about each state of the journeys. The last seven arrays are only for planners."""

    to_go: Numbers
    """The squares of the shortest way home."""
    stop: Numbers
    """The place of the next stop."""
    alone: Floats
    """The expected turns of the train by itself."""
    outside: Floats
    """The turns that it needs to come into a coarse plan."""
    surplus: Floats
    """What it adds to the turns of its lookalikes."""
    lookalikes: Ints
    """Shape (states, 3). One from each of a player's trains add up to a place in ``together``."""
    lookalike_count: Ints
    luck: Floats
    """The turns that the best roll would gain."""
    together: Floats
    """The expected turns of every position that a plan holds."""


class Drivers(NamedTuple):
    """The players of one game, by seat."""

    kind: Numbers
    style: Floats
    """A planner's settings; shape (seats, 3)."""
    cards: Numbers
    """The GWB cards in hand."""
    must_move: bool


@inner
def choose(
    guide: Guide,
    traffic: Traffic,
    drivers: Drivers,
    moves: MoveList,
    lots: Lots,
    seat: int,
    points: int,
    ply: int,
) -> int:
    """The choice of a player who has not missed the turn. ``moves`` then holds the legal moves."""
    kind, cards = drivers.kind[seat], drivers.cards[seat]
    is_behind = (
        kind == PLANNER and drivers.style[seat, _RISK] != 0 and _is_behind(guide, traffic.trains, seat)
    )
    # Each number of cards that could be traded is valued, and last of all none, whose moves stay in the list.
    after_trading, value, choice, count = np.inf, np.inf, PASS, 0
    for traded in range(0 if kind == RANDOM else cards, -1, -1):
        after_trading, held = min(after_trading, value), cards - traded
        count, saved = _list(guide, traffic, moves, seat, points + GWB_POINTS * traded, held, kind == GREEDY)
        value = -saved
        if kind == PLANNER:
            choice, value = _quickest(guide, traffic, drivers, moves, count, seat, held, is_behind)
    may_pass = not (drivers.must_move and count)
    if kind == RANDOM:
        index = bots_choice(lots, ply, count + (cards > 0) + may_pass)
        return index if index < count else TRADE if index == count and cards else PASS
    if kind == PLANNER:
        return TRADE if after_trading < value else choice
    if after_trading < (min(value, 0) if may_pass else value):
        return TRADE
    return PASS if may_pass and value >= 0 else _drawn_from_the_best(guide, traffic, moves, count, lots, ply)


@inner
def _saved(guide: Guide, trains: Numbers, moves: MoveList, row: int) -> int:
    return int(guide.to_go[trains[moves.rows[row, TRAIN]]] - guide.to_go[moves.rows[row, TARGET]])


@inner
def _rank(moves: MoveList, row: int) -> int:
    return int(moves.rows[row, TRAIN] * TOP_SPEED + moves.rows[row, MULTIPLIER])


@inner
def _list(
    guide: Guide, traffic: Traffic, moves: MoveList, seat: int, points: int, cards: int, only_furthest: bool
) -> tuple[int, int]:
    """List a player's moves. Returns their number, and the most squares that one of them saves, or 0.

    With ``only_furthest`` the high multipliers come first, and those that cannot save as much are left out.
    """
    count, most = 0, 0
    for n in range(TRAINS * TOP_SPEED):
        train, multiplier = (
            (n % TRAINS, TOP_SPEED - n // TRAINS) if only_furthest else (n // TOP_SPEED, n % TOP_SPEED + 1)
        )
        if only_furthest and points * multiplier < most:
            break
        before, count = (
            count,
            list_moves(traffic, moves, seat * TRAINS + train, points, multiplier, cards, count),
        )
        for row in range(before, count):
            saved = _saved(guide, traffic.trains, moves, row)
            most = max(most, saved) if row else saved
    return count, most


@inner
def _drawn_from_the_best(
    guide: Guide, traffic: Traffic, moves: MoveList, count: int, lots: Lots, ply: int
) -> int:
    """One of the moves that save most squares and, among those, spend the fewest cards."""
    best, ties = (-(2**30), 0), 0
    for row in range(count):
        worth = _saved(guide, traffic.trains, moves, row), -int(moves.rows[row, CARDS])
        if worth > best:
            best, ties = worth, 0
        if worth == best:
            # The engine lists the moves by train and then by multiplier.
            place, ties = ties, ties + 1
            while place and _rank(moves, moves.ties[place - 1]) > _rank(moves, row):
                moves.ties[place], place = moves.ties[place - 1], place - 1
            moves.ties[place] = row
    return int(moves.ties[bots_choice(lots, ply, ties)])


@not_inlined
def _quickest(
    guide: Guide,
    traffic: Traffic,
    drivers: Drivers,
    moves: MoveList,
    count: int,
    seat: int,
    held: int,
    is_behind: bool,
) -> tuple[int, float]:
    """A planner's best move or pass, and its value."""
    choice, best, trains = PASS, np.inf, traffic.trains
    if not (drivers.must_move and count):
        best = _value(guide, traffic, drivers.style[seat], seat, held, is_behind)
    for row in range(count):
        train = moves.rows[row, TRAIN]
        before, trains[train] = trains[train], moves.rows[row, TARGET]
        value = _value(guide, traffic, drivers.style[seat], seat, held - moves.rows[row, CARDS], is_behind)
        trains[train] = before
        if value < best:
            choice, best = row, value
    return choice, best


@inner
def _value(guide: Guide, traffic: Traffic, style: Floats, seat: int, cards: int, is_behind: bool) -> float:
    """As ``Planner.value``."""
    own, turns = traffic.trains[seat * TRAINS : (seat + 1) * TRAINS], _turns(guide, traffic.trains, seat)
    if not turns:
        return HOME
    for _ in range(cards):
        turns -= min(style[_KEEPING], GWB_AT_MOST * turns)
    if style[_BLOCKING]:
        turns -= style[_BLOCKING] * _blocked(guide, traffic, seat)
    if is_behind:
        turns -= style[_RISK] * max(guide.luck[own[0]], guide.luck[own[1]], guide.luck[own[2]])
    return float(np.rint(turns * 1e9))


@inner
def _turns(guide: Guide, trains: Numbers, seat: int) -> float:
    """As ``Plan.estimate``."""
    a, b, c = trains[seat * TRAINS], trains[seat * TRAINS + 1], trains[seat * TRAINS + 2]
    alone, near, counts = guide.alone, guide.lookalikes, guide.lookalike_count
    outside = guide.outside[a] + guide.outside[b] + guide.outside[c]
    if (alone[a] > 0) + (alone[b] > 0) + (alone[c] > 0) <= 1:
        return float(alone[a] + alone[b] + alone[c] + outside)
    total = 0.0
    for first in range(counts[a]):
        for second in range(counts[b]):
            for third in range(counts[c]):
                total += guide.together[near[a, first] + near[b, second] + near[c, third]]
    surplus = guide.surplus[a] + guide.surplus[b] + guide.surplus[c]
    return float(total / (counts[a] * counts[b] * counts[c]) + surplus + outside)


@not_inlined
def _is_behind(guide: Guide, trains: Numbers, seat: int) -> bool:
    is_behind, own = False, _turns(guide, trains, seat)
    for rival in range(len(trains) // TRAINS):
        is_behind |= 0 < _turns(guide, trains, rival) < own - 1e-9
    return is_behind


@not_inlined
def _blocked(guide: Guide, traffic: Traffic, seat: int) -> int:
    """As ``planning.blocked``."""
    trains, places, place_of, running, blocked = traffic.trains, traffic.places, traffic.graph.place, 0, 0
    for own in trains[seat * TRAINS : (seat + 1) * TRAINS]:
        running += guide.to_go[own] > 0
        for other in range(len(trains) if places.square[place_of[own]] else 0):
            there, stop = place_of[trains[other]], guide.stop[trains[other]]
            if other // TRAINS != seat and guide.to_go[trains[other]]:
                ahead = gap(places, there, place_of[own])
                blocked += ahead <= BLOCKING_REACH and ahead + gap(places, place_of[own], stop) == gap(
                    places, there, stop
                )
    return blocked if running > 1 else 0

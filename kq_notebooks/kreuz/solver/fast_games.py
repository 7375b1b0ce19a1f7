"""Whole games between built-in bots, played on the arrays.

Each is move for move the game that the engine plays with the same seed. So a game that does not fit into
the arrays can be left to the engine, and the engine can show any game again.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...core.caching import cached
from ...core.game import Bot, random_bot
from ...core.players import PLAYER_COLOURS
from ...core.progress import checkpoint
from ..rules.board import Board
from ..rules.house_rules import Rules
from ..rules.pieces import GWB_POINTS, Duty, Kind, labels_of
from ..rules.state import FACES, Phase, State
from .arrays import Floats, Ints
from .bots import Planner, greedy
from .choosing import GREEDY, PASS, PLANNER, RANDOM, TRADE, TRAINS, Drivers, Guide, choose
from .compiled import compiled, inner, not_inlined
from .lots import DICE, DUTY, EVENT, START, Lots, draw, new_lots, reseed
from .moves import Journey
from .planning import plan_of
from .regret import LOOKALIKES
from .simulation import GWB, MISS, effect_of
from .traffic import (
    CARDS,
    TARGET,
    TRAIN,
    JointGraph,
    MoveList,
    Numbers,
    Traffic,
    joint_graph,
    new_move_list,
    traffic_on,
)

MOST_STATES = 4_000_000
"""The limit on the states of all cards' journeys, which take about 100 bytes each. Germany has 330,000."""
_FACES = len(FACES)
_OUTCOMES = len(FACES) * len(PLAYER_COLOURS)
_TURNS_A_CALL = 100_000
"""Compiled code returns to Python this often, so that Ctrl+C and the progress bar get their turn."""


class Opening(NamedTuple):
    """What is the same at the start of every game."""

    deck: Numbers
    """The states of each duty card's trains; shape (cards, ``TRAINS``)."""
    fixed: Numbers
    """By seat: its duty card, or -1 if that is drawn."""
    is_dealt: bool
    """Whether the game begins from a position, with the cards dealt."""
    starter: int
    """A seat, or -1 if they roll for the start."""
    turn: int
    colours: Numbers
    """By seat: the face of the colour die that draws an event card."""
    cards: Numbers
    """By seat: the GWB cards in hand."""
    pile: Numbers
    """The event cards' effects: first the unseen ones, and then those put under them."""
    unseen: int
    finishers: int
    """How many players have to get home to end the game."""
    last_turn: int


class Games(NamedTuple):
    """The course and the outcome of some games, by game."""

    seeds: NDArray[np.uint64]
    seats: Numbers
    """The entrant in each seat; shape (games, seats)."""
    duties: Numbers
    """Each seat's duty card, as its place in the deck; shape (games, seats)."""
    starters: Numbers
    winners: Numbers
    """A seat, or -1."""
    turns: Ints
    """The last turn's number, or -1 if a list of moves was too long for the arrays."""
    decisions: Ints


class _Scratch(NamedTuple):
    """The arrays that change during a game."""

    traffic: Traffic
    drivers: Drivers
    moves: MoveList
    lots: Lots
    pile: Numbers
    """A ring, with room for the cards that are held."""
    rolls: Numbers
    """By seat: the roll for the start, or 0 once the player is out of that contest."""


def can_play(start: State, bots: Sequence[Bot]) -> bool:
    """Whether these bots have a compiled form, and the game starts between turns on a board that fits."""
    legs = sum(len(train.stops) for duty in deck_of(start) for train in duty.trains)
    return (
        all(bot in (random_bot, greedy) or isinstance(bot, Planner) for bot in bots)
        and start.phase in (Phase.DEAL, Phase.ROLL)
        and not start.finished
        and legs * len(start.board.network.places) <= MOST_STATES
    )


def play(
    start: State,
    bots: Sequence[Bot],
    seeds: Sequence[int],
    seats: Ints,
    max_turns: int,
    trace: Numbers | None = None,
) -> Games:
    """Play a game for each seed, with the ``bots`` seated as its row of ``seats`` says.

    ``trace`` is for one game. It gets a row for each decision: ``PASS``, ``TRADE``, or the move list's row.
    """
    has_planner = any(isinstance(bot, Planner) for bot in bots)
    journeys, graph, first_states, guide = _arrays(start.board, start.rules, deck_of(start), has_planner)
    opening, count = _opening(start, journeys, first_states, max_turns), len(bots)
    kinds = np.array(
        [RANDOM if bot is random_bot else GREEDY if bot is greedy else PLANNER for bot in bots], np.int32
    )
    styles = np.array([bot.style if isinstance(bot, Planner) else (0, 0, 0) for bot in bots], float)
    scratch = _Scratch(
        traffic_on(journeys[0], graph, [0] * TRAINS * count),
        Drivers(kinds.copy(), styles.copy(), opening.cards.copy(), start.rules.must_move),
        new_move_list(),
        new_lots(),
        np.zeros(len(opening.pile) + opening.cards.sum() + 1, np.int32),
        np.zeros(count, np.int32),
    )
    by_seat, by_game = np.zeros(seats.shape, np.int32), np.zeros(len(seeds), np.int32)
    totals = by_game.astype(np.int64), by_game.astype(np.int64)
    games = Games(
        np.array(seeds, np.uint64), seats.astype(np.int32), by_seat, by_game, by_game.copy(), *totals
    )
    rows, done = np.zeros((0, 4), np.int32) if trace is None else trace, 0
    # Games with the same cards are played together, while their graphs are in the processor's cache.
    _deal_all(opening, scratch, games)
    order = np.lexsort(np.sort(games.duties, axis=1).T)
    while done < len(seeds):
        checkpoint()
        done += _play_some(guide, opening, kinds, styles, scratch, games, order[done:], rows)
    return games


def deck_of(start: State) -> tuple[Duty, ...]:
    """The duty cards that can come into play."""
    if start.players:
        return tuple(player.duty for player in start.players)
    deck, fixed = start.board.printed_duties, start.setup.duties
    return tuple(deck[n] for n, label in enumerate(labels_of(deck)) if None in fixed or label in fixed)


def _opening(start: State, journeys: Sequence[Journey], first_states: Numbers, max_turns: int) -> Opening:
    setup, deck, seats = start.setup, deck_of(start), range(len(start.setup.colours))
    states = np.reshape(first_states, (-1, TRAINS)).copy()
    for card, trains in enumerate(
        [player.trains for player in start.players] or [duty.trains for duty in deck]
    ):
        for n, train in enumerate(trains):
            states[card, n] += journeys[card * TRAINS + n].number(train)
    labels = [duty.card for duty in deck]
    fixed = seats if start.players else [-1 if card is None else labels.index(card) for card in setup.duties]
    starter = start.seat if start.players else setup.tail_lamp
    return Opening(
        deck=states,
        fixed=np.array(fixed, np.int32),
        is_dealt=bool(start.players),
        starter=-1 if starter is None else starter,
        turn=max(start.turn, 1),
        colours=np.array([PLAYER_COLOURS.index(colour) for colour in setup.colours], np.int32),
        cards=np.array([player.gwb for player in start.players] or [0 for _ in seats], np.int32),
        pile=np.array([effect_of(start.board.events[card - 1]) for card in sum(start.pile, ())], np.int32),
        unseen=len(start.pile.unseen),
        finishers=len(seats) - 1 if setup.play_on else 1,
        last_turn=max(start.turn, 1) + max_turns,
    )


@cached(megabytes=300, size=lambda arrays: sum(column.nbytes for column in (*arrays[1], *arrays[3])))
def _arrays(
    board: Board, rules: Rules, deck: tuple[Duty, ...], has_planner: bool
) -> tuple[list[Journey], JointGraph, Numbers, Guide]:
    """The journeys, ``TRAINS`` for each card, their graph, their first states, and what the bots know."""
    nowhere = [Journey(board.network, Kind.FREIGHT, (), rules)] * TRAINS
    journeys, columns, together = list[Journey](), [], [np.zeros(0)]
    for duty in deck:
        checkpoint()
        own = [Journey(board.network, train.kind, train.stops, rules) for train in duty.trains]
        journeys += (own + nowhere)[:TRAINS]
        planned = (
            _planned(board, duty, journeys[-TRAINS:], together) if has_planner else [_UNPLANNED] * TRAINS
        )
        columns += [
            (*each.distances(), *more) for each, more in zip(journeys[-TRAINS:], planned, strict=True)
        ]
    guide = Guide(*map(np.concatenate, (*zip(*columns, strict=True), together)))
    return journeys, *joint_graph(journeys), guide


_Planned = tuple[Floats, Floats, Floats, Ints, Ints, Floats]
_AT_HOME: _Planned = (
    np.zeros(1),
    np.zeros(1),
    np.zeros(1),
    np.zeros((1, LOOKALIKES), np.int64),
    np.ones(1, np.int64),
    np.zeros(1),
)
_UNPLANNED = tuple(column[:0] for column in _AT_HOME)


def _planned(board: Board, duty: Duty, journeys: Sequence[Journey], together: list[Floats]) -> list[_Planned]:
    """The planners' columns of ``Guide`` for one card's journeys. Its positions are added to ``together``."""
    dispatch = plan_of(board, duty.trains, journeys[0].rules).dispatch
    found, first_cell = list[_Planned](), sum(map(len, together))
    for axis, stride, journey in zip(dispatch.axes, dispatch.strides, journeys, strict=False):
        solution, states, outside = axis.solution, np.arange(journey.home + 1), np.zeros(journey.home + 1)
        if solution.journey.coarse:  # it has fewer states, and the nearest stands in for any other
            trains = list(map(journey.train, range(journey.home)))
            states = np.array([*map(solution.journey.number, trains), solution.journey.home])
            outside[:-1] = list(map(solution.turns_outside, trains))
        counts = np.where(axis.index >= 0, 1, min(LOOKALIKES, len(axis.states) - 1))[states]
        near, alone = axis.all_lookalikes()[states], solution.turns[states]
        theirs = np.sum(axis.turns[near], axis=1, where=np.arange(LOOKALIKES) < counts[:, None]) / counts
        cells = near * stride + (0 if found else first_cell)
        found.append(
            (alone, outside, dispatch.slope * (alone - theirs), cells, counts, solution.luck[states])
        )
    together.append(dispatch.turns)
    return (found + [_AT_HOME] * TRAINS)[:TRAINS]


@compiled
def _deal_all(opening: Opening, scratch: _Scratch, games: Games) -> None:
    for game in range(len(games.seeds)):
        reseed(scratch.lots, games.seeds[game])
        _deal(opening, scratch, games.duties[game])


@compiled
def _play_some(
    guide: Guide,
    opening: Opening,
    kinds: Numbers,
    styles: Floats,
    scratch: _Scratch,
    games: Games,
    order: Ints,
    trace: Numbers,
) -> int:
    """Play the games in this order, for a fraction of a second. Returns how many are done."""
    decisions = done = 0
    while done < len(order) and decisions < _TURNS_A_CALL:
        game = order[done]
        reseed(scratch.lots, games.seeds[game])
        for seat, entrant in enumerate(games.seats[game]):
            scratch.drivers.kind[seat], scratch.drivers.cards[seat] = kinds[entrant], opening.cards[seat]
            for setting in range(styles.shape[1]):
                scratch.drivers.style[seat, setting] = styles[entrant, setting]
        _deal(opening, scratch, games.duties[game])
        games.starters[game] = opening.starter if opening.starter >= 0 else _roll_for_the_start(scratch)
        _race(guide, opening, scratch, games, game, trace)
        decisions, done = decisions + games.decisions[game], done + 1
    return done


@not_inlined
def _deal(opening: Opening, scratch: _Scratch, duties: Numbers) -> None:
    for seat in range(len(duties)):
        duties[seat] = opening.fixed[seat]
    for seat in range(len(duties)):
        if duties[seat] < 0:
            free = 0
            for card in range(len(opening.deck)):
                free += not _is_among(card, duties)
            card, to_skip = -1, draw(scratch.lots, DUTY, free)
            while to_skip >= 0:
                card += 1
                to_skip -= not _is_among(card, duties)
            duties[seat] = card
        elif not opening.is_dealt:
            draw(scratch.lots, DUTY, 1)  # the engine deals a fixed card too
        for train in range(TRAINS):
            scratch.traffic.trains[seat * TRAINS + train] = opening.deck[duties[seat], train]


@inner
def _is_among(card: int, duties: Numbers) -> bool:
    found = False
    for each in duties:
        found |= each == card
    return found


@not_inlined
def _roll_for_the_start(scratch: _Scratch) -> int:
    """The highest roll starts, and those who are tied for it roll again."""
    rolls, highest, tied, starter = scratch.rolls, 0, 2, 0
    rolls[:] = 0
    while tied > 1:
        before, highest, tied = highest, 0, 0
        for seat in range(len(rolls)):
            rolls[seat] = 1 + draw(scratch.lots, START, _FACES) if rolls[seat] == before else -1
            if rolls[seat] > highest:
                highest, tied, starter = rolls[seat], 0, seat
            tied += rolls[seat] == highest
    return starter


@inner
def _race(guide: Guide, opening: Opening, scratch: _Scratch, games: Games, game: int, trace: Numbers) -> None:
    traffic, drivers, moves, lots, pile, _ = scratch
    for card in range(len(opening.pile)):
        pile[card] = opening.pile[card]
    top, bottom, ring = 0, len(opening.pile), len(pile)
    seat, turn, finished, decisions = int(games.starters[game]), opening.turn, 0, 0
    games.winners[game], moves.is_full[0] = -1, False
    while turn < opening.last_turn:
        colour, face = divmod(draw(lots, DICE, _OUTCOMES), _FACES)
        card = 0
        if colour == opening.colours[seat] and top < bottom:
            # Any unseen card can come. The others keep their order, as they do in the engine.
            drawn = top + draw(lots, EVENT, max(opening.unseen - top, 1))
            card = pile[drawn % ring]
            for place in range(drawn, top, -1):
                pile[place] = pile[place - 1]
            top += 1
            if card == GWB:
                drivers.cards[seat] += 1
            else:
                pile[bottom % ring], bottom = card, bottom + 1

        points, choice = face + 1 + (0 if card == GWB else card), TRADE
        while choice == TRADE:
            ply = lots.counts[DUTY] + lots.counts[START] + lots.counts[DICE] + lots.counts[EVENT] + decisions
            choice = PASS if card == MISS else choose(guide, traffic, drivers, moves, lots, seat, points, ply)
            for column in range(trace.shape[1] if decisions < len(trace) else 0):
                trace[decisions, column] = choice if choice < 0 else moves.rows[choice, column]
            spent, points, decisions = int(choice == TRADE), points + GWB_POINTS, decisions + 1
            if choice >= 0:
                traffic.trains[moves.rows[choice, TRAIN]] = moves.rows[choice, TARGET]
                spent = moves.rows[choice, CARDS] if _is_racing(guide, traffic, seat) else drivers.cards[seat]
            for _ in range(spent):
                pile[bottom % ring], bottom = GWB, bottom + 1
            drivers.cards[seat] -= spent

        if not _is_racing(guide, traffic, seat):
            games.winners[game], finished = games.winners[game] if finished else seat, finished + 1
        if finished == opening.finishers or moves.is_full[0]:
            break
        seat, turn = (seat + 1) % len(drivers.kind), turn + 1
        while not _is_racing(guide, traffic, seat):
            seat = (seat + 1) % len(drivers.kind)
    games.turns[game], games.decisions[game] = -1 if moves.is_full[0] else turn, decisions


@inner
def _is_racing(guide: Guide, traffic: Traffic, seat: int) -> bool:
    to_go, first = guide.to_go, seat * TRAINS
    return bool(
        to_go[traffic.trains[first]] + to_go[traffic.trains[first + 1]] + to_go[traffic.trains[first + 2]]
    )

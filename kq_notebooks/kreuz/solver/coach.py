"""The chances of winning in a real game, with its traffic, and what each action does to them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...core.coach import Analysis, Choice, Depth
from ...core.text import Text
from ..rules.actions import Action, Draw, Plain
from ..rules.pieces import Train
from ..rules.state import Phase, State
from .planning import turns_to_go
from .race import Endgame, can_be_solved, racers
from .search import EFFORTS, Evaluation, Search, outlook

_WORTH_MENTIONING = 0.5
_BEFORE_THE_START = 0.06
"""The error of equal chances, since cards are not quite equal and somebody starts."""


class HoldUp(NamedTuple):
    """A train that stands in a player's way."""

    seat: int
    train: Train
    victim: int
    turns: float
    """That the victim loses to it, on average."""
    on_purpose: bool


def analyse(state: State, depth: Depth) -> Analysis:
    """Where the game goes on for places, a choice's chance is that of being the next one home."""
    seats = range(len(state.setup.colours))
    if state.phase is Phase.MOVE:
        found = _at_decision(state, depth)
    elif state.winners:
        found = Analysis(state, (), 0, True)
    elif state.phase is Phase.ROLL:
        found = _before_roll(state, depth)
    elif state.phase is Phase.EVENT:
        found = _before_card(state, depth)
    else:
        found = Analysis(state, (1 / len(seats),) * len(seats), _BEFORE_THE_START, False)
    if state.winners:
        return found.but(chances=tuple(float(seat in state.winners) for seat in seats), error=0, exact=True)
    return found


def _solved(positions: Sequence[State], evaluations: Sequence[Evaluation], depth: Depth) -> list[Evaluation]:
    """Exact chances in place of the simulated ones, if this is a race that can be solved in time."""
    if not racers(positions[0]) or not can_be_solved(positions[0]):
        return list(evaluations)
    endgame, size = Endgame(positions), EFFORTS[depth].race_size
    best = max(evaluations, key=lambda evaluation: -evaluation.chances[positions[0].seat])
    regret = endgame.widest_within(size)
    if regret is None or regret < min(0.5 + 2 * best.delays.sum(), 2):  # the ways round must be in it
        return list(evaluations)
    endgame.solve(regret, size)
    return [
        evaluation._replace(chances=endgame.chances(position), error=0)
        for position, evaluation in zip(positions, evaluations, strict=True)
    ]


def _before_roll(state: State, depth: Depth) -> Analysis:
    (evaluation,) = _solved([state], [outlook(state, EFFORTS[depth])], depth)
    return Analysis(state, tuple(evaluation.chances.tolist()), evaluation.error, not evaluation.error)


def _before_card(state: State, depth: Depth) -> Analysis:
    """Cards that do the same are looked at once."""
    alike: dict[object, list[int]] = {}
    for card in state.pile.top:
        alike.setdefault(state.board.events[card - 1][:2], []).append(card)
    each = [
        _at_decision(state.apply_unchecked(Draw(cards[0])), min(depth, Depth.QUICK))
        for cards in alike.values()
    ]
    weights = [len(cards) for cards in alike.values()]
    chances = np.average([found.chances for found in each], axis=0, weights=weights)
    error = float(np.average([found.error for found in each], weights=weights))
    return Analysis(state, tuple(chances.tolist()), error, not error)


def _endings(state: State, first: Action | None = None) -> Iterator[tuple[Action, State]]:
    """Each way to end the turn: the action with which it begins, and the position that it leads to."""
    for action in state.legal_actions():
        if action is Plain.TRADE:
            yield from _endings(state.apply_unchecked(action), action)
        elif not (first and action is Plain.PASS and not state.rules.must_move):  # a card thrown away
            yield first or action, state.apply_unchecked(action)


def _at_decision(state: State, depth: Depth) -> Analysis:
    """A trade is worth the best action that it leads to."""
    seat, endings = state.seat, list(_endings(state))
    if Plain.TRADE in state.legal_actions() and all(action is not Plain.TRADE for action, _ in endings):
        endings.append((Plain.TRADE, state.apply_unchecked(Plain.TRADE).apply_unchecked(Plain.PASS)))
    positions = list(dict.fromkeys(position for _, position in endings if seat not in position.finished))
    evaluations = dict(zip(positions, _evaluations(state, positions, depth), strict=True))
    home = Evaluation(np.eye(len(state.players))[seat], 0, np.zeros((len(state.players), 0)), ())
    rated = [
        (_choice(action, after, evaluations.get(after, home), seat), evaluations.get(after, home))
        for action, after in endings
    ]
    rated.sort(key=lambda pair: _rank(pair[0]))
    choices: dict[Action, Choice] = {}
    for choice, _ in rated:
        choices.setdefault(choice.action, choice)
    best, evaluation = rated[0]
    is_standoff = best.exact and best.action is Plain.PASS and abs(best.chance - 0.5) < 1e-4
    remark = Text("kreuz.coach.standoff") if is_standoff else None
    return Analysis(
        state, tuple(evaluation.chances.tolist()), best.error, best.exact, tuple(choices.values()), remark
    )


def _evaluations(state: State, positions: list[State], depth: Depth) -> list[Evaluation]:
    if not positions:
        return []
    evaluations = Search(state, positions, EFFORTS[depth]).evaluations()
    races: dict[object, list[int]] = {}
    for number, position in enumerate(positions):  # a move can bring a train home, and so begin a race
        races.setdefault(tuple(racers(position) or ()), []).append(number)
    for numbers in races.values():
        solved = _solved([positions[n] for n in numbers], [evaluations[n] for n in numbers], depth)
        for number, evaluation in zip(numbers, solved, strict=True):
            evaluations[number] = evaluation
    return evaluations


def _rank(choice: Choice) -> tuple[float, float, bool]:
    """Of equal chances, the fewest turns; and then a pass."""
    return -round(choice.chance, 5), round(choice.outlook or 0, 9), choice.action is not Plain.PASS


def _choice(action: Action, after: State, evaluation: Evaluation, seat: int) -> Choice:
    turns = turns_to_go(after, seat) + float(evaluation.delays[seat].sum())
    reasons = tuple(sorted(_hold_ups(after, evaluation, seat), key=lambda each: -each.turns))
    return Choice(
        action, float(evaluation.chances[seat]), evaluation.error, not evaluation.error, turns, reasons
    )


def _hold_ups(state: State, evaluation: Evaluation, seat: int) -> Iterator[HoldUp]:
    """Those that concern this player, by trains that are on the open line already."""
    trains = [
        (owner, n, train)
        for owner, player in enumerate(state.players)
        for n, train in enumerate(player.trains)
    ]
    waiting = {blockade[:2] for blockade in evaluation.blockades}
    for victim, column in np.argwhere(evaluation.delays >= _WORTH_MENTIONING).tolist():
        owner, number, train = trains[column]
        if seat in (owner, victim) and train.at.square:
            yield HoldUp(
                owner, train, victim, float(evaluation.delays[victim, column]), (owner, number) in waiting
            )

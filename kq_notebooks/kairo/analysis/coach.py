"""Chances of winning and advice, for hints, the review and the strong bot."""

from collections.abc import Sequence
from itertools import chain, permutations, product

import numpy as np

from ...core.coach import Advice, Analysis, Choice, Depth, Review, mistakes
from ...core.game import Step
from ..rules.actions import Action, Build
from ..rules.cards import CARDS_TO_WIN
from ..rules.state import Phase, State
from .valuation.bidding import bidding
from .valuation.network import fitted
from .valuation.positions import Array, Positions, as_array
from .valuation.search import build_or_pass, outlook, picks


def analyse(state: State, depth: Depth) -> Analysis:
    error = 0 if state.is_over else 0.03
    shares = bid_mixture(state) if state.phase is Phase.BID else ()
    choices = tuple(
        Choice(action, chance, error, False, reasons=(shares[action.pounds],) if shares else ())
        for action, chance, _ in advise(state)
    )
    return Analysis(state, tuple(win_chances(state)), error, not error, choices)


def win_chances(state: State) -> list[float]:
    """Each seat's estimated chance of winning. An offer counts once the bids are shown."""
    chances = _chances(state, cards=0)
    return [float(chance) for chance in chances / chances.sum()]


def advise(state: State) -> list[Advice]:
    """Every legal action of the seat that is to decide, best first, with its estimated chance of winning.

    Rivals are taken to bid by their mixtures.
    """
    seat = state.to_move
    if seat is None:
        return []
    actions = state.legal_actions()
    if state.phase is Phase.BID:
        chances = bidding(state, ()).chances[seat, : len(actions)]
    elif state.phase is Phase.PICK:
        results = map(state.apply_unchecked, actions)
        chances = np.array([_chances(result, _cards_ahead(state))[seat] for result in results])
    else:
        actions.sort(key=lambda action: -action.bonus_tracks if isinstance(action, Build) else 1)
        chances = _building(state, actions)
    return sorted(map(Advice, actions, chances.clip(0, 1).tolist()), key=lambda advice: -advice.value)


def review(steps: Sequence[Step], seat: int) -> Review:
    """A finished game, split into skill and luck, in the seat's chance of winning."""
    start, end = win_chances(steps[0].before), win_chances(steps[-1].after)
    return Review(start[seat], end[seat], mistakes(steps, seat, advise))


def bid_mixture(state: State) -> Sequence[float]:
    """The chances with which ``state.seat`` should bid £0, £1, … up to its cash."""
    return tuple(bidding(state, ()).mixtures[state.seat, : state.players[state.seat].cash + 1].tolist())


def _cards_ahead(state: State) -> int:
    """After the last auction a single card can decide the game, so the search goes deeper."""
    return 2 if len(state.auctions) == CARDS_TO_WIN else 1


def _building(state: State, actions: list[Action]) -> Array:
    """The seat's chance after each build, the most bonus tracks first, and after the pass."""
    results = [state.apply_unchecked(action) for action in actions]
    ahead = Positions.joined(*map(Positions.of, results))
    chances = outlook(fitted(len(state.players)), ahead, _cards_ahead(state))[:, state.seat]
    for n, result in enumerate(results):
        if result.phase in (Phase.OVER, Phase.BUILD):
            chances[n] = _chances(result, cards=0)[state.seat]
    # A bonus track only ever buys what £10 buys, so keeping it back is never the better build.
    builds = sum(isinstance(action, Build) for action in actions)
    chances[:builds] = np.minimum.accumulate(chances[:builds])
    return chances


def _chances(state: State, cards: int) -> Array:
    """Looking so many turned-up cards ahead."""
    if state.is_over:
        return np.isin(range(len(state.players)), state.winners) / len(state.winners)
    network, now = fitted(len(state.players)), Positions.of(state)
    if state.phase in (Phase.TIE, Phase.PICK):
        orders = _possible_orders(state)
        picked = picks(network, now.repeated(len(orders)), as_array(state.offer), orders, cards)
        return np.asarray(picked.chances.mean(0))
    if state.phase is not Phase.BUILD:
        return np.asarray(outlook(network, now, cards)[0])
    if state.nothing_came:
        return _chances(state.apply_unchecked(state.legal_actions()[-1]), cards)
    _, chances = build_or_pass(network, now, cards)
    return np.asarray(chances[0])


def _possible_orders(state: State) -> Array:
    """The orders of picking that the ties can still lead to, a row for each."""
    by_rank = product(*(permutations(rank.seats) for rank in state.order))
    return np.array([list(chain(*ranks)) for ranks in by_rank])

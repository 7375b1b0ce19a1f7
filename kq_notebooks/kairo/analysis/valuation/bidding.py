"""The auction inside the game, where the prizes are chances of winning and pounds are not all alike."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...rules.cards import TRACK_PRICE
from ...rules.state import State
from ..auction.model import Auction
from .network import Network, fitted
from .positions import Array, Positions, read_only
from .search import after_picks, orders, outlook

_ROUNDS = 150
_FEW_ROUNDS = 20
_GUESSES = 2
_NEGLIGIBLE = 0.002
_CLEARLY_WORSE = 0.015
_TRACE = 1e-15
"""So that a seat with no regrets keeps its mixture."""

Habits = tuple[tuple[int, int], ...]
"""Each pairs a seat with the bid that it is taken to make."""
Payoffs = Callable[[int, Array], Array]
"""A seat's chance of winning after each bid, given everybody's mixtures."""


class Bidding(NamedTuple):
    """Both by seat and bid."""

    mixtures: Array
    chances: Array


@lru_cache(maxsize=64)
def bidding(state: State, habits: Habits, cards: int) -> Bidding:
    """The equilibrium, near enough, looking so many turned-up cards beyond the picks."""
    network, now = fitted(len(state.players)), Positions.of(state)
    dealt = after_picks(network, now, state.offer, orders(now.seats), cards)
    cash = now.cash[0]
    bids = np.arange(cash.max() + 1)
    allowed = bids <= cash[:, None]  # by seat and bid
    for seat, bid in habits:
        allowed[seat] = bids == bid
    contested = len(habits) < now.seats - 1
    if now.seats == 2:
        payoffs = _two_players(network, dealt, cards)
    else:
        usual_bids = _usual_bids(network, dealt, allowed) if contested else allowed.argmax(1).astype(float)
        payoffs = _more_players(network, dealt, usual_bids, cards)
    mixtures = balanced(payoffs, allowed, _ROUNDS) if contested else _best_reply(payoffs, allowed)
    mixtures = _without_leftovers(payoffs, mixtures)
    chances = np.array([payoffs(seat, mixtures) for seat in range(now.seats)])
    # Each seat's chance is estimated apart from the others, so together they need not come to 1.
    chances /= np.vdot(mixtures, chances)
    return Bidding(read_only(mixtures), read_only(chances))


def _without_leftovers(payoffs: Payoffs, mixtures: Array) -> Array:
    """The first rounds of solving leave small shares on bad bids, which nobody should be told to make."""
    chances = np.array([payoffs(seat, mixtures) for seat in range(len(mixtures))])
    good = chances > np.vecdot(mixtures, chances)[:, None] - _CLEARLY_WORSE
    kept = mixtures * good * (mixtures >= _NEGLIGIBLE * mixtures.max(1, keepdims=True))
    return np.asarray(kept / kept.sum(1, keepdims=True))


def _usual_bids(network: Network, dealt: Positions, allowed: Array) -> Array:
    """Each seat's mean bid, roughly: from the lowest, solve in a few rounds and average the results."""
    usual_bids: Array = allowed.argmax(1).astype(float)
    for guesses in range(1, _GUESSES + 1):
        rough = balanced(_more_players(network, dealt, usual_bids, 0), allowed, _FEW_ROUNDS)
        usual_bids += (rough @ np.arange(allowed.shape[1]) - usual_bids) / guesses
    return usual_bids


def balanced(payoffs: Payoffs, allowed: Array, rounds: int) -> Array:
    """Predictive regret matching+: in turn, each seat bids in proportion to its regrets, the latest twice.

    The first axis is the seat and the last the bid. Any between them stand for separate auctions.
    """
    mixtures = allowed / allowed.cumsum(-1).clip(1) ** 2  # a start that favours low bids
    mixtures /= mixtures.sum(-1, keepdims=True)
    regrets, total = np.zeros(allowed.shape), np.zeros(allowed.shape)
    choosing = [seat for seat, bids in enumerate(allowed) if bids.sum() > 1]
    for number in range(1, rounds + 1):
        for seat in choosing:
            chances, mixture, regret = payoffs(seat, mixtures), mixtures[seat], regrets[seat]
            latest = (chances - np.vecdot(chances, mixture)[..., None]) * allowed[seat]
            regret[:] = np.maximum(0, regret + latest)
            weights = np.maximum(0, regret + latest) + _TRACE * mixture
            mixture[:] = weights / weights.sum(-1, keepdims=True)
        total += number**2 * mixtures
    return np.asarray(total / total.sum(-1, keepdims=True))


def _best_reply(payoffs: Payoffs, allowed: Array) -> Array:
    """Where only one seat has a choice."""
    chances = [payoffs(seat, allowed.astype(float)) for seat in range(len(allowed))]
    return np.asarray(np.eye(allowed.shape[1])[np.where(allowed, chances, -np.inf).argmax(1)])


def _two_players(network: Network, dealt: Positions, cards: int) -> Payoffs:
    """By the whole matrix of bid against bid. ``dealt`` has a position for each order of picking."""
    cash = dealt.cash[0]
    (own, own_spread), (other, other_spread) = (_knots(purse, cash.max()) for purse in cash)
    pairs = np.stack(np.meshgrid(own, other, indexing="ij"), 2).reshape(-1, 2)
    paid = dealt.repeated(len(pairs)).paying(np.tile(pairs, (2, 1)))
    at_knots = outlook(network, paid, cards)[:, 0].reshape(2, len(own), len(other))

    # From here on all is for seat 0, by its own bid and the other's.
    if_first, if_second = own_spread @ at_knots @ other_spread.T
    ties_won = (1 + np.sign(cash[1] - cash[0])) / 2
    picks_first = np.tri(len(if_first), k=-1) + np.eye(len(if_first)) * ties_won
    chances = if_second + picks_first * (if_first - if_second)
    return lambda seat, mixtures: chances @ mixtures[1] if seat == 0 else 1 - mixtures[0] @ chances


def _more_players(network: Network, dealt: Positions, usual_bids: Array, cards: int) -> Payoffs:
    """A seat's chance goes by its bid and its place, with the rivals paying their usual bids."""
    cash, seats = dealt.cash[0], dealt.seats
    ties_won = Auction([[0] * seats] * seats, cash.tolist()).ties_won
    prizes = []  # by seat, place and bid
    for seat, places in enumerate(orders(seats).argsort(1).T):
        knots, spread = _knots(cash[seat], cash.max())
        bids = np.where(np.arange(seats) == seat, knots[:, None], usual_bids)
        paid = dealt.repeated(len(bids)).paying(np.tile(bids, (dealt.size, 1)))
        chances = outlook(network, paid, cards)
        by_order = chances[:, seat].reshape(dealt.size, -1) @ spread.T
        prizes.append(np.array([by_order[places == place].mean(0) for place in range(seats)]))

    def payoffs(seat: int, mixtures: Array) -> Array:
        beaten = mixtures.cumsum(1) + (ties_won[:, seat] - 1) * mixtures  # by lot, rival and bid
        prize = prizes[seat][:, None]
        # Each rival takes one place off the list: beat them and you move up, or else you stay.
        for rival in range(seats):
            if rival != seat:
                prize = prize[1:] + beaten[:, rival] * (prize[:-1] - prize[1:])
        return np.asarray(prize[0].sum(0) / len(beaten))

    return payoffs


def _knots(cash: int, most: int) -> tuple[Array, Array]:
    """The bids worth valuing, and the matrix that spreads their values over £0 to ``most``.

    Chances jump where the cash that is left buys one track fewer, and run smoothly in between.
    """
    bids = np.arange(cash + 1)
    knots = bids[(bids == 0) | np.isin((cash - bids) % TRACK_PRICE, (0, TRACK_PRICE - 1))]
    return knots, np.array([np.interp(np.arange(most + 1), knots, unit) for unit in np.eye(len(knots))]).T

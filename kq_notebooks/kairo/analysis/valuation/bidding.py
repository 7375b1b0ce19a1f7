"""Solves the auctions inside a game, where the prizes are chances of winning.

``bidding`` solves one for the coach. ``quick_bids`` is rougher, and serves thousands of simulated games.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from ...rules.cards import CARDS_TO_WIN, TRACK_PRICE
from ...rules.state import State
from ..auction_solver import Auction
from .network import Network, fitted
from .positions import NEEDED, Array, Positions, read_only
from .search import Picks, after_picks, orders, outlook, picks

_ROUNDS = 150
_FEW_ROUNDS = 20
_GUESSES = 2
_NEGLIGIBLE = 0.002
_CLEARLY_WORSE = 0.015
_TRACE = 1e-15
"""A tiny weight on the old mixture, so that a seat with no regrets keeps it."""

Habits = tuple[tuple[int, int], ...]
"""Each pairs a seat with the bid that it is taken to make."""
Payoffs = Callable[[int, Array], Array]
"""A seat's chance of winning after each bid, given everybody's mixtures."""
_TRACKS_FORGONE = {2: (0, 1, 2, 3, 4, 5, 6, 7, 9), 3: (0, 1, 2, 3, 4, 6), 4: (0, 1, 3, 5)}
"""By the number of seats: the bids that are tried in the last auction."""
_QUICK_ROUNDS = 30
_AT_ONCE = 100
_TINY = 1e-3


class Bidding(NamedTuple):
    """How often each bid is made, and the chance of winning after it, both by seat and bid."""

    mixtures: Array
    chances: Array


@lru_cache(maxsize=64)
def bidding(state: State, habits: Habits, cards: int) -> Bidding:
    """Approximate the auction's equilibrium, looking so many turned-up cards beyond the picks."""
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
    """The mixtures for an auction in which only one seat has a choice."""
    chances = [payoffs(seat, allowed.astype(float)) for seat in range(len(allowed))]
    return np.asarray(np.eye(allowed.shape[1])[np.where(allowed, chances, -np.inf).argmax(1)])


def _two_players(network: Network, dealt: Positions, cards: int) -> Payoffs:
    """Payoffs from the whole matrix of bid against bid. ``dealt`` has a position for each order of picks."""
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


def quick_bids(network: Network, now: Positions, offers: Array, luck: Array) -> Array:
    """Bids by game and seat, from a random number for each. All games have had equally many auctions.

    To save time, the offer is taken to go round the table from the highest bidder.
    """
    seats = np.arange(now.seats)
    by_first = [picks(network, now, offers, np.tile(np.roll(seats, -n), (now.size, 1))) for n in seats]
    auctions_so_far = now.built[0, 0] + np.count_nonzero(now.rows[0, 0, :, NEEDED])
    if auctions_so_far + 1 < CARDS_TO_WIN:
        return _closed_form(_prizes(network, now, by_first), now.cash, luck)
    cards = np.stack([each.cards for each in by_first], 1)  # by game, first seat and seat
    parts = np.split(np.arange(now.size), range(_AT_ONCE, now.size, _AT_ONCE))
    return np.concatenate([_last_auction(network, now.at(part), cards[part], luck[part]) for part in parts])


def _prizes(network: Network, now: Positions, by_first: list[Picks]) -> Array:
    """Prizes in pounds, by game, seat and place. Log-odds keep the rate steady in a nearly decided game."""
    seats, prizes = np.arange(now.seats), np.empty((now.size, now.seats, now.seats))
    for seat in seats:
        places = _log_odds(np.stack([by_first[seat - place].chances[:, seat] for place in seats], 1))
        first = now.dealt(by_first[seat].cards, np.full(now.size, seat))
        richer = _log_odds(network.chances(first.paying(-TRACK_PRICE * (seats == seat)))[:, seat])
        pound = np.maximum((richer - places[:, 0]) / TRACK_PRICE, _TINY)
        prizes[:, seat] = (places - places[:, -1:]) / pound[:, None]
    return prizes


def _log_odds(chances: Array) -> Array:
    return np.asarray(np.log((chances + _TINY) / (1 - chances + _TINY)))


def _closed_form(prizes: Array, cash: Array, luck: Array) -> Array:
    """Bid the prize that you expect if you beat each rival with this luck, but no more than is needed."""
    rivals = cash.shape[1] - 1
    beaten = np.arange(rivals, -1, -1)  # by place
    ways = np.array([comb(rivals, n) for n in beaten])
    places = ways * luck[..., None] ** beaten * (1 - luck[..., None]) ** (rivals - beaten)
    reach = np.minimum(prizes[..., 0], cash).clip(0)
    needed = np.minimum(reach, np.sort(reach, 1)[:, -2, None] + 1)
    bids = (places * prizes).sum(2) * needed / np.maximum(prizes[..., 0], _TINY)
    return np.asarray(np.rint(bids).astype(int).clip(0, cash))


def _last_auction(network: Network, now: Positions, cards: Array, luck: Array) -> Array:
    """Now cash only buys tracks, so each bids its odd pounds and whole tracks. That small game is solved."""
    forgone = np.array(_TRACKS_FORGONE[now.seats])
    seats, games, cash = np.arange(now.seats), np.arange(now.size), now.cash[..., None]
    choices = np.minimum(cash, cash % TRACK_PRICE + TRACK_PRICE * forgone)  # bids by game, seat and choice

    # Every game is tried with every profile, which is a choice for each seat.
    profiles = np.array(list(product(range(len(forgone)), repeat=now.seats)))
    tried, bids = now.repeated(len(profiles)), np.concatenate(choices[:, seats, profiles])
    first = np.lexsort((tried.cash, -bids))[:, 0]
    chances = network.chances(tried.paying(bids).dealt(cards[games.repeat(len(profiles)), first], first))
    table = chances.T.reshape(now.seats, now.size, *[len(forgone)] * now.seats)
    # For each seat: by game, each rival's choice, and last its own.
    tables = [np.moveaxis(table[seat], 1 + seat, -1).copy() for seat in seats]

    def payoffs(seat: int, mixtures: Array) -> Array:
        payoff = tables[seat]
        for mixture in mixtures[seats != seat]:
            payoff = mixture[:, None] @ payoff.reshape(*mixture.shape, -1)
        return np.asarray(payoff[:, 0])

    mixtures = balanced(payoffs, np.ones((now.seats, now.size, len(forgone)), bool), _QUICK_ROUNDS)
    drawn = (mixtures.cumsum(2)[..., :-1] < luck.T[..., None]).sum(2).T  # a choice, by game and seat
    return np.asarray(choices[games[:, None], seats, drawn])

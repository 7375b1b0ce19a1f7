"""Bids for thousands of simulated auctions at once: rougher than the coach's, and far cheaper."""

from itertools import product
from math import comb

import numpy as np

from ...rules.cards import CARDS_TO_WIN, TRACK_PRICE
from .bidding import balanced
from .network import Network
from .positions import NEEDED, Array, Positions
from .search import Picks, picks

_TRACKS_FORGONE = {2: (0, 1, 2, 3, 4, 5, 6, 7, 9), 3: (0, 1, 2, 3, 4, 6), 4: (0, 1, 3, 5)}
"""By the number of seats: the bids that are tried in the last auction."""
_ROUNDS = 30
_AT_ONCE = 100
_TINY = 1e-3


def quick_bids(network: Network, now: Positions, offers: Array, luck: Array) -> Array:
    """By game and seat, given a number from 0 to 1 for each. All games have had equally many auctions.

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
    """In pounds, by game, seat and place. Log-odds keep the rate steady where a game is nearly decided."""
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

    mixtures = balanced(payoffs, np.ones((now.seats, now.size, len(forgone)), bool), _ROUNDS)
    drawn = (mixtures.cumsum(2)[..., :-1] < luck.T[..., None]).sum(2).T  # a choice, by game and seat
    return np.asarray(choices[games[:, None], seats, drawn])

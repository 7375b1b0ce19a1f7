"""The coach, which gives each action its chance of winning, and the built-in bots.

A position in which somebody decides is worth its best choice, and a pick or a build the position after it.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, permutations, product

import numpy as np

from ...core.checks import whole_number
from ...core.coach import Analysis, Choice, Depth
from ...core.game import Bot
from ..rules.actions import Action, Bid, Build, Pass, Take
from ..rules.cards import CARDS_TO_WIN, STARTING_CASH
from ..rules.state import Phase, State
from .valuation.bidding import Habits, bidding
from .valuation.network import chance_error, fitted
from .valuation.positions import Array, Positions, as_array
from .valuation.search import outlook, picks

_CARDS_AFTER_BIDS = {2: 1, 3: 0, 4: 0}
"""Cards to look ahead after an auction, by the number of seats. All depths share it, and one mixture."""


def analyse(state: State, depth: Depth, habits: Habits = ()) -> Analysis:
    """Rivals are taken to bid by their mixtures, but for those whose ``habits`` are given.

    The one reason of a bid is the share with which the mixture makes it. The mixture's bids come first.
    """
    if state.phase is Phase.BID:
        return _auction(state, habits)
    cards = _cards_ahead(state, depth)
    if state.to_move is not None:
        return _decision(state, cards)
    chances = _chances(state, cards).tolist()
    error = 0 if state.is_over else chance_error(max(chances), len(chances))
    return Analysis(state, tuple(chances), error, state.is_over)


def _cards_ahead(state: State, depth: Depth) -> int:
    """After the last auction a single card can decide the game, so the search goes deeper."""
    cards = 2 if len(state.auctions) == CARDS_TO_WIN else 1
    return cards + 1 if depth is Depth.THOROUGH else cards


def _auction(state: State, habits: Habits) -> Analysis:
    """In an equilibrium the bids of the mixture are equally good, and no other is better.

    Ours is only nearly one, so what a bid differs from that is added to its error.
    """
    seat, seats = state.seat, len(state.players)
    mixtures, by_bid = bidding(state, habits, _CARDS_AFTER_BIDS[seats])
    chances = np.vecdot(mixtures, by_bid).tolist()
    choices = []
    for pounds in range(state.players[seat].cash + 1):
        share, found = float(mixtures[seat, pounds]), float(by_bid[seat, pounds])
        chance = chances[seat] if share else min(found, chances[seat])
        error = chance_error(chance, seats) + abs(found - chance)
        choices.append(Choice(Bid(pounds), chance, error, False, reasons=(share,)))
    choices.sort(key=lambda choice: (choice.reasons, choice.chance), reverse=True)
    return Analysis(state, tuple(chances), choices[0].error, False, tuple(choices))


def _decision(state: State, cards: int) -> Analysis:
    """A pick or a build. Of equal choices, a build comes first, with the most bonus tracks."""
    seat, actions = state.seat, state.legal_actions()
    actions.sort(key=lambda action: -action.bonus_tracks if isinstance(action, Build) else 1)
    choices: list[Choice] = []
    everybody: dict[Action, Array] = {}
    for action in actions:
        after = state.apply_unchecked(action)
        everybody[action] = _chances(after, cards)
        chance = float(everybody[action][seat])
        if choices and isinstance(action, Build):
            # A bonus track only ever buys what £10 buys, so keeping it back is never the better build.
            chance = min(chance, choices[-1].chance)
        error = 0 if after.is_over else chance_error(chance, len(state.players))
        choices.append(Choice(action, chance, error, after.is_over))
    choices.sort(key=lambda choice: -choice.chance)
    best = choices[0]
    error = chance_error(best.chance, len(state.players))
    return Analysis.of_choices(state, everybody[best.action].tolist(), choices, error)


def _chances(state: State, cards: int) -> Array:
    """Each seat's chance of winning, looking so many turned-up cards ahead."""
    if state.is_over:
        return np.isin(range(len(state.players)), state.winners) / len(state.winners)
    if state.phase is Phase.BUILD:  # no card came, so whoever can pay must build
        return np.array(_decision(state, cards).chances)
    network, now = fitted(len(state.players)), Positions.of(state)
    if state.phase in (Phase.TIE, Phase.PICK):
        orders = _possible_orders(state)
        picked = picks(network, now.repeated(len(orders)), as_array(state.offer), orders, cards)
        chances = picked.chances.mean(0)
    else:
        chances = outlook(network, now, cards)[0]
    return np.asarray(chances / chances.sum())


def _possible_orders(state: State) -> Array:
    """The orders of picking that the ties can still lead to, a row for each."""
    by_rank = product(*(permutations(rank.seats) for rank in state.order))
    return np.array([list(chain(*ranks)) for ranks in by_rank])


@dataclass(frozen=True)
class _FixedBidder:
    bid: int
    price: int

    def __call__(self, state: State, rng: random.Random) -> Action:
        player = state.players[state.seat]
        if state.phase is Phase.BID:
            return Bid(min(self.bid, player.cash))
        if state.phase is Phase.PICK:
            return Take(min(state.offer, key=lambda c: (c.terrain.tracks_needed - c.tracks, -c.pounds)))
        bonus_tracks = state.useful_bonus(state.seat)
        at_any_price = state.nothing_came or len(player.built) + 1 == CARDS_TO_WIN
        limit = player.cash if at_any_price else min(self.price, player.cash)
        return Build(bonus_tracks) if state.price(state.seat, bonus_tracks) <= limit else Pass()

    @property
    def __name__(self) -> str:
        return f"Bids £{self.bid}" + (f", builds for £{self.price}" if self.price else "")

    def __repr__(self) -> str:
        return f"fixed_bidder(bid={self.bid}, price={self.price})"


def fixed_bidder(bid: int = 13, price: int = 0) -> Bot:
    """A simple bot to test ideas against. It always takes the card that lacks fewest tracks.

    The defaults, which win a round robin, are ``"bot:greedy"``.

    Args:
        bid: What it bids in every auction, or else all it has.
        price: It builds as soon as that costs at most this after its bonus tracks, and at any price to win.

    Returns:
        A player for ``kq.Match``, ``kq.play`` or ``kq.tournament``.

    Raises:
        KqError: A sum is not a whole number from 0 to 1,000.

    >>> match = kq.Match("kairo", [kairo.fixed_bidder(bid=5, price=20), "bot:greedy"], seed=1)
    >>> match.run(), match.state.auctions[0]
    ('over', (5, 13))
    """
    most = 10 * STARTING_CASH
    return _FixedBidder(whole_number(bid, "bid", 0, most), whole_number(price, "price", 0, most))


greedy = fixed_bidder()


def strong(state: State, rng: random.Random) -> Action:
    """Draws its bid from the auction's equilibrium, and otherwise follows the coach."""
    choices = analyse(state, Depth.BOT, tuple(_habits(state))).choices
    actions: list[Action] = [choice.action for choice in choices]
    if state.phase is not Phase.BID:
        return actions[0]
    return rng.choices(actions, [choice.reasons[0] for choice in choices])[0]


def _habits(state: State) -> Iterator[tuple[int, int]]:
    """Each rival whose bids have all been the same, twice or more, and the bid to expect of them.

    No habit is trusted in the last auction, where a feigned one could decide the game.
    """
    if not 2 <= len(state.auctions) < CARDS_TO_WIN - 1:
        return
    for seat, bids in enumerate(zip(*state.auctions, strict=True)):
        if seat != state.seat and len(set(bids)) == 1:
            yield seat, min(bids[0], state.players[seat].cash)

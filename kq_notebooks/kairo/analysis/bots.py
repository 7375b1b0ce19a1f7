"""The built-in bots."""

import random
from dataclasses import dataclass

from ...core.checks import whole_number
from ...core.game import Bot
from ..rules.actions import Action, Bid, Build, Pass, Take
from ..rules.cards import CARDS_TO_WIN, STARTING_CASH
from ..rules.state import Phase, State
from .coach import advise
from .valuation.bidding import bidding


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
        bonus_tracks = min(player.bonus_tracks, state.missing(state.seat))
        at_any_price = state.nothing_came or len(player.built) + 1 == CARDS_TO_WIN
        limit = player.cash if at_any_price else min(self.price, player.cash)
        return Build(bonus_tracks) if state.price(state.seat, bonus_tracks) <= limit else Pass()

    @property
    def __name__(self) -> str:
        return f"Bids £{self.bid}, pays £{self.price}"

    def __repr__(self) -> str:
        return f"fixed_bidder(bid={self.bid}, price={self.price})"


def fixed_bidder(bid: int = 13, price: int = 0) -> Bot:
    """A bot that always bids ``bid``, or all it has, and takes the card that lacks fewest tracks.

    It builds as soon as that costs at most ``price`` after its bonus tracks, and at any price to win.
    The defaults, which win a round robin, are ``greedy``.
    """
    most = 10 * STARTING_CASH
    return _FixedBidder(whole_number(bid, "bid", 0, most), whole_number(price, "price", 0, most))


greedy = fixed_bidder()


def strong(state: State, rng: random.Random) -> Action:
    """Draws its bid from the auction's equilibrium, and otherwise follows the coach.

    A rival whose bids have all been the same, twice or more, is expected to bid that again; but not in the
    last auction, where a feigned habit could decide the game.
    """
    if state.phase is not Phase.BID:
        return advise(state)[0].action
    habits = tuple(
        (seat, min(bids[0], state.players[seat].cash))
        for seat, bids in enumerate(zip(*state.auctions, strict=True))
        if seat != state.seat and 1 < len(bids) < CARDS_TO_WIN - 1 and len(set(bids)) == 1
    )
    mixture = bidding(state, habits).mixtures[state.seat].tolist()
    return Bid(rng.choices(range(len(mixture)), mixture)[0])

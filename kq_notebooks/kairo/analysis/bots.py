"""The built-in bots."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from ...core.checks import whole_number
from ...core.coach import Depth
from ...core.game import Bot
from ..rules.actions import Action, Bid, Build, Pass, Take
from ..rules.cards import CARDS_TO_WIN, STARTING_CASH
from ..rules.state import Phase, State
from .coach import analyse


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

"""How much work a journey may take, and the coarser solution for one that would take more."""

from functools import lru_cache
from typing import NamedTuple

from ..rules.network import Network
from ..rules.pieces import Rules, Train
from .corridor import corridor_of
from .rails import routes_on
from .values import Solo, solo


class Budget(NamedTuple):
    routes: int
    """The most for a full table of moves, on all legs together. A leg on Germany has about 150,000."""
    horizon: int
    """The longest journey that is solved from end to end, in squares."""
    steps: int
    """The size of a corridor's leg. All of Germany would be 2,000."""


MODEST = Budget(routes=2_000_000, horizon=400, steps=5_000)
"""For the many journeys of a game or of a ranking."""
AMPLE = Budget(routes=30_000_000, horizon=4_000, steps=20_000)
"""For a train alone, or where a user has said how wide the plan is to be."""


def solo_within(
    budget: Budget, network: Network, train: Train, chances: tuple[float, ...], rules: Rules
) -> Solo:
    """Exact for every place if that is affordable. Else only the best moves, in a corridor round the way."""
    routes = len(train.stops) * routes_on(network, len(chances))
    if routes <= budget.routes and network.squares_through(train.at, train.stops) <= budget.horizon:
        return solo(network, train.kind, train.stops, chances, rules)
    return _coarse(budget, network, train, chances, rules)


@lru_cache(maxsize=24)
def _coarse(budget: Budget, network: Network, train: Train, chances: tuple[float, ...], rules: Rules) -> Solo:
    from .thinning import Thinned  # only now, since it loads numba

    steps = budget.steps * 3 // max(len(train.stops), 3)
    return Thinned(corridor_of(network, train, steps, budget.horizon), chances, rules).solo

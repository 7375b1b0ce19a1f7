"""How an equilibrium and a best response draw themselves."""

import numpy as np
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ...core.text import Text
from ...drawing.charts import SERIES, chart
from ...drawing.sketch import INK
from ..analysis.auction.results import BestResponse, Equilibrium, pounds

_HATCHES = ["", "////", "....", "xxxx"]


def equilibrium_png(result: Equilibrium) -> bytes:
    """Players who are alike share one set of bars."""
    figure, axes = chart(str(result._verdict), _word("bid"), _word("chance"))
    groups: dict[object, list[int]] = {}
    for seat, kind in enumerate(zip(result.prizes, result.cash, strict=True)):
        groups.setdefault(kind, []).append(seat)
    width = 0.8 / len(groups)
    for place, seats in enumerate(groups.values()):
        strategy, numbers = result.strategies[seats[0]], [seat + 1 for seat in seats]
        who = _word("players", n=len(seats), numbers=numbers) if len(groups) > 1 else _word("everybody")
        bid, payoff = pounds(result.mean_bids[seats[0]]), pounds(result.payoffs[seats[0]])
        label = _word("player", who=who, cash=result.cash[seats[0]], bid=bid, payoff=payoff)
        bids = np.flatnonzero(strategy)
        left = bids - 0.4 + place * width
        axes.bar(left, strategy[bids], width, align="edge", label=label, hatch=_HATCHES[place], linewidth=0)
    highest = max(np.flatnonzero(strategy)[-1] for strategy in result.strategies)
    axes.set_xlim(-0.7, max(5, highest + 1) + 0.7)
    axes.xaxis.set_major_locator(MaxNLocator(14, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.legend(loc="outside lower left", frameon=False)
    return figure.png()


def response_png(result: BestResponse) -> bytes:
    """Stops soon after the last bid that beats anybody new, since each further pound is simply lost."""
    figure, axes = chart(str(result._verdict), _word("bid"), _word("payoff"))
    useful = np.flatnonzero(np.diff(result.payoffs) > -1 + 1e-9).max(initial=0)
    payoffs = result.payoffs[: useful + 7]
    axes.plot(payoffs, marker="o", markersize=4)
    axes.plot(result.bid, result.payoff, marker="*", markersize=16, color=SERIES[1], markeredgecolor=INK)
    axes.xaxis.set_major_locator(MaxNLocator(14, integer=True, steps=[1, 2, 5, 10]))
    return figure.png()


def _word(key: str, **facts: object) -> str:
    return str(Text(f"kairo.auction.chart.{key}", **facts))

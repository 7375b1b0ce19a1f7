"""The pictures with which states and results show themselves in a cell."""

from collections.abc import Sequence

import numpy as np
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ...core.game import nameless
from ...core.pictured import painter
from ...core.text import Text, decimal
from ...drawing.charts import SERIES, chart
from ...drawing.sketch import INK
from ..analysis.auction import BestResponse, Equilibrium, pounds
from ..analysis.valuation.simulation import Estimate, Worth, picking
from ..rules.cards import TRACK_PRICE
from ..rules.state import State
from . import lanes

_HATCHES = ["", "////", "....", "xxxx"]


@painter.register
def state_png(state: State, names: Sequence[str] = (), lang: str = "en") -> bytes:
    names = names or nameless(len(state.players), lang)
    return lanes.poster(state, names, lang).png()


@painter.register
def equilibrium_png(result: Equilibrium) -> bytes:
    """Players who are alike share one set of bars."""
    figure, axes = chart(str(result.verdict), _word("bid"), _word("chance"))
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


@painter.register
def response_png(result: BestResponse) -> bytes:
    """Stops soon after the last bid that beats anybody new, since each further pound is simply lost."""
    figure, axes = chart(str(result.verdict), _word("bid"), _word("payoff"))
    useful = np.flatnonzero(np.diff(result.payoffs) > -1 + 1e-9).max(initial=0)
    payoffs = result.payoffs[: useful + 7]
    axes.plot(payoffs, marker="o", markersize=4)
    axes.plot(result.bid, result.payoff, marker="*", markersize=16, color=SERIES[1], markeredgecolor=INK)
    axes.xaxis.set_major_locator(MaxNLocator(14, integer=True, steps=[1, 2, 5, 10]))
    return figure.png()


@painter.register
def worth_png(worth: Worth) -> bytes:
    track = Estimate(*(TRACK_PRICE * number for number in worth.pound))
    groups = {
        ("cards", "#8fc1ab"): {card.words.say("en"): gain for card, gain in worth.cards.items()},
        ("places", "#f0b678"): {str(picking(n)): gain for n, gain in enumerate(worth.places[:-1])},
        ("cash", "#b9a6e3"): {str(Text("kairo.valuation.chart.more", pounds=TRACK_PRICE)): track},
    }
    labels = [label for gains in groups.values() for label in gains]
    title = Text("kairo.valuation.chart.title", seat=worth.seat, pounds=decimal(worth.prizes[0], "en", 0))
    figure, axes = chart(str(title), str(Text("kairo.valuation.chart.axis")), "", 1.7 + 0.38 * len(labels))
    for (kind, colour), gains in groups.items():
        values, errors = 100 * np.array(list(gains.values())).T
        legend = str(Text(f"kairo.valuation.chart.{kind}"))
        axes.barh(list(gains), values, 0.6, xerr=errors, color=colour, capsize=4, label=legend)
    axes.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=len(groups), frameon=False)
    return figure.png()


def _word(key: str, **facts: object) -> str:
    return str(Text(f"kairo.auction.chart.{key}", **facts))

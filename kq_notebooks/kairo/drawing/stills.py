"""The pictures with which states and results show themselves in a cell."""

from collections.abc import Sequence

import numpy as np

from ...core.game import nameless
from ...core.pictured import painter
from ...core.text import Messages, decimal
from ...drawing.plot import PALE_BAR, SERIES, Bar, bar_chart, one_plot, percent, whole_pounds
from ...drawing.sketch import GREEN
from ..analysis.auction import BestResponse, Equilibrium, pounds
from ..analysis.valuation.simulation import Estimate, Worth, picking
from ..rules.cards import TRACK_PRICE
from ..rules.state import State
from . import lanes

_auction, _valuation = Messages("kairo.auction.chart"), Messages("kairo.valuation.chart")


@painter.register
def state_png(state: State, names: Sequence[str] = (), lang: str = "en") -> bytes:
    names = names or nameless(len(state.players), lang)
    return lanes.poster(state, names, lang).png()


@painter.register
def equilibrium_png(result: Equilibrium) -> bytes:
    """Players with the same prizes and cash share one set of bars."""
    groups: dict[object, list[int]] = {}
    for seat, kind in enumerate(zip(result.prizes, result.cash, strict=True)):
        groups.setdefault(kind, []).append(seat)
    bids = range(max(5, *(np.flatnonzero(strategy)[-1] + 1 for strategy in result.strategies)) + 1)
    sheet, width = one_plot("en", legend_rows=len(groups) + 1), 0.8 / len(groups)
    plot = sheet.add(
        bids, np.concatenate(result.strategies), str(result.verdict), str(_auction("bid")), percent
    )
    for place, seats in enumerate(groups.values()):
        first, numbers = seats[0], [seat + 1 for seat in seats]
        who = _auction("players", n=len(seats), numbers=numbers) if len(groups) > 1 else _auction("everybody")
        bid, payoff = pounds(result.mean_bids[first]), pounds(result.payoffs[first])
        label = _auction("player", who=who, cash=result.cash[first], bid=bid, payoff=payoff)
        plot.bars(result.strategies[first], SERIES[place], str(label), place * width - 0.4, width)
    plot.ylabel(str(_auction("chance")))
    return sheet.sketch.png(1)


@painter.register
def response_png(result: BestResponse) -> bytes:
    """The curve stops soon after the last bid that beats anybody new, since further pounds are just lost."""
    useful = np.flatnonzero(np.diff(result.payoffs) > -1 + 1e-9).max(initial=0)
    payoffs, sheet = result.payoffs[: useful + 7], one_plot("en")
    plot = sheet.add(range(len(payoffs)), payoffs, str(result.verdict), str(_auction("bid")), whole_pounds)
    plot.curve(range(len(payoffs)), payoffs, GREEN, str(_auction("payoff")))
    plot.rings(result.bid, result.payoff)
    return sheet.sketch.png(1)


@painter.register
def worth_png(worth: Worth) -> bytes:
    track = Estimate(*(TRACK_PRICE * number for number in worth.pound))
    groups = {
        ("cards", PALE_BAR): [(card.words, gain) for card, gain in worth.cards.items()],
        ("places", "#f0b678"): [(picking(n), gain) for n, gain in enumerate(worth.places[:-1])],
        ("cash", "#b9a6e3"): [(_valuation("more", pounds=TRACK_PRICE), track)],
    }
    bars = [
        Bar(str(label), 100 * gain.value, gain.shown(), 100 * gain.error, paint)
        for (_, paint), gains in groups.items()
        for label, gain in gains
    ]
    title = _valuation("title", seat=worth.seat, pounds=decimal(worth.prizes[0], "en", 0))
    plot = bar_chart(bars, str(title), str(_valuation("axis")), written="{:z.0f}".format, legend_rows=1)
    for kind, paint in groups:
        plot.swatch(paint, str(_valuation(kind)))
    return plot.sketch.png(1)

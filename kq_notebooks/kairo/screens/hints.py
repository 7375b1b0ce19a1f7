"""The coach's hints in Vom Kap bis Kairo: a list of choices, or the good bids."""

import random
from itertools import groupby, pairwise

import numpy as np

from ...core.coach import LEAST_SHARE, Analysis, percent
from ...core.text import Text
from ...drawing.paints import PAINT
from ...drawing.sketch import INK, PAPER, Box, Sketch, line, merged, rounded
from ...screens.html import Html, button, tag, together
from ..rules.actions import Bid
from ..rules.state import Phase
from .panels import Panels

DRAW_BID = "draw_bid"


def choices(panels: Panels, found: Analysis) -> Html:
    """Every legal action, best first, with the chance of winning after it."""
    rows = (
        panels.choice(each.action, n == 0, percent(each.chance, each.error, panels.lang))
        for n, each in enumerate(found.choices)
    )
    heading = tag("small", panels.say("kairo.table.coach.heading"))
    return together(heading, tag("div.kq-list.kq-choices", *rows))


def bids(panels: Panels, found: Analysis) -> Html:
    """A mixture and no single bid, because the rivals read the hint too."""
    seat, best = found.state.seat, found.choices[0]
    shares = _shares(found)
    words = panels.say(
        "kairo.table.coach.mixture" if len(shares) > 1 else "kairo.table.coach.one_bid",
        name=panels.names[seat],
        bids=_runs(sorted(shares)),
        chance=percent(best.chance, best.error, panels.lang),
    )
    if len(shares) == 1:
        return tag("p", words)
    bars = tag("div.kq-mixture", Html(_bars(shares, PAINT[panels.colours[seat]]).svg()))
    return together(
        button(DRAW_BID, panels.say("kairo.table.coach.draw")),
        tag("div.kq-chances", tag("small", words), bars),
    )


def how_to_read(found: Analysis) -> Text:
    if found.state.phase is not Phase.BID:
        return Text("kairo.table.coach.how_move")
    return Text("kairo.table.coach.how_bid" if len(_shares(found)) > 1 else "kairo.table.coach.how_one_bid")


def drawn_bid(found: Analysis) -> Bid:
    """Not from the match's seed, which the rivals could know."""
    shares = _shares(found)
    return Bid(*random.SystemRandom().choices(list(shares), list(shares.values())))


def _shares(found: Analysis) -> dict[int, float]:
    return {each.action.pounds: each.share for each in found.choices if each.share >= LEAST_SHARE}


def _runs(pounds: list[int]) -> list[str]:
    """0, 4, 5 and 6 become £0 and £4–6."""
    runs = ([bid for _, bid in run] for _, run in groupby(enumerate(pounds), lambda pair: pair[1] - pair[0]))
    return [f"£{run[0]}–{run[-1]}" if len(run) > 1 else f"£{run[0]}" for run in runs]


def _bars(shares: dict[int, float], paint: str) -> Sketch:
    sketch, plot, most = Sketch(210, 92), Box(42, 20, 196, 82), max(shares.values())
    sketch.add(rounded(Box(0, 0, sketch.width, sketch.height), 5), PAPER)
    edges = np.linspace(plot.left, plot.right, max(*shares, 10) + 2)
    bars = (
        Box(left, plot.bottom, right, plot.bottom + shares[bid] / most * (plot.top - plot.bottom))
        for bid, (left, right) in enumerate(pairwise(edges))
        if bid in shares
    )
    sketch.add(merged(rounded(bar, 0) for bar in bars), paint, INK, 0.5)
    sketch.add(line([(plot.left, plot.bottom), (plot.right, plot.bottom)]), None, INK, 0.8)
    sketch.text(f"{most:.0%}", (plot.left - 3, plot.top), 14.5, align=1)
    for bid in range(0, len(edges) - 1, 5 * (1 + len(edges) // 20)):
        sketch.text(f"£{bid}", (edges[bid : bid + 2].mean(), 10), 14.5)
    return sketch

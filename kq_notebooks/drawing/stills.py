"""The pictures of the core's own results."""

from collections.abc import Callable
from textwrap import fill
from typing import Any

from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..core.coach import LEAST_SHARE, Analysis, percent
from ..core.match import Match
from ..core.pictured import painter, picture
from ..core.review import Review, times
from ..core.text import Text
from ..core.tournament import Result
from .charts import SERIES, Chart, chart
from .sketch import INK, WHITE

_MOST_CHOICES = 8
_MOST_MISTAKES = 5


@painter.register
def match_png(match: Match, lang: str = "en") -> bytes:
    return picture(match.state, names=match.names, lang=lang)


@painter.register
def tournament_png(result: Result) -> bytes:
    rates, rows = result.win_rates, range(len(result.names))
    best = max(rows, key=rates.__getitem__)
    clear = all(
        result.intervals[best][0] > high for row, (_, high) in enumerate(result.intervals) if row != best
    )
    title = Text("ui.chart.ahead" if clear else "ui.chart.too_close", name=result.names[best], n=result.games)
    figure, axes = chart(str(title), str(Text("ui.chart.share")), "", height=1.3 + 0.45 * len(rates))
    errors = [
        [abs(bounds[side] - rate) for bounds, rate in zip(result.intervals, rates, strict=True)]
        for side in (0, 1)
    ]
    axes.barh(rows, rates, 0.6, xerr=errors, color="#8fc1ab", capsize=4)
    axes.axvline(1 / len(rates), color=INK, linestyle=":")
    axes.set_yticks(rows, result.names, parse_math=False)
    axes.set(xlim=(0, 1), ylim=(len(rates) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure.png()


@painter.register
def analysis_png(found: Analysis, lang: str = "en") -> bytes:
    """A bar for each of the best choices or, where no decision is due, for each player."""
    if found.named and sum(each.share >= LEAST_SHARE for each in found.choices) > 1:
        return mixture_chart(found, found.named, lang).png()
    if found.choices and found.named:
        bars = [
            (found.named(each.action, lang), each.chance, each.error)
            for each in found.choices[:_MOST_CHOICES]
        ]
        key, seat = "ui.chart.best_choice", found.state.seat
    else:
        bars = list(zip(found.names, found.chances, found.errors, strict=True))
        key, seat = "ui.chart.likeliest", found.chances.index(max(found.chances))
    labels, chances, errors = zip(*bars, strict=True)
    rows, top = range(len(bars)), chances.index(max(chances))
    title = Text(key, name=found.names[seat], chance=percent(chances[top], errors[top], lang))
    scale = Text("ui.chart.chance_within" if any(errors) else "ui.chart.chance")
    figure, axes = chart(title.say(lang), scale.say(lang), "", height=1.3 + 0.45 * len(bars))
    figure.lang = lang
    axes.barh(rows, chances, 0.6, xerr=errors, color="#8fc1ab", capsize=4 * any(errors))
    axes.set_yticks(
        rows, [fill(label, 32, max_lines=2, placeholder=" …") for label in labels], parse_math=False
    )
    axes.set(xlim=(0, 1), ylim=(len(bars) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    figures = axes.secondary_yaxis("right")
    figures.set_yticks(rows, [percent(chance, error, lang) for _, chance, error in bars])
    return figure.png()


def mixture_chart(found: Analysis, named: Callable[[Any, str], str], lang: str) -> Chart:
    """Choices that are best made at random all win equally often, so the bars show how often to make each."""
    shares = sorted((each.action, each.share) for each in found.choices if each.share >= LEAST_SHARE)
    best, rows = found.choices[0], range(len(shares))
    chance = percent(best.chance, best.error, lang)
    title = Text("ui.chart.mixture", name=found.names[found.state.seat], chance=chance)
    figure, axes = chart(title.say(lang), Text("ui.chart.how_often").say(lang), "", 1.3 + 0.25 * len(shares))
    figure.lang = lang
    axes.barh(rows, [share for _, share in shares], 0.7, color="#8fc1ab")
    axes.set_yticks(rows, [named(action, lang) for action, _ in shares])
    axes.set_ylim(len(shares) - 0.5, -0.5)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


@painter.register
def review_png(review: Review, lang: str = "en") -> bytes:
    def say(key: str) -> str:
        return Text(key).say(lang)

    figure, axes = chart(_finding(review, lang), say("ui.chart.turn"), say("ui.chart.chance"))
    figure.lang, xs = lang, times(review.moments)
    row_of, curves = {moment.ply: row for row, moment in enumerate(review.moments)}, []
    for seat, account in enumerate(review):
        ys = [moment.chances[seat] for moment in review.moments]
        curves += axes.plot(xs, ys, color=SERIES[seat], marker="." if len(xs) == 1 else "", clip_on=False)
        costliest = [mistake.ply for mistake in account.mistakes[:_MOST_MISTAKES]]
        for plies, marker in (account.strokes, "o"), (costliest, "v"):
            rows = [row_of[ply] for ply in plies]
            marks = [xs[row] for row in rows], [ys[row] for row in rows]
            axes.scatter(*marks, s=70, color=SERIES[seat], marker=marker, edgecolors=WHITE, zorder=3)
    signs = [Line2D([], [], color=INK, marker=marker, linestyle="") for marker in "vo"]
    labels = [*review.names, say("ui.chart.mistake"), say("ui.chart.stroke")]
    legend = axes.legend([*curves, *signs], labels, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    for words in legend.get_texts():
        words.set_parse_math(False)
    axes.set_ylim(-0.03, 1.03)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return figure.png()


def _finding(review: Review, lang: str) -> str:
    worst = max((each for own in review.mistakes for each in own), key=lambda each: each.cost, default=None)
    if worst is None:
        return Text("ui.chart.faultless").say(lang)
    name, cost = review.names[worst.state.seat], percent(worst.cost, worst.error, lang)
    return Text("ui.chart.costliest", name=name, cost=cost, turn=worst.state.turn).say(lang)

"""The pictures of the core's own results."""

from matplotlib.ticker import PercentFormatter

from ..core.match import Match
from ..core.pictured import painter, picture
from ..core.text import Text
from ..core.tournament import Result
from .charts import chart
from .sketch import INK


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

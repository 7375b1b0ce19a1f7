"""Plots in one style, for lessons and results."""

import io
from collections.abc import Callable

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .sketch import INK, PAPER, compact

SERIES = ["#1d6b4f", "#d9730d", "#6b46c1", "#2b6cb0", "#b83280", "#5f5a50"]


class Chart(Figure):
    """A figure that shows itself once, in any kernel, and that pyplot does not keep."""

    def png(self) -> bytes:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=100)
        return compact(file.getvalue())

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        publish: Callable[..., None] = publish_display_data
        publish({"image/png": self.png(), "text/plain": repr(self)})

    def __repr__(self) -> str:
        return f"<Chart: {self.axes[0].get_title(loc='left')}>"


def chart(title: str, xlabel: str, ylabel: str, height: float = 3.6) -> tuple[Chart, Axes]:
    """An empty plot in the lessons' style.

    Args:
        title: It should state the finding.
        xlabel: The label of the horizontal axis.
        ylabel: That of the vertical one.
        height: In inches.

    Returns:
        A matplotlib figure, which shows itself as a cell's last line, and its axes.

    >>> from kq_notebooks.kreuz.lessons import chart
    >>> figure, axes = chart("Higher rolls go further", "Roll", "Squares")
    >>> _ = axes.bar([1, 2, 3], [3, 6, 9])
    >>> figure
    <Chart: Higher rolls go further>
    """
    figure = Chart((7.6, height), facecolor=PAPER, layout="constrained")
    axes = figure.add_subplot(facecolor=PAPER, axisbelow=True)
    axes.set_title(
        title, loc="left", fontsize=11.5, fontweight="bold", color=INK, wrap=True, parse_math=False
    )
    axes.set_xlabel(xlabel, parse_math=False)
    axes.set_ylabel(ylabel, parse_math=False)
    axes.set_prop_cycle(color=SERIES)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e4decd")
    return figure, axes

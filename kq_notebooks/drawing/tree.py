"""A tree diagram on a chart's axes, so that it gets a phone's layout as any chart does."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from .sketch import INK, PAPER, WHITE

Branch = tuple[str, str, "str | Sequence[Branch]"]
"""Its chance, its outcome, and either the words at the path's end or further branches."""

_NODE = {"boxstyle": "round,pad=0.25", "facecolor": WHITE, "edgecolor": INK, "linewidth": 0.8}
_CHANCE = {"boxstyle": "square,pad=0.1", "facecolor": PAPER, "linewidth": 0}


def draw_tree(axes: Axes, branches: Sequence[Branch]) -> None:
    """From left to right, with a row for each path."""
    stages, rows = _stages(branches), _paths(branches)

    def grow(stage: int, top: int, twigs: Sequence[Branch]) -> None:
        root = top + _paths(twigs) / 2
        for chance, outcome, onwards in twigs:
            y = top + _paths(onwards) / 2
            axes.plot([stage, stage + 0.35, stage + 1], [root, y, y], color=INK, linewidth=1)
            axes.text(stage + 0.52, y, chance, ha="center", va="center", bbox=_CHANCE)
            axes.text(stage + 1, y, outcome, ha="center", va="center", bbox=_NODE)
            if isinstance(onwards, str):
                axes.text(stages + 0.4, y, onwards, va="center", weight="bold")
            else:
                grow(stage + 1, top, onwards)
            top += _paths(onwards)

    grow(0, 0, branches)
    axes.set(xlim=(0, stages + 1), ylim=(rows, 0))
    axes.set_axis_off()


def _paths(onwards: str | Sequence[Branch]) -> int:
    return 1 if isinstance(onwards, str) else sum(_paths(further) for *_, further in onwards)


def _stages(onwards: str | Sequence[Branch]) -> int:
    return 0 if isinstance(onwards, str) else 1 + max(_stages(further) for *_, further in onwards)

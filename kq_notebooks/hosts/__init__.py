"""What carries a screen's events and frames: a widget, or a web server. No host knows a game."""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, ParamSpec

if TYPE_CHECKING:
    from ..screens.screen import Screen
    from .notebook import ScreenWidget

P = ParamSpec("P")


def in_notebook(make: Callable[P, "Screen"]) -> Callable[P, "ScreenWidget"]:
    """A function that makes a screen, as one that gives its widget. ipywidgets loads on the first call."""

    @wraps(make)
    def widget(*arguments: P.args, **keywords: P.kwargs) -> "ScreenWidget":
        from .notebook import ScreenWidget

        return ScreenWidget(make(*arguments, **keywords))

    return widget

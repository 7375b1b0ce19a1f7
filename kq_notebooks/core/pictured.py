"""Objects that draw themselves in a cell, although their modules know nothing of drawing."""

from collections.abc import Callable
from functools import singledispatch
from typing import Any

painter_loaders: list[Callable[[], object]] = []
"""Each imports a module that registers painters. They run only for a picture: matplotlib loads slowly."""


@singledispatch
def painter(thing: object, **how: Any) -> bytes:
    """Make the PNG picture of an object. Register a function for each type with ``@painter.register``."""
    raise NotImplementedError(f"No painter is registered for {type(thing).__name__}.")


def picture(thing: object, **how: Any) -> bytes:
    """The PNG picture of an object. For a state, ``how`` may hold the players' ``names`` and a ``lang``."""
    for load in painter_loaders:
        load()
    return painter(thing, **how)


def publish(data: dict[str, Any], metadata: dict[str, Any] | None = None) -> None:
    """Show a MIME bundle as an output of the running cell."""
    from IPython.display import display

    show: Any = display
    show(data, metadata=metadata, raw=True)


class Pictured:
    """A mixin for objects that show their picture as a cell's last line."""

    __slots__ = ()

    def _repr_png_(self) -> bytes:
        return picture(self)

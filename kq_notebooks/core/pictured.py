"""Objects that draw themselves in a cell, although their modules know nothing of drawing."""

import re
from functools import singledispatch
from importlib import import_module
from typing import Any


@singledispatch
def painter(thing: object, **how: Any) -> bytes:
    """Each ``drawing/stills.py`` registers the functions that make its package's PNG pictures."""
    raise NotImplementedError(f"No painter is registered for {type(thing).__name__}.")


def picture(thing: object, **how: Any) -> bytes:
    """For a state, ``how`` may hold the players' ``names`` and a ``lang``."""
    package = re.split(r"\.(?:api|core|rules|analysis|solver)\b", type(thing).__module__)[0]
    import_module(f"{package}.drawing.stills")
    return painter(thing, **how)


def publish(data: dict[str, Any], metadata: dict[str, Any] | None = None) -> None:
    """As an output of the running cell."""
    from IPython.display import display

    show: Any = display
    show(data, metadata=metadata, raw=True)


class Pictured:
    __slots__ = ()

    def _repr_png_(self) -> bytes:
        return picture(self)

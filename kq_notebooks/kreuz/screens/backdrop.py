"""The map under the table and the explorer."""

from functools import lru_cache

from ...screens.frame import Backdrop
from ..drawing.layout import Layout
from ..drawing.railway import background


@lru_cache(maxsize=8)
def backdrop_of(layout: Layout, lang: str) -> Backdrop:
    """Its probes are the layout's squares. All screens with the same map share it."""
    return Backdrop(background(layout, lang), layout.way(layout.squares).tolist(), least_scale=1)

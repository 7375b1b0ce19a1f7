"""The keywords of an import. ``import_board`` explains them."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real

from ....core.checks import instance, sequence, shown, whole_number
from ....core.errors import BadArgument
from ..components import MAX_STATIONS
from .survey import words

ROLES = "start", "end", "length", "time", "speed", "kind"
"""What a column of the connections can hold."""
STATION_ROLES = "name", "lat", "lon", "x", "y"


@dataclass(frozen=True)
class Options:
    start: str | None = None
    end: str | None = None
    length: str | None = None
    time: str | None = None
    speed: str | None = None
    kind: str | None = None
    stations: str | os.PathLike[str] | None = None
    name: str | None = None
    lat: str | None = None
    lon: str | None = None
    x: str | None = None
    y: str | None = None
    flip: bool = False
    swap: bool = False
    routes: str | Sequence[str] | None = None
    hubs: int | None = None
    per_square: float | None = None

    def __post_init__(self) -> None:
        instance(self.flip, bool, "flip")
        instance(self.swap, bool, "swap")
        for role, heading in self.headings(*ROLES, *STATION_ROLES).items():
            instance(heading, str, role)
        if self.hubs is not None:
            whole_number(self.hubs, "hubs", 2, MAX_STATIONS)
        length = self.per_square
        if length is not None and not (isinstance(length, Real) and 1e-9 <= length < math.inf):
            raise BadArgument(words("bad.per_square", given=shown(length)))

    def headings(self, *roles: str) -> dict[str, str]:
        """Those that the user has named. An empty one says that no column has the role."""
        return {role: heading for role in roles if (heading := getattr(self, role)) is not None}

    @property
    def route_names(self) -> list[str]:
        if isinstance(self.routes, str):
            return [self.routes]
        return [] if self.routes is None else list(map(str, sequence(self.routes, "routes")))

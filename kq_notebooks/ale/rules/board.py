"""Every number that is printed on the boards, cards and tiles."""

from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ...core.pictured import Pictured
from ...core.text import Text
from .pieces import Storage


class Numbers(NamedTuple):
    """``numbers.csv`` says what each one means."""

    rounds_for_2: int
    rounds_for_3: int
    rounds_for_4: int
    ducats: int
    start_wood: int
    start_yeast: int
    start_hops: int
    start_water: int
    start_barley: int
    start_brewmaster: int
    track_end: int
    surplus_ducats: int
    resource_copies: int
    monk_copies: int
    sun_factor: int
    spot_brewmaster: int
    spot_resource: int
    spot_ducats: int
    spot_points: int
    card_sale: int
    card_ducats: int
    card_brewmaster: int
    card_barrel_points: int
    large_barrel: int
    small_barrel: int
    goal_brewmaster: int
    goal_markers: int
    goal_ones: int
    goal_fives: int
    goal_same_sheds: int
    goal_different_sheds: int
    goal_cards: int
    goal_kegs: int
    ducats_a_step: int
    kegs: int
    hay: int
    die_faces: int
    kegs_spread: int
    hay_spread: int
    free_places: int
    paid_place: int
    small_bonus: int
    large_bonus: int
    small_value: int
    large_value: int
    short_drive: int
    long_drive: int
    stored_keg_halves: int

    @property
    def starts(self) -> tuple[int, ...]:
        return self.start_wood, self.start_yeast, self.start_hops, self.start_water, self.start_barley

    def rounds(self, seats: int) -> int:
        return (self.rounds_for_2, self.rounds_for_3, self.rounds_for_4)[seats - 2]

    def on(self, tile: Storage) -> int:
        """The number that a storage tile shows; 0 for the supplies."""
        return getattr(self, tile.name.lower(), 0)

    def words(self, tile: Storage) -> Text:
        return Text(f"ale.storage.{tile.effect}", n=self.on(tile))


class Space(NamedTuple):
    kind: str
    """``start``, ``resource``, ``monk``, ``disc`` or ``barrel``."""
    price: int = 0
    letters: str = ""
    second_disc: tuple[int, ...] = ()
    """The numbers of players for which the last round brings a second disc."""


class ShedType(NamedTuple):
    least_sum: int
    brewmaster: int


class Exchange(NamedTuple):
    brewmaster: int
    """The row holds from this spot on; the first row holds before it too."""
    rate: int
    multiplier: int


class Place(NamedTuple):
    kind: str
    """``monastery``, ``house``, ``wood`` or ``inn``."""
    cart_points: int
    keg_points: int = 0


@dataclass(frozen=True, repr=False)
class Board(Pictured):
    """The printed numbers, as ``load_board`` reads them. Give it to any ``board=``."""

    numbers: Numbers
    track: tuple[Space, ...]
    sheds: tuple[ShedType, ...]
    exchanges: tuple[Exchange, ...]
    road: tuple[Place, ...]

    @cached_property
    def inns(self) -> tuple[int, ...]:
        """The inns' places on the road."""
        return tuple(number for number, place in enumerate(self.road) if place.kind == "inn")

    def shed_type(self, fertility: int) -> int:
        return bisect(self.sheds, fertility, key=lambda shed: shed.least_sum) - 1

    def exchange(self, brewmaster: int) -> Exchange:
        return self.exchanges[max(0, bisect(self.exchanges, brewmaster, key=lambda row: row.brewmaster) - 1)]

    def __repr__(self) -> str:
        return f"<Board of Heaven & Ale: {len(self.track)} spaces, a road of {len(self.road)} places>"

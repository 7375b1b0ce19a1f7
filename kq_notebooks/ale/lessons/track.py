"""The production track with a lane for each marker, and the sliders that go with it."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from ...drawing.sketch import INK, WHITE, Box, Sketch, disc, line, merged, rounded
from ...screens.frame import Spot
from ..analysis.tally import track
from ..drawing.art import KIND_PAINT, draw_marker
from ..drawing.plans import FAINT, GOOD, GRID, PALE_GOOD
from ..rules.pieces import RESOURCES
from .bench import AleBench, signed

_LEFT, _LENGTH, _PITCH, _HEIGHT = 128, 900, 30, 266
_LANES = (*(kind.value for kind in RESOURCES), "brewmaster")
_RUN_UP, _TRAIL = "#f0e9d6", "#b3a88c"


def setting(markers: Sequence[int], brewmaster: int, ducats: int) -> dict[str, object]:
    return {**dict(zip(_LANES, (*markers, brewmaster), strict=True)), "ducats": ducats}


class TrackBench(AleBench):
    """A click or a tap on a lane puts its marker there."""

    def _add_track(self, markers: Sequence[int], brewmaster: int, ducats: int) -> None:
        self._track = track(self._board)
        for name, spot in zip(_LANES, (*markers, brewmaster), strict=True):
            self.number(name, spot, self._track[0], self._track[-1])
        self.number("ducats", ducats, 0, 99)

    @property
    def _markers(self) -> tuple[int, ...]:
        return tuple(self.controls[kind].value for kind in RESOURCES)

    def chosen(self, key: str) -> None:
        lane, _, spot = key.removeprefix("show:").partition(":")
        self.controls[lane].value = int(spot)

    @property
    def _rows(self) -> list[Sequence[int]]:
        """On a phone the track is folded into two."""
        columns = ceil(len(self._track) / (2 if self.is_narrow else 1))
        return [self._track[n : n + columns] for n in range(0, len(self._track), columns)]

    def _cells(self, lane: int, first: int, last: int) -> Box:
        """Of spots in one row."""
        below, row = next(
            (n, row)
            for n, row in enumerate(reversed(self._rows))
            if first >= row[0] or row[0] == self._track[0]
        )
        left, right = (_LEFT + (spot - row[0]) * _LENGTH / len(self._track) for spot in (first, last + 1))
        y = (below + 1) * _HEIGHT - 44 - lane * _PITCH - (10 if lane == len(RESOURCES) else 0)
        return Box(left, y - _PITCH / 2, right, y + _PITCH / 2)

    def _spots(self) -> list[Spot]:
        return [
            Spot(f"show:{name}:{spot}", f"{label} {signed(spot)}", self._cells(lane, spot, spot))
            for lane, (name, label) in enumerate((name, self.say(f"control.{name}")) for name in _LANES)
            for spot in self._track
        ]

    def _track_picture(self, markers: Sequence[int], dots: Sequence[int], level: int) -> Sketch:
        """A line leads from each marker to a dot. The column of ``level`` is lit."""
        rows = self._rows
        sketch = Sketch(round(self._cells(0, rows[0][0], rows[0][-1]).right) + 12, len(rows) * _HEIGHT)
        for row in rows:
            self._draw_grid(sketch, row, level)
            self._draw_rates(sketch, row)
        for lane, (kind, here, there) in enumerate(zip(RESOURCES, markers, dots, strict=True)):
            if here != there:
                for row in rows:
                    way = [spot for spot in row if min(here, there) <= spot <= max(here, there)]
                    sketch.add(line([self._middle(lane, spot) for spot in way]), None, _TRAIL, 4)
                sketch.add(disc(self._middle(lane, there), 6.5), KIND_PAINT[kind], INK, 1)
        standing = zip((*RESOURCES, None), (*markers, self.controls["brewmaster"].value), strict=True)
        for lane, (marker, spot) in enumerate(standing):
            with sketch.piece(_LANES[lane], at := self._middle(lane, spot)):
                draw_marker(sketch, marker, at, 13)
        return sketch

    def _middle(self, lane: int, spot: int) -> tuple[float, float]:
        return self._cells(lane, spot, spot).middle

    def _draw_grid(self, sketch: Sketch, row: Sequence[int], level: int) -> None:
        bottom = self._cells(len(RESOURCES) - 1, row[0], row[0]).bottom
        columns = {spot: self._cells(0, spot, spot)._replace(bottom=bottom) for spot in row}
        for paint, spots in groupby(row, lambda spot: WHITE if spot > 0 else _RUN_UP):
            sketch.add(merged(rounded(columns[spot], 0) for spot in spots), paint, GRID)
        if lit := columns.get(level):
            sketch.add(rounded(lit._replace(top=lit.top + 25), 0), PALE_GOOD)
        for spot, box in columns.items():
            ink = INK if spot > 0 else FAINT
            sketch.text(signed(spot), (box.middle[0], box.top + 13), 16, ink, bold=spot == level)
        for lane, name in enumerate(_LANES):
            sketch.text(self.say(f"control.{name}"), (_LEFT - 6, self._middle(lane, row[0])[1]), 17, align=1)

    def _draw_rates(self, sketch: Sketch, row: Sequence[int]) -> None:
        his = self._board.exchange(self.controls["brewmaster"].value)
        for rates, group in groupby(row, self._board.exchange):
            spots = list(group)
            box, lit = self._cells(len(RESOURCES), spots[0], spots[-1]), rates == his
            sketch.add(rounded(box.inset(1), 4), PALE_GOOD if lit else WHITE, GOOD if lit else GRID)
            for drop, words in (12, f"{rates.rate}:1"), (32, f"×{rates.multiplier}"):
                sketch.text(words, (box.middle[0], box.bottom - drop), 16, INK if lit else FAINT, bold=lit)

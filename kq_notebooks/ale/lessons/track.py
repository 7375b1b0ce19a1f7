"""The production track with a lane for each marker, and the sliders that go with it."""

from collections.abc import Sequence
from itertools import groupby

from ...drawing.sketch import INK, WHITE, Box, Sketch, disc, line, merged, rounded
from ...screens.frame import Spot
from ..analysis.tally import track
from ..drawing.art import KIND_PAINT, draw_marker
from ..drawing.plans import FAINT, GOOD, GRID, PALE_GOOD
from ..rules.pieces import RESOURCES
from .bench import AleBench, signed

_LEFT, _RIGHT, _PITCH, _HEIGHT = 96, 1020, 30, 254
_LANES = (*(kind.value for kind in RESOURCES), "brewmaster")
_RUN_UP, _TRAIL = "#f0e9d6", "#b3a88c"


def setting(markers: Sequence[int], brewmaster: int, ducats: int) -> dict[str, object]:
    return {**dict(zip(_LANES, (*markers, brewmaster), strict=True)), "ducats": ducats}


class TrackBench(AleBench):
    """A click on a lane puts its marker there."""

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

    def _x(self, spot: float) -> float:
        return _LEFT + (spot - self._track[0] + 0.5) * (_RIGHT - _LEFT) / len(self._track)

    def _cells(self, lane: int, first: int, last: int) -> Box:
        y = _HEIGHT - 44 - lane * _PITCH - (10 if lane == len(RESOURCES) else 0)
        return Box(self._x(first - 0.5), y - _PITCH / 2, self._x(last + 0.5), y + _PITCH / 2)

    def _spots(self) -> list[Spot]:
        return [
            Spot(f"show:{name}:{spot}", f"{label} {signed(spot)}", self._cells(lane, spot, spot))
            for lane, (name, label) in enumerate((name, self.say(f"control.{name}")) for name in _LANES)
            for spot in self._track
        ]

    def _track_picture(self, markers: Sequence[int], dots: Sequence[int], level: int) -> Sketch:
        """A line leads from each marker to a dot. The column of ``level`` is lit."""
        sketch, top = Sketch(1040, _HEIGHT), self._cells(0, 0, 0).top
        bottom = self._cells(len(RESOURCES) - 1, 0, 0).bottom
        for first, last, paint in (self._track[0], 0, _RUN_UP), (1, self._track[-1], WHITE):
            sketch.add(rounded(Box(self._x(first - 0.5), bottom, self._x(last + 0.5), top), 0), paint)
        sketch.add(
            rounded(Box(self._x(level - 0.5), bottom, self._x(level + 0.5), _HEIGHT - 4), 0), PALE_GOOD
        )
        edges = (self._x(spot + 0.5) for spot in self._track)
        sketch.add(merged(line([(x, bottom), (x, top)]) for x in edges), None, GRID)
        for spot in self._track:
            lit = spot == level
            sketch.text(signed(spot), (self._x(spot), top + 13), 15, INK if spot > 0 else FAINT, bold=lit)
        for lane, name in enumerate(_LANES):
            y = self._cells(lane, 0, 0).middle[1]
            sketch.text(self.say(f"control.{name}"), (_LEFT - 6, y), 15, align=1, room=_LEFT - 10)
        for lane, (kind, here, there) in enumerate(zip(RESOURCES, markers, dots, strict=True)):
            at, other = (self._cells(lane, spot, spot).middle for spot in (here, there))
            if here != there:
                sketch.add(line([at, other]), None, _TRAIL, 4)
                sketch.add(disc(other, 6.5), KIND_PAINT[kind], INK, 1)
            draw_marker(sketch, kind, at, 13)
        self._draw_rates(sketch)
        return sketch

    def _draw_rates(self, sketch: Sketch) -> None:
        lane, brewmaster = len(RESOURCES), self.controls["brewmaster"].value
        for row, group in groupby(self._track, self._board.exchange):
            spots = list(group)
            box, lit = self._cells(lane, spots[0], spots[-1]), brewmaster in spots
            sketch.add(rounded(box.inset(1), 4), PALE_GOOD if lit else WHITE, GOOD if lit else GRID)
            for drop, words in (8, f"{row.rate}:1"), (22, f"×{row.multiplier}"):
                sketch.text(words, (box.middle[0], box.bottom - drop), 14, INK if lit else FAINT, bold=lit)
        draw_marker(sketch, None, self._cells(lane, brewmaster, brewmaster).middle, 13)

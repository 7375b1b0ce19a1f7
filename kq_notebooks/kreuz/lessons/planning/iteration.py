"""Value iteration on the map, with a slider over the sweeps."""

import math

import ipywidgets as widgets
import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex

from ....core.checks import instance
from ....core.text import Text, decimal
from ....drawing.paints import PAINT
from ....drawing.sketch import INK, WHITE, Sketch, disc, stamped
from ....screens.controls import row, stand, styled
from ....screens.html import Html, number_die, tag, together
from ....screens.surfaces import Panel
from ...drawing.railway import blank, draw_stops, draw_tag, draw_trains
from ...drawing.symbols import SQUARES
from ...files.components import load_board
from ...rules.board import Board
from ...rules.movement import Move
from ...rules.network import Place
from ...rules.pieces import Kind, Train
from .easel import Easel
from .sweeps import ROLLS, Sweeps

_SHADES = [to_hex(colour) for colour in colormaps["plasma"](np.linspace(0.97, 0, 16))]
_PAUSE_MS = 650


class ValueIteration(Easel):
    def __init__(self, board: Board, origin: str, destination: str, lang: str) -> None:
        super().__init__(board, lang)
        desk, self._square = self._desk, Place("", origin)
        kinds = [(desk.say(Text(f"kreuz.short.{kind}")), kind) for kind in Kind]
        self._kind = desk.watch(widgets.Dropdown(options=kinds), self._solve)
        self._home = desk.watch(widgets.Dropdown(options=board.stations, value=destination), self._solve)
        self._slider = desk.watch(widgets.IntSlider(3, 0, 3), self._draw)
        self._play = desk.watch(widgets.ToggleButton(description=self._say("sweeps.play")), self._start)
        self._progress, self._sum = Panel(), Panel()
        for control, name in (self._kind, "train"), (self._home, "home"), (self._slider, "sweep"):
            styled(control, "kq-grow").description = self._say(f"sweeps.{name}")
            control.style.description_width = "initial"
        controls = row(self._kind, self._home), row(self._slider, styled(self._play, "kq-snug"))
        self.children = [stand(self._picture, *controls, self._progress, self._sum, desk.notice)]
        self._solve()

    def _solve(self) -> None:
        self._sweeps = sweeps = Sweeps(self._board, self._kind.value, self._home.value)
        trains = map(sweeps.trains_on, self._map.squares)
        self._states = np.array([[sweeps.state(both[end]) for end in (0, -1)] for both in trains])
        self._darkest = math.ceil(sweeps.exact[self._states].min(axis=1).max())
        self._slider.max = sweeps.last
        self._draw()

    def _start(self) -> None:
        if self._play.value and self._slider.value == self._sweeps.last:
            self._slider.value = 0
        self._draw()

    def _act(self, kind: str, key: str, stamp: int) -> None:
        if kind == "tick":
            if self._play.value and stamp == self._slider.value:
                self._slider.value += 1
                self._draw()
            return
        square = self._map.squares[int(key.removeprefix("probe:"))] if key else self._square
        if kind == "point":
            self._explain(square)
        else:
            self._square = square
            self._draw()

    def _draw(self) -> None:
        sweep, layer = self._slider.value, blank(self._map)
        if sweep == self._sweeps.last:
            self._play.value = False
        turns = self._sweeps.turns[sweep][self._states].min(axis=1)
        # A figure stays equal to the number of sweeps for as long as it has had no news from home.
        reached = turns < sweep - 1e-12
        shades = np.minimum(turns / self._darkest * len(_SHADES), len(_SHADES) - 1).astype(int)
        self._shade(layer, np.where(reached, shades, -1).tolist())
        draw_stops(layer, self._map, (self._sweeps.destination,), PAINT["yellow"], INK)
        self._picture.show(layer, stamp=sweep, tick=_PAUSE_MS if self._play.value else None)
        self._layer = layer + self._explain(self._square)
        error = float((self._sweeps.exact[self._states].min(axis=1) - turns).max())
        news = self._say("sweeps.reached", n=int(reached.sum()), all=len(turns), error=error)
        self._progress.show(together(self._scale(), tag("p", news if sweep else self._say("sweeps.zero"))))
        self._summary = self._say(
            "sweeps.summary", train=self._sweeps.kind.word, home=self._sweeps.destination, n=sweep
        )

    def _shade(self, layer: Sketch, shades: list[int]) -> None:
        """Squares keep their shapes, which still tell the colours of the lines apart."""
        layout, groups = self._map, dict[tuple[int, str], list[Place]]()
        for place, shade in zip(layout.squares, shades, strict=True):
            groups.setdefault((shade, layout.network.colour(place) or ""), []).append(place)
        symbols = {str(colour): symbol.path for colour, symbol in SQUARES.items()}
        for (shade, colour), places in sorted(groups.items()):
            angles = [layout.angles.get(place, 0) for place in places]
            path = stamped(
                symbols.get(colour, disc((0, 0), 4)), layout.way(places), 1.16 * layout.unit, angles
            )
            edge = (INK, 1.4) if not colour else (INK, 0.4) if shade >= 0 else ("#b9b39f", 0.7)
            layer.add(path, _SHADES[shade] if shade >= 0 else WHITE, edge[0], edge[1] * layout.unit)

    def _scale(self) -> Html:
        ramp = f"height: 0.9em; border-radius: 3px; background: linear-gradient(90deg, {', '.join(_SHADES)})"
        most = self._say("turns", n=self._darkest)
        return tag("div.kq-line", tag("small", 0), tag("span.kq-wide", style=ramp), tag("small", most))

    def _explain(self, square: Place) -> Sketch:
        """Show how this sweep arrives at the figure of one square. Returns what that adds to the map."""
        sweeps, sweep, layout = self._sweeps, self._slider.value, self._map
        train = min(sweeps.trains_on(square), key=lambda train: sweeps.rank(train, sweep))
        choices = sweeps.choices(train, sweep - 1) if sweep and train.stops else []
        overlay, turns = blank(layout), float(sweeps.turns[sweep][sweeps.state(train)])
        draw_trains(overlay, layout, [(train, PAINT["turquoise"], "")])
        for roll, move in zip(ROLLS, choices, strict=False):
            if move:
                overlay.add(disc(layout.points[move.end], 6.5 * layout.unit), WHITE, INK, 1.2 * layout.unit)
                overlay.text(str(roll), layout.points[move.end], 9.5 * layout.unit, bold=True)
        draw_tag(overlay, layout, train.at, decimal(turns, self._desk.lang))
        self._picture.overlay = overlay.elements()
        heading = self._say("sweeps.figure", place=train.at.words, turns=turns)
        self._sum.show(
            together(
                tag("p.kq-note", tag("b", heading[:1].upper() + heading[1:])),
                self._working(train, choices, sweep) if choices else None,
                tag("p", self._say("sweeps.exact", turns=float(sweeps.exact[sweeps.state(train)]))),
                tag("small", self._say("sweeps.how")),
            )
        )
        return overlay

    def _working(self, train: Train, choices: list[Move | None], sweep: int) -> Html:
        lines, before = [], self._sweeps.turns[sweep - 1]
        figures = [float(before[self._sweeps.state(move.after if move else train)]) for move in choices]
        for roll, move, figure in zip(ROLLS, choices, figures, strict=True):
            words = self._say("sweeps.stay")
            if move:
                words = self._say("sweeps.move", multiplier=move.multiplier, place=move.end.words)
            die = tag("span", number_die(roll), style="display: flex; font-size: 0.6em")
            worth = tag("b", decimal(figure, self._desk.lang))
            lines.append(tag("div.kq-line", die, tag("span.kq-wide", words), worth))
        mean = sum(figures) / len(figures)
        total = tag("p", self._say("sweeps.sum", mean=mean, turns=1 + mean))
        return together(tag("small", self._say("sweeps.best", n=sweep - 1)), *lines, total)


def value_iteration(
    board: Board | None = None, origin: str | None = None, destination: str | None = None, lang: str = "en"
) -> ValueIteration:
    """The expected turns to a destination spreading over the map, sweep by sweep, without event cards.

    The board is Germany unless one is given. A station that is left out is chosen far from the other.
    """
    board = load_board() if board is None else instance(board, Board, "board")
    network = board.network

    def furthest_from(station: str) -> str:
        return max(network.stations, key=network.distances(station).__getitem__)

    start = None if origin is None else network.station(origin)
    end = furthest_from(start or network.stations[0]) if destination is None else network.station(destination)
    return ValueIteration(board, start or furthest_from(end), end, lang)

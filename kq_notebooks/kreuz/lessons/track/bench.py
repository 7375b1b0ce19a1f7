"""What the three screens on a strip of track share: the rules' own words for any square."""

from collections.abc import Sequence

from ....core.text import Text
from ....drawing.sketch import INK, Sketch
from ....screens.bench import Bench
from ....screens.frame import Pointed
from ....screens.html import Html, tag, together
from ...drawing.railway import ALERT
from ...drawing.strip import OURS, Strip, product
from ...rules.movement import Drive, Route
from ...rules.network import Colour
from ...rules.pieces import Kind, Train
from ...rules.reasons import why_not

TRAINS = [(Text(f"kreuz.short.{kind}"), kind) for kind in reversed(Kind)]
COLOURS = [(colour.word, colour) for colour in reversed(Colour)]


class TrackBench(Bench):
    message_prefix = "kreuz.track"
    main_control = "roll"
    holds_probes = True
    _lanes: Sequence[tuple[Strip, Drive]]
    """Each strip of the latest scene with its train, for the question why a square cannot be reached."""
    _invitation = "point"
    _clicked_square = ""
    """Its answer stays up while the sliders move."""

    @property
    def _rows(self) -> int:
        return 2 if self.is_narrow else 1

    def probes(self) -> Sequence[Sequence[float]]:
        return [strip.points[place].tolist() for strip, _ in self._lanes for place in strip.squares]

    def clicked(self, key: str) -> None:
        self._clicked_square = key.removeprefix("show:") if "probe:" in key else ""
        super().clicked(key)

    def pointed(self, key: str) -> Pointed:
        key = key or self._clicked_square
        if self.is_recorded:
            return Pointed(Html())
        if not key.startswith("probe:"):
            return Pointed(tag("small", self.say(self._invitation)))
        squares = [(strip, drive, place) for strip, drive in self._lanes for place in strip.squares]
        strip, drive, place = squares[int(key.removeprefix("probe:"))]
        strip.draw_ring(overlay := Sketch(0, 0), place, INK)
        return Pointed(tag("p", why_not(drive, place).text.say(self.lang), role="status"), overlay)

    def _draw_train(self, layer: Sketch, strip: Strip, key: str, train: Train, paint: str = OURS) -> None:
        with layer.piece(key, strip.points[train.at]):
            strip.draw_train(layer, train, paint)

    def _verdicts(self, layer: Sketch, strip: Strip, drive: Drive, routes: Sequence[Route], y: float) -> Html:
        """An arrow for each route from ``y`` downwards, and a sentence on why it is allowed or refused."""
        sentences, culprits = [], set()
        for lane, route in enumerate(routes):
            allowed = drive.objection(route) is None
            reason = why_not(drive, route.path[-1], route.multiplier)
            strip.draw_arrow(layer, drive.train.at, route, y - 27 * lane, allowed, product(route))
            if reason.culprit and not allowed:
                culprits.add(reason.culprit)
            mark = tag("b", "✓ " if allowed else "✗ ", product(route))
            css = "p.kq-allowed" if allowed else "p.kq-refused"
            sentences.append(tag(css, mark, tag("span", reason.text.say(self.lang))))
        for place in sorted(culprits):
            strip.draw_ring(layer, place, ALERT)
        return together(*sentences)

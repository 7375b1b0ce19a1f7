"""The cart on its road, one place at a time."""

from typing import ClassVar

from ...core.text import Text, joined
from ...drawing.paints import PAINT
from ...drawing.sketch import GOLD, INK, WHITE, Box, Sketch, disc, line, merged, rounded
from ...screens.bench import Shown
from ...screens.frame import Pointed
from ...screens.html import tag, together
from ..analysis.arguments import bonus_tiles, most_load, most_places
from ..drawing.art import draw_cart, draw_piece, draw_place
from ..drawing.plans import FAINT, GOOD, GRID
from ..rules.delivery import Delivery
from ..rules.pieces import Cargo, Piece
from ..rules.scoring import delivery_points
from .bench import AleBench, AnyBoard

_ROAD, _LEFT, _RIGHT = 206, 150, 1010
_DIRT, _GATE = "#dcc9a0", "#9c2f39"


class CartRoad(AleBench):
    examples: ClassVar = {
        "first": {"kegs": 1, "hay": 1},
        "full": {},
        "no_hay": {"hay": 0},
    }

    def __init__(self, board: AnyBoard, lang: str) -> None:
        super().__init__(board, lang)
        most = most_load(most_places(self._board))
        self._stock = self.number("kegs", 3, 0, most), self.number("hay", 3, 0, most)
        self._bonus = self.choice("bonus", 0, [(f"+{n}", n) for n in sorted(bonus_tiles(self._board))])
        self._start_again()

    def _start_again(self) -> None:
        self._delivery = Delivery(most_places(self._board))
        self._steps, self._drives, self._setting_out = 0, 0, False
        self._news = self.text("road.begin")

    def clicked(self, key: str) -> None:
        if key.startswith("show:example:"):
            self._start_again()
        super().clicked(key)

    @property
    def _now(self) -> Delivery:
        """The sliders are the storage, so that it can be filled at any time."""
        return self._delivery._replace(stored=Cargo(*(slider.value for slider in self._stock)))

    def _choices(self) -> list[str]:
        now = self._now
        if not self._steps:
            return [f"show:drive:{roll}" for roll in self._rolls] if now.can_drive else []
        if now.cart or now.load:
            return ["show:step:1"]
        least = 1 if self._setting_out and now.loadable else 0
        return [f"show:load:{kegs}" for kegs in range(now.loadable, least - 1, -1)]

    @property
    def _rolls(self) -> range:
        return range(1, self._board.numbers.die_faces + 1)

    def chosen(self, key: str) -> None:
        if key not in self._choices():
            return
        _, verb, number = key.split(":")
        if verb == "drive":
            self._steps, self._drives = int(number) + self._bonus.value, self._drives + 1
            self._setting_out, self._news = True, self.text("road.drive", n=self._steps)
        elif verb == "load":
            self._load(int(number))
        else:
            self._step()

    def _load(self, kegs: int) -> None:
        self._delivery = self._now.loaded(kegs)
        for slider, count in zip(self._stock, self._delivery.stored, strict=True):
            slider.value = count
        if kegs:
            self._news = self.text("road.loaded", n=kegs)
        else:
            self._news, self._steps = self.text("road.stays", n=self._steps), 0

    def _step(self) -> None:
        before, board = self._delivery, self._board
        self._delivery = after = before.driven(board, 1)[0]
        self._steps, self._setting_out = self._steps - 1, False
        place = board.road[after.cart]
        if kegs := before.load - after.load:
            inn = board.inns.index(after.cart) + 1
            facts = {"inn": inn, "kegs": Text("ale.kegs", n=kegs), "points": place.keg_points}
            self._news = self.text("road.unloads", **facts)
        else:
            key = "road.enters" if after.load else "road.empty"
            self._news = self.text(
                key, n=after.cart, kind=Text(f"ale.place.{place.kind}"), points=place.cart_points
            )

    def scene(self) -> Shown:
        now, choices, sketch = self._now, self._choices(), Sketch(1040, 350)
        self._draw_road(sketch)
        self._draw_cargo(sketch)
        keys = choices if self._steps else [f"show:drive:{roll}" for roll in self._rolls]
        buttons = []
        for key in keys:
            _, verb, number = key.split(":")
            label = self.say(f"road.button.{verb}", n=int(number))
            buttons.append(self._button(key, label, key in choices, main=True))
        points = self._points(sum(delivery_points(self._board, now)))
        summary = self.text("road.summary", cart=now.cart, load=now.load, points=points)
        return Shown(sketch, together(tag("div.kq-line", *buttons)), summary)

    def pointed(self, key: str) -> Pointed:
        now, words = self._now, [self._news]
        if not now.cart and not now.load and (self._steps or not now.loadable):
            words.append(self.text("road.gate" if now.loadable else "road.closed"))
        if self._steps:
            words.append(self.text("road.left", n=self._steps))
        return Pointed(tag("p", joined(words).say(self.lang), role="status"))

    def _x(self, place: float) -> float:
        return _LEFT + (place + 0.5) * (_RIGHT - _LEFT) / len(self._board.road)

    def _draw_road(self, sketch: Sketch) -> None:
        board, now = self._board, self._now
        loop = rounded(Box(_LEFT - 12, _ROAD - 96, _RIGHT + 12, _ROAD), 16)
        sketch.add(loop, None, _DIRT, 3, dashes=(6, 7))
        sketch.add(line([(_LEFT, _ROAD), (_RIGHT, _ROAD)]), None, _DIRT, 26)
        sketch.text(self.say("road.at_inn"), (14, 322), 15, FAINT, align=0, room=200)
        sketch.text(self.say("road.place"), (14, _ROAD - 36), 15, FAINT, align=0, room=116)
        sketch.text(self.say("road.on_cart"), (14, _ROAD - 68), 15, FAINT, align=0, room=116)
        for n, place in enumerate(board.road):
            x = self._x(n)
            draw_place(sketch, place.kind, (x, _ROAD + 62), 22)
            sketch.add(disc((x, _ROAD), 6), WHITE, FAINT)
            sketch.text(str(n), (x, _ROAD - 36), 16, FAINT)
            points = place.cart_points
            sketch.text(str(points), (x, _ROAD - 68), 20, GOOD if points else FAINT, bold=points > 0)
        for inn, kegs in zip(board.inns, now.delivered, strict=True):
            words = f"{kegs} × {board.road[inn].keg_points}"
            sketch.text(words, (self._x(inn), 322), 19, GOOD if kegs else FAINT, bold=kegs > 0, room=60)
        for gate in 0.5, *(inn - 0.5 for inn in board.inns):
            sketch.add(line([(self._x(gate), _ROAD - 18), (self._x(gate), _ROAD + 18)]), None, _GATE, 5)
        for ahead in range(1, self._steps + 1):
            sketch.add(disc((self._x((now.cart + ahead) % len(board.road)), _ROAD), 9), GOLD, INK)
        draw_cart(sketch, PAINT["violet"], (self._x(now.cart) - 2, _ROAD + 8), 23, now.load)

    def _draw_cargo(self, sketch: Sketch) -> None:
        now = self._now
        sketch.text(self.say("road.storage"), (14, 48), 15, FAINT, align=0, room=116)
        slots = [(_LEFT + 8 + 44 * slot, 48) for slot in range(now.places)]
        sketch.add(merged(rounded(Box.around(at, 20), 5) for at in slots), WHITE, GRID)
        pieces = [Piece.KEG] * now.stored.kegs + [Piece.HAY] * now.stored.hay
        for at, piece in zip(slots, pieces, strict=False):
            draw_piece(sketch, piece, at, 15)
        inns, storage, cart = points = delivery_points(self._board, now)
        parts = self.say("road.parts", inns=inns, cart=cart, storage=self._points(storage))
        total = self.say("road.total", n=self._drives, points=self._points(sum(points)))
        sketch.text(total, (_RIGHT + 12, 64), 22, align=1, bold=True, room=420)
        sketch.text(parts, (_RIGHT + 12, 32), 17, FAINT, align=1, room=420)


def cart_road(board: AnyBoard = None, lang: str = "en") -> CartRoad:
    """Drive the cart through its gates, one place at a time.

    Args:
        board: A board, or a folder with corrected numbers.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, to be shown as a cell's last line.

    Raises:
        KqError: An argument cannot be used.

    >>> from kq_notebooks.ale.lessons import cart_road
    >>> cart_road()
    <Cart on place 0 with a load of 0: 1.5 VP>
    """
    return CartRoad(board, lang)

from dataclasses import dataclass

from kq_notebooks.core.game import State, not_an_action, random_bot
from kq_notebooks.core.players import PLAYER_COLOURS
from kq_notebooks.core.text import Text
from kq_notebooks.drawing.sketch import INK, Sketch, disc
from kq_notebooks.files.game import StoredGame
from kq_notebooks.screens.frame import Backdrop
from kq_notebooks.screens.html import Html, button, together
from kq_notebooks.screens.plugin import GamePlugin
from kq_notebooks.screens.view import Scene, View


@dataclass(frozen=True)
class Heap(State):
    left: int = 10
    seat: int = 0
    turn: int = 1
    chance = None

    @property
    def is_over(self):
        return not self.left

    @property
    def winners(self):
        return (1 - self.seat,) if self.is_over else ()

    def apply_unchecked(self, action):
        return Heap(self.left - action, 1 - self.seat, self.turn + 1)

    def _decisions(self):
        return [1, 2][: self.left]

    def _legal(self, action):
        if str(action) not in map(str, self._decisions()):
            raise not_an_action(action, 1)
        return int(action)


class Pebbles(StoredGame):
    name, seats, rules_version = "pebbles", range(2, 3), 1

    def __init__(self):
        self.bots = {"greedy": lambda heap, rng: heap.left % 3 or 1, "random": random_bot}

    def start(self, seats, /):
        return Heap()

    def rematch(self, state):
        return Heap()

    def narrate(self, step, names):
        return Text("pebbles.takes", name=names[step.before.seat], n=step.action)

    def record(self, start):
        return {"options": {}, "components": {}}

    def recorded_options(self, record):
        return {}

    def describe(self, state):
        return [("left", state.left)], [[], []]

    def placed(self, opening, position):
        return Heap(position.table.number("left", 0, 10, 10), position.seat, position.turn)


class PebblesView(View):
    colours = PLAYER_COLOURS

    @staticmethod
    def cover(values, lang):
        return Sketch(110, 20)

    def backdrop(self):
        return Backdrop(self.cover({}, self.lang))

    def still(self):
        return self.scene(False, False).layer.png()

    def scene(self, at_hand, setting_chance):
        layer = Sketch(110, 20)
        for n in range(self.state.left):
            layer.add(disc((10 + 10 * n, 10), 4), INK)
        takes = (button(f"do:{n}", n) for n in self.state.legal_actions() if at_hand)
        return Scene(layer, (), None, together(*takes), Html())


class PebblesPlugin(GamePlugin):
    game = Pebbles()
    state_class = Heap

    def view(self):
        return PebblesView


PLUGIN = PebblesPlugin()

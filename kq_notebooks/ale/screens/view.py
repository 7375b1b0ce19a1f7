"""What is chosen, what is lit, and what a click or a pointing finger means."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...core.match import Match
from ...core.text import Text, joined
from ...drawing.sketch import Box, Sketch
from ...screens.coaching import COACH
from ...screens.frame import Backdrop, Pointed, Spot
from ...screens.html import Html, tag, together
from ...screens.view import Field, Scene, View, own_tables
from ..drawing import art, backdrop, layout
from ..drawing import monastery as drawing
from ..drawing.layout import Target
from ..files.components import COLUMNS, load_board
from ..rules.actions import Action, Arrange, Disc, Go, Plain, Plant, Play, Sell, Take, read_action
from ..rules.garden import SHEDS
from ..rules.legality import objection
from ..rules.pieces import RING, Storage, Tile
from ..rules.position import Phase
from ..rules.state import State
from ..rules.words import choice_in_words, consequences, gains, points
from . import meanings
from .coach_panel import Coaching
from .panels import Panels

_RECOMMENDED = "#e0114f"


class AleView(View[State]):
    def __init__(self, match: Match, lang: str, coached: bool) -> None:
        super().__init__(match, lang, coached)
        self.coaching = Coaching(match, coached)
        self._boxes = layout.targets(self.state.board, self.state.expansion)
        self._targets = list(self._boxes)
        self._spots = [
            Spot(f"probe:{number}", self.say(f"ale.table.part.{target.part}", n=target.number), box)
            for number, (target, box) in enumerate(self._boxes.items())
        ]
        self._at_hand = False
        self._choose_afresh()

    @staticmethod
    def fields(folder: Path) -> list[Field]:
        boards = own_tables(folder, Text("ale.table.form.ours"), *COLUMNS)
        parts = [(Text("ale.table.form.with"), True), (Text("ale.table.form.without"), False)]
        return [
            Field("expansion", Text("ale.table.form.game"), parts),
            Field("board", Text("ale.table.form.board"), boards),
        ]

    @staticmethod
    def options(values: Mapping[str, Any], colours: Sequence[str]) -> dict[str, Any]:
        return {"expansion": values["expansion"], "board": values["board"] or None, "colours": colours}

    @staticmethod
    def cover(values: Mapping[str, Any], lang: str) -> Sketch:
        return backdrop.background(load_board(values["board"] or None), values["expansion"], lang)

    @property
    def colours(self) -> Sequence[str]:
        return self.state.setup.colours

    def backdrop(self) -> Backdrop:
        sketch = backdrop.background(self.state.board, self.state.expansion, self.lang)
        return Backdrop(sketch, [box.middle for box in self._boxes.values()])

    def is_thrown_by_hand(self) -> bool:
        return self.state.phase is Phase.ROLL

    def reading_time(self) -> int:
        return 1100 if self.state.turn else 400

    # What is chosen

    @property
    def _decision(self) -> tuple[int, int]:
        """It stays the same while other seats hand in their arrangements."""
        return self.match.tree.here, self.state.seat

    def _choose_afresh(self) -> None:
        """The player who is due and, on a space with tiles, the first that can be paid for."""
        state, self._chosen_for = self.state, self._decision
        self._seat = (*state.winners, state.seat)[0]
        legal = [] if state.chance or state.phase is Phase.ARRANGE else state.legal_actions()
        self._legal = dict.fromkeys(legal)
        self._tile: Tile | None = next((each.tile for each in self._legal if isinstance(each, Plant)), None)
        self._undecided: list[Action] = []
        """The actions that the last click could mean, where there are several."""
        self._arrangement, self._selling = list(Storage), False
        self._lifted: int | None = None

    @property
    def _is_choosing(self) -> bool:
        return self._at_hand and self._seat == self.state.seat and self.state.to_move is not None

    def _meant(self, target: Target) -> Sequence[Action]:
        return meanings.meant(self.state, target, self._tile) if self._is_choosing else []

    def _allowed(self, target: Target) -> list[Action]:
        return self._open_among(self._meant(target))

    def _open_among(self, meant: Sequence[Action]) -> list[Action]:
        """Further clicks narrow down what an earlier one left open."""
        allowed = [action for action in meant if action in self._legal]
        return [action for action in allowed if action in self._undecided] or allowed

    def click(self, key: str) -> object:
        match key.split(":"):
            case ["show", "coach", *_]:
                self.coaching.click(key)
            case ["show", "seat", seat]:
                self._seat = int(seat)
            case ["show", "tile", number]:
                self._tile = self.state.lots[self.state.space].tiles[int(number)]
                self._seat, self._undecided = self.state.seat, []
                if self.coaching.hinting:
                    self.coaching.click("hint")
            case ["show", "swap", place]:
                self._swap(int(place))
            case ["show", "sell"]:
                self._selling = not self._selling
            case ["show", "all"]:
                self._undecided = []
            case ["probe", number]:
                return self._clicked(self._targets[int(number)])
        return None

    def _clicked(self, target: Target) -> Action | None:
        if self.state.phase is Phase.ARRANGE and target.part == "hex" and target.number in SHEDS:
            self._swap(SHEDS.index(target.number))
        allowed = self._allowed(target)
        self._undecided = allowed if len(allowed) > 1 else []
        return None if self._undecided else next(iter(allowed or self._meant(target)), None)

    def _swap(self, place: int) -> None:
        if (lifted := self._lifted) is not None:
            tiles = self._arrangement
            tiles[lifted], tiles[place] = tiles[place], tiles[lifted]
        self._lifted = place if lifted is None else None

    # What is shown

    def scene(self, at_hand: bool, setting_chance: bool) -> Scene:
        state, coaching, self._at_hand = self.state, self.coaching, at_hand
        if self._chosen_for != self._decision:
            self._choose_afresh()
        panels = Panels(state, self.match.names, self.colours, self.lang)
        coaching.begin_scene()
        if (advice := coaching.advice()) and isinstance(advice[0].action, Plant):
            self._tile = advice[0].action.tile
        layer = drawing.position(state, self.match.names, self._seat, self.lang)
        if self._is_choosing:
            self._light(layer)
        for target in meanings.touched(state, advice[0].action) if advice else ():
            drawing.draw_mark(layer, self._boxes[target], _RECOMMENDED)
        spots = self._spots + self._tile_spots(layer)
        turn = panels.result() if state.is_over else self._turn(panels, setting_chance)
        side = coaching.side(panels, panels.players(self._seat))
        turn = together(turn, coaching.note(self.lang))
        return Scene(layer, spots, layout.INSIDE, turn, side, working=coaching.waiting is not None)

    def _light(self, layer: Sketch) -> None:
        """Light up what can be clicked, and veil the spaces where the figure cannot stop."""
        state = self.state
        if state.phase is Phase.ARRANGE:
            self._light_storage_tiles(layer)
        for target, box in self._boxes.items():
            if not (meant := meanings.meant(state, target, self._tile)):
                continue
            first = next(iter(self._open_among(meant)), None)
            if isinstance(first, Plant):
                art.draw_coin(layer, state.price(state.space, first.tile, first.spot), box.middle, 9.5)
            elif first and (not self._undecided or first in self._undecided):
                drawing.draw_lit(layer, target, box)
            elif not first and target.part == "space":
                drawing.draw_veil(layer, box)

    def _light_storage_tiles(self, layer: Sketch) -> None:
        drawing.draw_storage_tiles(layer, self.state.board.numbers, tuple(self._arrangement), self.lang)
        sheds = [Target("hex", shed) for shed in SHEDS]
        for target in sheds:
            drawing.draw_lit(layer, target, self._boxes[target])
        if self._lifted is not None:
            drawing.draw_mark(layer, self._boxes[sheds[self._lifted]])

    def _tile_spots(self, layer: Sketch) -> list[Spot]:
        tiles = self.state.lots[self.state.space].tiles if self._at_hand and self._tile else ()
        boxes = [Box.around(at, size) for at, size in layout.tiles_in(self.state.space, len(tiles))]
        if self._tile in tiles:
            drawing.draw_mark(layer, boxes[tiles.index(self._tile)])
        return [Spot(f"show:tile:{n}", tile.words.say(self.lang), boxes[n]) for n, tile in enumerate(tiles)]

    def _turn(self, panels: Panels, setting_chance: bool) -> Html:
        state, coaching = self.state, self.coaching
        if not self._at_hand:
            return together(panels.turn_banner(), panels.thinking())
        if state.chance:
            return together(panels.turn_banner(), panels.chance(setting_chance))
        sales = [action for action in self._legal if isinstance(action, Sell)]
        listed = [
            action
            for action in self._undecided or self._legal
            if not isinstance(action, Sell) and (not isinstance(action, Plant) or action.tile == self._tile)
        ]
        if self._selling:
            choices = panels.choices(sales)
        elif advice := coaching.advice():
            choices = panels.hints(advice)
        elif state.phase is Phase.ARRANGE:
            choices = panels.arrangement(self._arrangement, self._lifted)
        else:
            choices = together(panels.tiles(self._tile), panels.choices(listed))
        tools = panels.tools(
            bool(self._undecided), self._selling if sales else None, coaching.hint_button(panels)
        )
        return together(panels.turn_banner(), panels.question(bool(self._undecided)), choices, tools)

    # Why, and why not

    def point(self, key: str) -> Pointed:
        state = self.state
        if key.startswith("do:") and state.to_move is not None and state.phase is not Phase.ARRANGE:
            return self._explained(read_action(key.removeprefix("do:")))
        if key.startswith("probe:"):
            return self._pointed_at(self._targets[int(key.removeprefix("probe:"))])
        if key.startswith("show:tile:"):
            tile = state.lots[state.space].tiles[int(key.removeprefix("show:tile:"))]
            base = tile.fertility or state.board.track[state.space].price
            return self._said(
                meanings.say("prices", tile=tile.words, shade=base, sun=base * state.board.numbers.sun_factor)
            )
        if not key.startswith(COACH) and self.coaching.advice():
            return self._said(Text("ale.table.coach.how"))
        return self._said(Text(f"ale.table.how.{state.phase}", **state.board.numbers._asdict()))

    def _pointed_at(self, target: Target) -> Pointed:
        state, allowed = self.state, self._allowed(target)
        if len(allowed) == 1:
            return self._explained(allowed[0])
        if not allowed and (refused := self._meant(target)) and (reason := objection(state, refused[0])):
            return self._said(reason, Text("ale.table.why_not"))
        if state.phase is Phase.ARRANGE and self._is_choosing:
            state = state.apply(state.combined([Arrange(tuple(self._arrangement))] * len(state.players)))
        return self._said(meanings.about(state, self._seat, target))

    def _explained(self, action: Action) -> Pointed:
        state, heading = self.state, Text("ale.table.heading", what=choice_in_words(self.state, action))
        marked = meanings.touched(state, action) if self._seat == state.seat else []
        if isinstance(action, Go):
            return self._said(
                meanings.about(state, state.seat, Target("space", action.position % RING)), heading, marked
            )
        after, numbers = state.apply_unchecked(action), state.board.numbers
        parts = [Text("ale.table.gives", gains=gained)] if (gained := gains(state, after)) else []
        parts += consequences(state, after)
        base_is_open = any(isinstance(each, Plant | Disc) or each is Plain.CLAIM for each in self._legal)
        if isinstance(action, Play | Sell):
            parts.append(meanings.say(f"card.{action.card}", **numbers._asdict()))
        elif isinstance(action, Plant):
            parts.append(
                meanings.about(state, state.seat, marked[0] if marked else Target("hex", action.spot))
            )
        elif base_is_open and (isinstance(action, Take) or action is Plain.DRIVE):
            parts.append(Text("ale.table.skips_base"))
        then, now = (points(each.score(state.seat).total) for each in (state, after))
        parts.append(
            Text("ale.table.score_stays" if then == now else "ale.table.score_changes", then=then, now=now)
        )
        return self._said(joined(parts), heading, marked)

    def _said(self, text: Text, heading: Text | None = None, marked: Sequence[Target] = ()) -> Pointed:
        overlay = backdrop.blank(self.state.expansion)
        for target in marked:
            drawing.draw_mark(overlay, self._boxes[target])
        return Pointed(
            together(heading and tag("b", heading.say(self.lang), " "), text.say(self.lang)), overlay
        )

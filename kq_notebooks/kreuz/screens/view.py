"""Kreuz und Quer at the table: what is chosen, what is lit, and what a click or a pointing finger means."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from ...core.coach import Advice
from ...core.game import Step
from ...core.match import Match
from ...core.text import Text
from ...drawing.paints import ink_on
from ...drawing.sketch import Box, Sketch
from ...files.openings import described, game_of
from ...files.positions import Position
from ...files.saves import restarted
from ...screens.coaching import COACH
from ...screens.frame import Backdrop, Pointed, Spot
from ...screens.html import Html, button, tag, together
from ...screens.view import Field, Scene, View, own_tables
from ..drawing import railway
from ..drawing.layout import layout_of
from ..files.components import load_board
from ..rules.actions import Plain
from ..rules.movement import Move
from ..rules.network import Place
from ..rules.pieces import Kind, Rules, Train
from ..rules.reasons import Reason, why
from ..rules.state import Phase, State
from .backdrop import backdrop_of
from .coach_panel import Coaching, hints
from .panels import Panels, icon_css
from .placing import PLACING, Placing

_ZOOMED_AT_LEAST = 75


class KreuzView(View[State]):
    def __init__(self, match: Match, lang: str, coached: bool) -> None:
        super().__init__(match, lang, coached)
        self.coaching = Coaching(match, coached)
        self._placing: Placing | None = None
        self.layout = layout_of(self.state.board)
        self.chosen: tuple[int, Kind] | None = None
        self.undecided: list[Move] = []
        """The moves that end on the square that was clicked, where there are several."""
        self._chosen_in: State | None = None
        self._at_hand = False
        self._best: Move | None = None

    @property
    def state(self) -> State:
        """The one that is shown, which may be a draft."""
        return self._placing.state if self._placing else super().state

    @property
    def colours(self) -> Sequence[str]:
        return self.state.setup.colours

    @staticmethod
    def fields(folder: Path) -> list[Field]:
        boards = own_tables(folder, Text("kreuz.form.germany"), "lines")
        return [
            Field("board", Text("kreuz.form.board"), boards),
            Field(
                "short",
                Text("kreuz.form.length"),
                [(Text("kreuz.form.full"), False), (Text("kreuz.form.short"), True)],
            ),
            *(Field(rule.name, Text(f"kreuz.form.{rule.name}")) for rule in fields(Rules)),
            Field("play_on", Text("kreuz.form.play_on")),
        ]

    @staticmethod
    def options(values: Mapping[str, Any], colours: Sequence[str]) -> dict[str, Any]:
        return {
            "board": values["board"] or None,
            "rules": Rules(**{rule.name: values[rule.name] for rule in fields(Rules)}),
            "colours": colours,
            "short": values["short"],
            "play_on": values["play_on"],
        }

    @staticmethod
    def cover(values: Mapping[str, Any], lang: str) -> Sketch:
        return railway.background(layout_of(load_board(values["board"] or None)), lang)

    def backdrop(self) -> Backdrop:
        return backdrop_of(self.layout, self.lang)

    def css(self) -> str:
        return icon_css(self.colours)

    def is_thrown_by_hand(self) -> bool:
        return self.state.phase is Phase.ROLL

    def reading_time(self) -> int:
        return 2800 if self.state.hand and self.state.hand.event else 900

    # What is chosen

    def _last_round(self) -> list[Step]:
        """The moves and passes of the other players since this one's last turn, latest first."""
        steps = []
        for ply in reversed(range(self.match.ply)):
            step = self.match.tree.step(ply)
            if self.state.turn - step.before.turn > len(self.state.players):
                break
            if isinstance(step.action, Move) or step.action is Plain.PASS:
                steps.append(step)
        return steps

    def _choose_afresh(self) -> None:
        """Before the roll, the train just moved; after it, the player's last train if that can move."""
        state, moved = self.state, [step for step in self._last_round() if isinstance(step.action, Move)]
        if state.phase in (Phase.MOVE, Phase.EVENT):
            running = [train.kind for train in state.players[state.seat].trains if train.stops]
            able = [move.train.kind for move in state.moves()] or running
            favourites = [step.action.train.kind for step in moved if step.before.seat == state.seat]
            if self.chosen and self.chosen[0] == state.seat:
                favourites.insert(0, self.chosen[1])
            self.chosen = state.seat, next(kind for kind in (*favourites, *able) if kind in able)
        else:
            self.chosen = (moved[0].before.seat, moved[0].action.train.kind) if moved else None

    def _train(self) -> Train | None:
        if not self.chosen:
            return None
        seat, kind = self.chosen
        return next(train for train in self.state.players[seat].trains if train.kind is kind)

    def _is_choosing(self) -> bool:
        return (
            self.state.phase is Phase.MOVE and self.chosen is not None and self.chosen[0] == self.state.seat
        )

    def _moves(self) -> list[Move]:
        """The chosen train's moves, nearest to home first."""
        train = self._train() if self._is_choosing() else None
        moves = [move for move in self.state.moves() if move.train == train]
        return sorted(moves, key=lambda move: (-move.squares_saved, move.gwb))

    def _moves_meant(self, key: str) -> list[Move]:
        """The moves that a key stands for; of those with the same result, the one that costs least."""
        if key.startswith("do:"):
            return [move for move in self.state.moves() if key == f"do:{move}"]
        square, results = self.layout.squares[int(key.removeprefix("probe:"))], dict[Train, Move]()
        for move in self._moves():
            if self.layout.network.square(move.end) == square:
                results.setdefault(move.after, move)
        return list(results.values())

    def click(self, key: str) -> object:
        self.undecided = []
        if key == "places":
            setup = replace(self.state.setup, play_on=True)
            return restarted(self.match, self.match.setting.start.changed(setup=setup))
        if self._placing or key.startswith(PLACING):
            return self._placed(key)
        if key.startswith(COACH):
            self.coaching.click(key)
            return None
        if key.startswith("show:"):
            _, seat, kind = key.split(":")
            self.chosen = int(seat), Kind(kind)
            return None
        moves = self._moves_meant(key) if self._at_hand else []
        if len(moves) == 1:
            return moves[0]
        self.undecided = moves
        return None

    # Placing trains by hand

    def _placed(self, key: str) -> Match | None:
        placing, match = self._placing, self.match
        if not placing or key == f"{PLACING}cancel":
            self._placing = None if placing else Placing(self.state)
        elif key == f"{PLACING}play":
            position = Position(described(match, placing.state.changed(turn=1)))
            start = game_of(match).placed(State.opening(self.state.setup), position)
            return match.begun(match.setting._replace(start=start, position=position.text), match.coached)
        elif key.startswith((f"{PLACING}square:", "probe:")):
            placing.put(self.layout.squares[int(key.rpartition(":")[2])])
        elif key.startswith(PLACING):
            placing.click(key)
        else:
            _, seat, kind = key.split(":")
            placing.choose(int(seat), Kind(kind))
        return None

    def _placing_scene(self, placing: Placing) -> Scene:
        """Every square can be clicked, and no train, because a second click on one turns it round."""
        layout, self.chosen = self.layout, placing.chosen
        panels = Panels(placing.state, self.match.names, self.colours, self.lang)
        boxes = (Box.around(layout.points[square], 4.5 * layout.unit) for square in layout.squares)
        spots = [
            Spot(f"{PLACING}square:{n}", square.words.say(self.lang), box)
            for n, (square, box) in enumerate(zip(layout.squares, boxes, strict=True))
        ]
        return Scene(
            self._layer([])[0], spots, self._focus([]), placing.panel(panels), panels.duty_cards(self.chosen)
        )

    # What is shown

    def scene(self, at_hand: bool, setting_chance: bool) -> Scene:
        state, self._at_hand = self.match.state, at_hand
        if self._chosen_in is not state:
            self._chosen_in, self.undecided, self._placing = state, [], None
            self._choose_afresh()
        if self._placing:
            return self._placing_scene(self._placing)
        coaching, panels = self.coaching, Panels(state, self.match.names, self.colours, self.lang)
        coaching.begin_scene()
        advice, had_advice = coaching.advice(), self._best
        self._best = advice[0].action if advice and isinstance(advice[0].action, Move) else None
        if self._best and self._best != had_advice:
            self.chosen = state.seat, self._best.train.kind
        moves = self._moves()
        layer, spots = self._layer(moves)
        turn = panels.result() if state.is_over else self._turn(panels, moves, advice, setting_chance)
        side = coaching.side(panels, panels.duty_cards(self.chosen))
        turn = together(turn, coaching.note(self.lang))
        return Scene(layer, spots, self._focus(moves), turn, side, working=coaching.waiting is not None)

    def _layer(self, moves: list[Move]) -> tuple[Sketch, list[Spot]]:
        state, layout, train = self.state, self.layout, self._train()
        layer = railway.blank(layout)
        if self.chosen and train and train.stops:
            railway.draw_ribbon(
                layer, layout, railway.shortest_path(layout, train), self.paint(self.chosen[0])
            )
        for step in self._last_round():
            if isinstance(step.action, Move) and state.turn - step.before.turn < len(state.players):
                railway.draw_trail(layer, layout, step.action, self.paint(step.before.seat))
        running = [
            (seat, each) for seat, player in enumerate(state.players) for each in player.trains if each.stops
        ]
        keys = [(seat, each.kind) for seat, each in running]
        pieces = [(each, self.paint(seat), str(seat + 1)) for seat, each in running]
        boxes = railway.draw_trains(
            layer, layout, pieces, keys.index(self.chosen) if self.chosen in keys else None
        )
        spots = [
            Spot(f"show:{seat}:{kind}", f"{self.match.names[seat]}: {kind.word.say(self.lang)}", box)
            for (seat, kind), box in zip(keys, boxes, strict=True)
        ]
        if self.chosen and train:
            paint = self.paint(self.chosen[0])
            railway.draw_stops(layer, layout, train.stops, paint, ink_on(paint))
        railway.draw_lit(layer, layout, moves)
        if self._best:
            railway.draw_route(layer, layout, self._best.train.at, self._best.path, allowed=True)
        for square in dict.fromkeys(layout.network.square(move.end) for move in moves[::-1] if self._at_hand):
            box = Box.around(layout.points[square], 7 * layout.unit)
            spots.append(Spot(f"probe:{self.layout.squares.index(square)}", square.words.say(self.lang), box))
        return layer, spots

    def _focus(self, moves: list[Move]) -> Box | None:
        if not (train := self._train()):
            return None
        around = Box.around(self.layout.points[train.at], _ZOOMED_AT_LEAST * self.layout.unit)
        ends = Box.around(self.layout.way([train.at, *(move.end for move in moves)]), 22 * self.layout.unit)
        return Box.around([around, ends])

    def _turn(self, panels: Panels, moves: list[Move], advice: list[Advice], setting_chance: bool) -> Html:
        state = self.state
        parts = [panels.turn_banner(), panels.dice()]
        if not self._at_hand:
            parts.append(panels.thinking())
        elif state.chance:
            parts.append(panels.chance(setting_chance))
            if setting_chance and state.phase is Phase.ROLL:
                parts.append(button(f"{PLACING}begin", self.say("kreuz.positions.placing.begin")))
        elif advice:
            parts += [hints(panels, advice), self.coaching.hint_button(panels)]
        else:
            every = state.moves()
            listed = [panels.move(move, first=n == 0) for n, move in enumerate(self.undecided or moves)]
            without_moves = "other_train" if every else "stuck"
            note = "which" if moves else without_moves
            parts += [
                panels.tabs(self.chosen, every),
                tag("p.kq-note", self.say(f"kreuz.table.{note}")) if self.undecided or not moves else None,
                tag("div.kq-list", *listed) if listed else None,
                panels.trade_or_pass(not every, self.coaching.hint_button(panels)),
            ]
        if state.winners and self._at_hand:
            parts.append(
                button("rematch", self.say("kreuz.table.stop_here", name=self.match.names[state.ranking[-1]]))
            )
        return together(*parts)

    # Why, and why not

    def point(self, key: str) -> Pointed:
        train = self._train()
        if self._placing or key.startswith(PLACING):
            return Pointed(together(self.say("kreuz.positions.placing.how")))
        if key.startswith("show:") and not key.startswith(COACH):
            return self._about_train(key)
        if not key.startswith(("do:", "probe:")):
            return self._at_rest()
        if moves := self._moves_meant(key):
            move, overlay = moves[0], railway.blank(self.layout)
            reason = why(self.state.drive(move.train), move.route)
            railway.draw_route(overlay, self.layout, move.train.at, move.path, allowed=True)
            railway.draw_tag(overlay, self.layout, move.end, f"{move.route.points} × {move.multiplier}")
            return self._explained("kreuz.table.why", move.end, reason, overlay)
        if key.startswith("do:") or not train or not train.stops or not self._is_choosing():
            return self._at_rest()
        return self._refused(train, self.layout.squares[int(key.removeprefix("probe:"))])

    def _refused(self, train: Train, square: Place) -> Pointed:
        overlay, reason = railway.blank(self.layout), self.state.why_not(train, square)
        if reason.path:
            railway.draw_route(overlay, self.layout, train.at, reason.path, allowed=False)
        return self._explained(
            "kreuz.table.why_not", reason.path[-1] if reason.path else square, reason, overlay
        )

    def _explained(self, heading: str, place: Place, reason: Reason, overlay: Sketch) -> Pointed:
        if reason.culprit:
            railway.draw_culprit(overlay, self.layout, reason.culprit)
        if heading == "kreuz.table.why_not":
            railway.draw_cross(overlay, self.layout, place)
        return Pointed(
            together(tag("b", self.say(heading, place=place.words)), " ", reason.text.say(self.lang)), overlay
        )

    def _about_train(self, key: str) -> Pointed:
        _, seat, kind = key.split(":")
        other = next(train for train in self.state.players[int(seat)].trains if train.kind == kind)
        facts = {
            "train": other.kind.word,
            "place": other.at.words,
            "n": self.state.board.squares_to_go(other),
        }
        return Pointed(
            together(tag("b", self.match.names[int(seat)]), ": ", self.say("kreuz.table.about", **facts))
        )

    def _at_rest(self) -> Pointed:
        state, latest = self.state, self._last_round()[:1]
        if self.coaching.advice():
            return Pointed(together(self.say("kreuz.coach.how")))
        if state.phase is Phase.MOVE and self._at_hand:
            return Pointed(
                together(self.say("kreuz.table.how" if state.points > 0 else "kreuz.table.no_points"))
            )
        if not latest:
            return Pointed(together(self.say("kreuz.table.welcome")))
        before, action, _ = latest[0]
        if not isinstance(action, Move):
            return Pointed(
                together(self.match.setting.game.narrate(latest[0], self.match.names).say(self.lang))
            )
        heading = f"{self.match.names[before.seat]}, {action.train.kind.word.say(self.lang)}:"
        reason = why(before.drive(action.train), action.route)
        return Pointed(together(tag("b", heading), " ", reason.text.say(self.lang)))

"""Which train gets this roll? Choose, then see what each answer costs."""

import random
from urllib.parse import quote

from ....core.checks import instance, whole_number
from ....core.errors import BadArgument
from ....core.match import MAX_SEED
from ....core.text import Text, decimal
from ....drawing.paints import PAINT
from ....drawing.sketch import INK
from ....screens.controls import stand
from ....screens.html import Html, button, number_die, tag, together
from ....screens.surfaces import Panel, Spot
from ...analysis.solver import Plan, solve
from ...drawing.railway import blank, draw_ribbon, draw_route, draw_stops, draw_tag, draw_trains
from ...drawing.symbols import train_icon
from ...files.components import load_board
from .easel import Easel
from .questions import draw_question, pose
from .sweeps import ROLLS

_COLOURS = ("yellow", "turquoise", "pink")
_AS_GOOD = 0.005


class Dispatcher(Easel):
    def __init__(self, plan: Plan, seed: int, lang: str) -> None:
        super().__init__(plan.board, lang)
        self._plan, self._rng = plan, random.Random(seed)
        self._costs: list[float] = []
        self._panel, self._stamp = Panel(self._hear), 0
        self.children = [stand(self._picture, self._panel, self._desk.notice)]
        self._ask()

    def _ask(self) -> None:
        self._question = draw_question(self._plan, self._rng)
        self._keys = {f"give:{answer}": answer for answer in (*range(len(self._plan.trains)), None)}
        self._summary = self._say("quiz.question", n=self._question.roll)
        self._show(together(*map(self._offer, self._keys)))

    def _act(self, kind: str, key: str, stamp: int) -> None:
        if stamp != self._stamp:
            return
        if kind == "point":
            self._point(key)
        elif kind == "click" and key == "next":
            self._ask()
        elif kind == "click" and key in self._keys and self._keys[key] in self._question.answers:
            self._reveal(self._keys[key])

    def _show(self, content: Html, spots: bool = True) -> None:
        layout, question, layer = self._map, self._question, blank(self._map)
        running = {
            n: (train, PAINT[_COLOURS[n]], "") for n, train in enumerate(question.trains) if train.stops
        }
        for index, option in question.answers.items():
            if index is not None and option.move:
                draw_ribbon(layer, layout, (option.move.train.at, *option.move.path), running[index][1])
        for train, paint, _ in running.values():
            draw_stops(layer, layout, train.stops, paint, INK)
        boxes = zip(running, draw_trains(layer, layout, running.values()), strict=True)
        self._layer, self._stamp = layer, self._stamp + 1
        self._picture.show(
            layer, [Spot(f"give:{n}", self._name(n), box) for n, box in boxes if spots], self._stamp
        )
        heading = tag("div.kq-line", number_die(question.roll), tag("h3.kq-wide", self._summary))
        score = self._say(
            "quiz.score",
            right=sum(cost < _AS_GOOD for cost in self._costs),
            n=len(self._costs),
            lost=float(sum(self._costs)),
        )
        footer = tag("small", score if self._costs else self._say("quiz.how"))
        self._panel.show(together(heading, content, footer), self._stamp)

    def _point(self, key: str) -> None:
        overlay, options = blank(self._map), self._question.answers
        if move := next((o.move for answer, o in options.items() if key == f"give:{answer}"), None):
            draw_route(overlay, self._map, move.train.at, move.path, allowed=True)
            draw_tag(
                overlay, self._map, move.end, f"{move.route.points} × {move.multiplier} = {len(move.path)}"
            )
        self._picture.overlay = overlay.elements()

    # One answer in words

    def _name(self, answer: int | None) -> str:
        key = "kreuz.table.pass" if answer is None else f"kreuz.short.{self._question.trains[answer].kind}"
        return self._desk.say(Text(key))

    def _icon(self, answer: int | None) -> Html:
        if answer is None:
            return tag("span.kq-icon")
        picture = quote(train_icon(self._question.trains[answer].kind, _COLOURS[answer]))
        return tag("span.kq-icon", style=f'background-image: url("data:image/svg+xml,{picture}")')

    def _described(self, answer: int | None) -> Html:
        option = self._question.answers.get(answer)
        if answer is None:
            words = self._say("quiz.nobody" if option else "quiz.must_move")
        elif not (train := self._question.trains[answer]).stops:
            words = self._say("quiz.arrived")
        else:
            left = Text("kreuz.squares", n=self._board.squares_to_go(train))
            words = self._say("quiz.stuck", left=left, home=train.stops[-1])
            if option and (move := option.move):
                words = self._say(
                    "quiz.drives" if move.stops else "quiz.arrives",
                    left=left,
                    home=train.stops[-1],
                    multiplier=move.multiplier,
                    squares=Text("kreuz.squares", n=len(move.path)),
                    after=self._board.squares_to_go(move.after),
                )
        name = tag("b", self._name(answer), style="display: block")
        return together(
            tag("span", self._icon(answer), style="font-size: 1.5em"), tag("span.kq-wide", name, words)
        )

    def _offer(self, key: str) -> Html:
        answer = self._keys[key]
        if answer not in self._question.answers:
            return tag("div.kq-line", self._described(answer), style="padding: 0.3em 0.5em; opacity: 0.65")
        return button(
            key,
            self._described(answer),
            css=".kq-line",
            style="text-align: left",
            data_point=key,
            data_primary=True,
            data_hotkey="p" if answer is None else answer + 1,
        )

    # The solution

    def _reveal(self, chosen: int | None) -> None:
        question, self._keys = self._question, {}
        self._costs.append(cost := question.cost(chosen))
        verdict = "quiz.right" if cost < _AS_GOOD else "quiz.wrong"
        rough = not all(option.exact for option in question.answers.values())
        content = together(
            tag("p.kq-note", self._say(verdict, best=self._name(question.best), cost=cost), role="status"),
            *(self._ranked(answer, answer == chosen) for answer in question.answers),
            tag("small", self._say("quiz.rough")) if rough else None,
            tag("small", self._say("quiz.other_rolls")),
            tag("div.kq-dice", *map(self._best_for, ROLLS)),
            button("next", self._say("quiz.next"), css=".kq-main", data_primary=True, data_hotkey="n"),
        )
        self._show(content, spots=False)

    def _ranked(self, answer: int | None, chosen: bool) -> Html:
        question = self._question
        option, cost = question.answers[answer], question.cost(answer)
        share = 100 * cost / max(1, *map(question.cost, question.answers))
        mark = "" if option.exact else "≈ "
        loss = self._say("quiz.best") if cost < _AS_GOOD else f"{mark}+{decimal(cost, self._desk.lang)}"
        figures = (
            tag("b", loss, style="display: block"),
            tag("small", mark, self._say("quiz.to_go", turns=option.turns)),
        )
        style = (
            f"padding: 0.2em 0.4em; border-radius: 4px; "
            f"border: 2px solid var({'--kq-gold' if chosen else '--kq-tint'}); "
            f"background: linear-gradient(270deg, #e0114f38 {share:.0f}%, transparent 0)"
        )
        return tag(
            "div.kq-line",
            self._described(answer),
            tag("span", *figures, style="text-align: right"),
            style=style,
            data_point=f"give:{answer}",
            aria_current=chosen and "true",
        )

    def _best_for(self, roll: int) -> Html:
        best = pose(self._plan, self._question.trains, roll).best
        die = tag("span", number_die(roll), style="font-size: 0.7em")
        stacked = "display: grid; justify-items: center"
        return tag("span", die, self._icon(best), tag("small", self._name(best)), style=stacked)


def dispatcher(plan: Plan | None = None, seed: int = 0, lang: str = "en") -> Dispatcher:
    """A quiz on positions from a plan for two or three trains; by default, three journeys across Germany."""
    seed = whole_number(seed, "seed", -MAX_SEED, MAX_SEED)
    if plan is None:
        board = load_board()
        journeys = [
            ("express", "München", ["Fulda", "Erfurt", "Berlin"]),
            ("eilzug", "Saarbrücken", ["Kassel", "Cottbus"]),
            ("freight", "Köln", ["Hannover", "Hamburg"]),
        ]
        plan = solve(board, [board.train(*journey) for journey in journeys])
    if sum(bool(train.stops) for train in instance(plan, Plan, "plan").trains) < 2:
        raise BadArgument(Text("kreuz.planning.quiz.one_train"))
    return Dispatcher(plan, seed, lang)

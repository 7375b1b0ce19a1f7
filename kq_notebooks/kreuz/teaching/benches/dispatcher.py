"""Positions in which it matters which train gets the roll."""

import random
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from ....core.checks import instance
from ....core.errors import BadArgument
from ....core.text import Text
from ....drawing.sketch import INK, PAINT, Box, Sketch
from ....screens.frame import WHY, Frame, Panel, Pointed, Spot
from ....screens.html import Html, button, number_die, tag, together
from ...drawing.railway import blank, draw_ribbon, draw_route, draw_stops, draw_tag, draw_trains
from ...drawing.symbols import train_icon
from ...files.components import load_board
from ...rules.movement import moves
from ...rules.pieces import Train
from ...solver.plan import Option, Plan, solve
from .map_lesson import MapLesson
from .value_iteration import ROLLS

_CLEAR_LEAD = 0.05
_LONGEST_GAME = 300


class Question(NamedTuple):
    trains: tuple[Train, ...]
    roll: int
    answers: dict[int | None, Option]
    """The best move of each train that can move, by its index, and passing as None; the best first."""

    @property
    def best(self) -> int | None:
        return next(iter(self.answers))

    def cost(self, answer: int | None) -> float:
        """The expected turns that this answer gives away."""
        return max(0.0, self.answers[answer].turns - self.answers[self.best].turns)


def pose(plan: Plan, trains: tuple[Train, ...], roll: int) -> Question:
    """The plan ignores other trains, so moves that they block are left out here."""
    answers: dict[int | None, Option] = {}
    options = plan.options(roll, trains)
    for index, train in enumerate(trains):
        others = [other for n, other in enumerate(trains) if n != index and other.stops]
        free = {move.after for move in moves(plan.board, train, roll, others, rules=plan.rules)}
        for option in options:
            if option.move and option.move.train == train and option.move.after in free:
                answers.setdefault(index, option)
    if not (answers and plan.rules.must_move):
        answers = {None: Option(None, *plan.estimate(trains)), **answers}
    return Question(trains, roll, dict(sorted(answers.items(), key=lambda item: round(item[1].turns, 9))))


def draw_question(plan: Plan, rng: random.Random) -> Question:
    """A turn from a well-played game; if possible, one with a clear answer."""
    trains, turns = plan.trains, list[Question]()
    while sum(bool(train.stops) for train in trains) > 1 and len(turns) < _LONGEST_GAME:
        turns.append(turn := pose(plan, trains, rng.randint(1, 6)))
        if move := turn.answers[turn.best].move:
            trains = tuple(move.after if n == turn.best else train for n, train in enumerate(trains))
    clear = [turn for turn in turns if len(turn.answers) > 2 and turn.cost([*turn.answers][1]) >= _CLEAR_LEAD]
    return rng.choice(clear or turns)


_COLOURS = ("yellow", "turquoise", "pink")
_AS_GOOD = 0.005


class Dispatcher(MapLesson):
    """Each question is a series of its own."""

    remembered = ("_given",)
    recorded_series = 40

    def __init__(self, plan: Plan, seed: int | None, lang: str) -> None:
        super().__init__(plan.board, lang, seed)
        self._plan, self._rng = plan, random.Random(self.seed)
        self._costs: list[float] = []
        """Of the answers so far."""
        self._keys = {f"give:{answer}": answer for answer in (*range(len(plan.trains)), None)}
        self._posed = [self._next_questions()]
        self._given = ""
        """The key of the answer, once there is one."""

    def _next_questions(self) -> tuple[Question, list[Question]]:
        """A question, and its position with every roll."""
        question = draw_question(self._plan, self._rng)
        return question, [pose(self._plan, question.trains, roll) for roll in ROLLS]

    def _ask(self, questions: tuple[Question, list[Question]]) -> None:
        self._posed.append(questions)
        self.series, self._given = self.series + 1, ""

    @property
    def _question(self) -> Question:
        while len(self._posed) <= self.series:  # a recording begins with any series
            self._posed.append(self._next_questions())
        return self._posed[self.series][0]

    @property
    def _cost(self) -> float:
        """Of the answer that was given."""
        return self._question.cost(self._keys[self._given])

    def recorded_clicks(self) -> list[str]:
        if not self._given:
            return [key for key, answer in self._keys.items() if answer in self._question.answers]
        return ["next"]

    def mark(self) -> bool | None:
        return self._cost < _AS_GOOD if self._given else None

    def clicked(self, key: str) -> None:
        if key == "next" and self.is_recorded:
            self.series, self._given = self.series + 1, ""
        elif key == "next" and self._given and not self.is_busy:
            self.later(self._next_questions, self._ask)
        elif not self._given and key in self._keys and self._keys[key] in self._question.answers:
            self._given = key
            self._costs.append(self._cost)

    def summary(self) -> Text:
        return self.text("quiz.summary", n=self.series + 1)

    def still(self) -> bytes:
        layer, _ = self._layer()
        return (self._backdrop.sketch + layer).png()

    def draw(self) -> Frame:
        question, costs = self._question, self._costs
        title = tag("h3.kq-wide", self.say("quiz.question", n=question.roll))
        right = sum(cost < _AS_GOOD for cost in costs)
        score = self.say("quiz.score", right=right, n=len(costs), lost=float(sum(costs)))
        words = together(
            tag("div.kq-line", number_die(question.roll), title),
            self._solution() if self._given else together(*map(self._offer, self._keys)),
            tag("small", score) if costs and not self.is_recorded else None,
        )
        layer, spots = self._layer()
        driven = (option.move for option in question.answers.values() if option.move)
        places = [train.at for train in question.trains if train.stops]
        places += [place for move in driven for place in move.path]
        focus = Box.around(self._map.way(places), 45 * self._map.unit)
        frame = self._framed(layer, [Panel("question", words), WHY], () if self._given else spots, focus)
        return frame._replace(about=(len(costs), self._given))

    def _layer(self) -> tuple[Sketch, list[Spot]]:
        layout, question, layer = self._map, self._question, blank(self._map)
        running = {
            n: (train, PAINT[_COLOURS[n]], "") for n, train in enumerate(question.trains) if train.stops
        }
        for index, option in question.answers.items():
            if index is not None and option.move:
                draw_ribbon(layer, layout, (option.move.train.at, *option.move.path), PAINT[_COLOURS[index]])
        for train, paint, _ in running.values():
            draw_stops(layer, layout, train.stops, paint, INK)
        boxes = zip(running, draw_trains(layer, layout, running.values()), strict=True)
        return layer, [Spot(f"give:{n}", self._name(n), box) for n, box in boxes]

    def pointed(self, key: str) -> Pointed:
        overlay, option = blank(self._map), self._question.answers.get(self._keys.get(key))
        if option and (move := option.move):
            draw_route(overlay, self._map, move.train.at, move.path, allowed=True)
            product = f"{move.route.points} × {move.multiplier} = {move.route.squares}"
            draw_tag(overlay, self._map, move.end, product)
        if self.is_recorded and self._given:
            return Pointed(Html(), overlay)
        if key not in self._keys:
            return Pointed(tag("small", self.say("quiz.compare" if self._given else "quiz.how")), overlay)
        return Pointed(tag("div.kq-line.kq-answer", self._described(self._keys[key])), overlay)

    # One answer in words

    def _name(self, answer: int | None) -> str:
        key = "kreuz.table.pass" if answer is None else f"kreuz.short.{self._question.trains[answer].kind}"
        return Text(key).say(self.lang)

    def _icon(self, answer: int | None) -> Html:
        if answer is None:
            return tag("span.kq-icon")
        picture = quote(train_icon(self._question.trains[answer].kind, _COLOURS[answer]))
        return tag("span.kq-icon", style=f'background-image: url("data:image/svg+xml,{picture}")')

    def _described(self, answer: int | None) -> Html:
        option = self._question.answers.get(answer)
        if answer is None:
            words = self.say("quiz.nobody" if option else "quiz.must_move")
        elif not (train := self._question.trains[answer]).stops:
            words = self.say("quiz.arrived")
        else:
            left = Text("kreuz.squares", n=self._board.squares_to_go(train))
            words = self.say("quiz.stuck", left=left, home=train.stops[-1])
            if option and (move := option.move):
                words = self.say(
                    "quiz.drives" if move.stops else "quiz.arrives",
                    left=left,
                    home=train.stops[-1],
                    multiplier=move.multiplier,
                    squares=Text("kreuz.squares", n=len(move.path)),
                    after=self._board.squares_to_go(move.after),
                )
        return together(self._icon(answer), tag("span.kq-wide", tag("b", self._name(answer)), words))

    def _offer(self, key: str) -> Html:
        answer = self._keys[key]
        if answer not in self._question.answers:
            return tag("div.kq-line.kq-answer.kq-ruled-out", self._described(answer))
        return button(
            key,
            self._described(answer),
            css=".kq-line.kq-answer",
            data_point=key,
            data_primary=True,
            data_hotkey="p" if answer is None else answer + 1,
        )

    # The solution

    def _solution(self) -> Html:
        question, chosen, cost = self._question, self._keys[self._given], self._cost
        verdict = "quiz.right" if cost < _AS_GOOD else "quiz.wrong"
        rough = not all(option.exact for option in question.answers.values())
        return together(
            tag("p.kq-note", self.say(verdict, best=self._name(question.best), cost=cost), role="status"),
            *(self._ranked(answer, answer == chosen) for answer in question.answers),
            tag("small", self.say("quiz.rough")) if rough else None,
            tag("small", self.say("quiz.other_rolls")),
            tag("div.kq-dice", *map(self._best_for, self._posed[self.series][1])),
            button("next", self.say("quiz.next"), css=".kq-main", data_primary=True, data_hotkey="n"),
        )

    def _ranked(self, answer: int | None, chosen: bool) -> Html:
        question = self._question
        option, cost = question.answers[answer], question.cost(answer)
        share = 100 * cost / max(1, *map(question.cost, question.answers))
        mark = "" if option.exact else "≈ "
        loss = self.say("quiz.best") if cost < _AS_GOOD else mark + self.say("quiz.loss", turns=cost)
        figures = tag("b", loss), tag("small", mark, self.say("quiz.to_go", turns=option.turns))
        return tag(
            "div.kq-line.kq-answer.kq-ranked",
            self._described(answer),
            tag("span", *figures),
            style=f"--kq-cost: {share:.0f}%",
            data_point=f"give:{answer}",
            aria_current=chosen and "true",
        )

    def _best_for(self, question: Question) -> Html:
        best = question.best
        return tag("span", number_die(question.roll), self._icon(best), tag("small", self._name(best)))


@cache
def _usual_plan() -> Plan:
    board = load_board()
    journeys = [
        ("express", "München", ["Fulda", "Erfurt", "Berlin"]),
        ("eilzug", "Saarbrücken", ["Kassel", "Cottbus"]),
        ("freight", "Köln", ["Hannover", "Hamburg"]),
    ]
    return solve(board, [board.train(*journey) for journey in journeys])


def dispatcher(plan: Plan | None = None, seed: int | None = None, lang: str = "en") -> Dispatcher:
    """The quiz "Which train gets this roll?". Choose, and see what each answer costs.

    Args:
        plan: From ``kreuz.solve``, for two or three trains. By default, three journeys across Germany.
        seed: The same seed gives the same questions. Without one, they are new each time.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, to be shown as a cell's last line.

    Raises:
        KqError: An argument cannot be used, or fewer than two of the plan's trains are under way.

    >>> from kq_notebooks.kreuz.lessons import dispatcher
    >>> dispatcher()
    <Which train gets the roll? Question 1>
    """
    plan = _usual_plan() if plan is None else instance(plan, Plan, "plan")
    if sum(bool(train.stops) for train in plan.trains) < 2:
        raise BadArgument(Text("kreuz.planning.quiz.one_train"))
    return Dispatcher(plan, seed, lang)

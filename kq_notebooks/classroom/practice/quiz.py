"""The quiz: a question, its picture and the answers to click."""

from ...core.text import Text
from ...drawing.exercises import HEIGHT, WIDTH, zoomed
from ...drawing.sketch import PAPER, Box, Sketch, rounded
from ...screens.bench import Bench, Shown
from ...screens.html import Html, button, tag, together
from ...screens.question import LETTERS
from ...screens.surfaces import Panel
from .syllabus import Syllabus

_ROW = "display: flex; flex-wrap: wrap; gap: 0.4em"
_MARKED = {"✓": "#3d9970", "✗": "#e0114f"}


class Quiz(Bench):
    _FOLDER = "practice"

    def __init__(self, syllabus: Syllabus, lang: str) -> None:
        super().__init__(lang)
        self._questions, self._number_now = syllabus.exercises(), 0
        self._marks: dict[str, list[bool]] = {topic: [] for topic in syllabus.topics}
        self._prompt, self._answers, self._tally = Panel(), Panel(self._hear), Panel()
        self._next()
        self._open()
        below = self._answers, self._words, self._tally, self._desk.notice
        self.children = [self._prompt, self._picture, *below]

    def _next(self) -> None:
        self._game, self._topic, self._question = next(self._questions)
        self._number_now += 1
        self._chosen: int | None = None

    def _clicked(self, key: str) -> None:
        """A key begins with its question's number, so a late click cannot answer the next question."""
        number, _, what = key.partition(":")
        if number != str(self._number_now):
            return
        if what != "next" and self._chosen is None:
            self._chosen = LETTERS.index(what)
            self._marks[self._topic].append(self._chosen == self._question.right)
        elif what == "next" and self._chosen is not None:
            self._next()

    def _draw(self) -> None:
        super()._draw()
        heading = self._say("heading", n=self._number_now, game=self._game)
        prompt = tag("p", self._desk.say(self._question.prompt), style="font-size: 1.2em; min-height: 2.6em")
        self._prompt.show(together(tag("small", heading), prompt))
        answers = map(self._answer, range(len(self._question.choices)))
        self._answers.show(tag("div", *answers, self._chosen is not None and self._onwards(), style=_ROW))
        self._tally.show(tag("small", self._score()))

    def _scene(self) -> Shown:
        picture = self._question.position.picture(self._desk.lang, solved=self._chosen is not None)
        spare = (HEIGHT - picture.height) / 2
        layer = Sketch(WIDTH, HEIGHT, zoomed(picture, Box(0, -spare, WIDTH, HEIGHT - spare), 1).shapes)
        summary = Text("practice.summary", n=self._number_now, prompt=self._question.prompt)
        return Shown(layer, self._verdicts(), summary)

    def _still(self) -> bytes:
        """Without a kernel there is only the picture, so it carries the question too."""
        still = Sketch(WIDTH, HEIGHT + 76) + self._shown.layer
        labels = (self._desk.say(choice.label) for choice in self._question.choices)
        choices = "      ".join(f"{letter}: {label}" for letter, label in zip(LETTERS, labels, strict=False))
        still.add(rounded(Box(0, HEIGHT, WIDTH, still.height), 0), PAPER)
        still.text(self._desk.say(self._question.prompt), (12, HEIGHT + 54), 18, align=0, room=WIDTH - 24)
        still.text(choices, (12, HEIGHT + 22), 18, align=0, bold=True, room=WIDTH - 24)
        return still.png(scale=1)

    def _answer(self, index: int) -> Html:
        letter, style = LETTERS[index], "flex: 1 1 9em; padding: 0.55em; font-size: 1.15em; "
        words = tag("b", letter), " \u00a0", self._desk.say(self._question.choices[index].label)
        if self._chosen is None:
            key = f"{self._number_now}:{letter}"
            return button(key, *words, style=style, data_hotkey=letter.lower(), data_primary=not index)
        mark = "✓" if index == self._question.right else "✗" if index == self._chosen else ""
        style += f"box-shadow: inset 0 0 0 3px {_MARKED[mark]}" if mark else "opacity: 0.6"
        return tag("button", *words, f" {mark}", style=f"{style}; pointer-events: none", disabled=True)

    def _onwards(self) -> Html:
        key, style = f"{self._number_now}:next", "padding: 0.45em 0.8em"
        return button(key, self._say("next"), css=".kq-main", style=style, data_primary=True, data_hotkey="n")

    def _verdicts(self) -> Html:
        """Why a wrong answer is wrong, and then why the right one is right."""
        if self._chosen is None:
            return Html()
        right, lines = self._question.right, []
        for index in dict.fromkeys([self._chosen, right]):
            css, key = ("p.kq-allowed", "right") if index == right else ("p.kq-refused", "wrong")
            why = tag("span", self._desk.say(self._question.choices[index].why))
            mark = tag("b", self._say(key, letter=LETTERS[index]), style="width: 8.4em")
            lines.append(tag(css, mark, why, role="status"))
        return together(*lines)

    def _score(self) -> str:
        marks = [mark for its in self._marks.values() for mark in its]
        if not marks:
            return self._say("how")
        topics = [
            f"{self._say(f'{topic}.name')} {sum(its)}/{len(its)}" for topic, its in self._marks.items() if its
        ]
        return " · ".join([self._say("tally", right=sum(marks), n=len(marks)), *topics])

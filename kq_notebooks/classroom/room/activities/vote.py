"""Any question, with choices or a number."""

import re
import statistics
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from matplotlib.ticker import MaxNLocator

from ....core.checks import fold, instance, sequence
from ....core.errors import BadArgument
from ....core.text import Text, decimal
from ....screens.controls import Control, TextArea
from ....screens.frame import Frame
from ....screens.html import Html, button, field, tag, together
from ..pieces import bars, page
from ..roster import Pupil
from ..state import RoomState, Viewer
from .activity import Activity

MOST_CHOICES = 12
MOST_LETTERS = 500
_MOST_BARS = 8
_NUMBER = re.compile(r"-?[0-9]{1,12}([.,][0-9]{1,6})?")


class Vote(Activity):
    kind = "vote"

    def __init__(self, room: RoomState, settings: dict[str, Any]) -> None:
        super().__init__(room, settings)
        self._question = _words(settings["question"], "question")
        self._choices = [line.strip() for line in settings["choices"].splitlines() if line.strip()]
        if self._choices and not 2 <= len(self._choices) <= MOST_CHOICES:
            raise BadArgument(self.text("bad.count", most=MOST_CHOICES, n=len(self._choices)))
        if len({fold(_words(choice, "choices")) for choice in self._choices}) < len(self._choices):
            raise BadArgument(self.text("bad.twice"))

    @staticmethod
    def settings_for(question: object, choices: object) -> dict[str, Any]:
        """From the arguments of ``room.ask``."""
        given = () if choices is None else sequence(choices, "choices")
        lines = [" ".join(_words(str(choice), "choices").split()) for choice in given]
        return {"question": _words(question, "question"), "choices": "\n".join(lines)}

    @classmethod
    def fields(cls, folder: Path, lang: str) -> list[Control[Any]]:
        return [TextArea(f"vote.{name}", cls.text(name)) for name in ("question", "choices")]

    @property
    def title(self) -> str:
        return self._question

    def clicked(self, viewer: Viewer, pupil: Pupil, key: str) -> None:
        """Until the result is shown, a pupil can think again."""
        verb, _, what = key.partition(":")
        self.record(pupil, 1, self._choices[int(what)] if verb == "vote" else _read(what, self.room.lang))

    def for_pupil(self, viewer: Viewer, pupil: Pupil) -> Frame:
        own = (self.answer_of(pupil, 1) or {}).get("answer")
        receipt = own is not None and tag("p.kq-counted", self.say("counted", answer=self._written(own)))
        if self.is_shown:
            return page(self._question, self._result(), receipt, about=self)
        choices = (button(f"vote:{n}", each, pressed=each == own) for n, each in enumerate(self._choices))
        asking = (
            tag("div.kq-ballot", *choices)
            if self._choices
            else field("guess:", self.say("number"), self.common("send"))
        )
        return page(
            self._question,
            asking,
            receipt,
            own is not None and tag("small", self.common("change")),
            about=self,
        )

    def for_projector(self, viewer: Viewer) -> Frame:
        choices = tag("ul", *(tag("li", choice) for choice in self._choices))
        return page(self._question, self._result() if self.is_shown else choices, self.progress())

    def controls(self) -> Html:
        """The teacher's screen may be on the wall too, so the result is hidden here as well."""
        if self.is_shown:
            return together(self.progress(), self._result())
        return together(self.progress(), self.missing(), self.show_button())

    def _written(self, answer: object) -> str:
        if isinstance(answer, str):
            return answer
        assert isinstance(answer, int | float)
        digits = len(f"{answer:.6f}".rstrip("0").partition(".")[2])
        return decimal(answer, self.room.lang, digits)

    def _result(self) -> Html:
        given = [each["answer"] for each in self.answers(1).values()]
        if self._choices:
            return bars((choice, given.count(choice)) for choice in self._choices)
        if not given:
            return Html()
        middle, mean = (self._written(round(of(given), 2)) for of in (statistics.median, statistics.fmean))
        return together(bars(self._classes(given)), tag("p", self.say("middle", median=middle, mean=mean)))

    def _classes(self, numbers: Sequence[float]) -> list[tuple[str, int]]:
        """A bar for each number or, if there are many, for each class. The outliers share two at the ends."""
        if len(counts := Counter(numbers)) <= _MOST_BARS:
            return [(self._written(number), counts[number]) for number in sorted(counts)]
        low, *_, high = statistics.quantiles(counts, n=8, method="inclusive")
        edges = MaxNLocator(_MOST_BARS - 2, steps=[1, 2, 5, 10]).tick_values(low, high)
        words = [self._written(round(float(edge), 6)) for edge in edges]
        between = (self.say("between", low=low, high=high) for low, high in pairwise(words))
        labels = [self.say("below", high=words[0]), *between, self.say("above", low=words[-1])]
        places = Counter(sum(number >= round(edge, 6) for edge in edges) for number in numbers)
        return [(label, places[n]) for n, label in enumerate(labels) if places[n] or 0 < n < len(edges)]


def _words(given: object, name: str) -> str:
    words = instance(given, str, name).strip().encode(errors="replace").decode()
    if not 0 < len(words) <= MOST_LETTERS:
        raise BadArgument(Text(f"room.vote.bad.{name}", most=MOST_LETTERS))
    return words


def _read(typed: str, lang: str) -> float:
    """Either decimal mark will do, unless the other language's could be grouping thousands."""
    text = typed.strip().replace("−", "-")
    thousands = "," if Text("core.decimal_mark").say(lang) == "." else "."
    if not _NUMBER.fullmatch(text) or re.fullmatch(rf"-?[1-9]\d?\d?[{thousands}]\d\d\d", text):
        raise BadArgument(Text("room.vote.bad.number", given=typed))
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number

"""The room's dice experiment: everybody drives an express, and the class's mean nears the expected value."""

from pathlib import Path
from typing import Any

import numpy as np

from ...classroom.room.activities.activity import Activity, Column, StoredRound
from ...classroom.room.pieces import on_paper, page
from ...classroom.room.roster import Pupil
from ...classroom.room.state import Viewer
from ...classroom.room.store import Answer
from ...core.text import decimal
from ...screens.controls import Checkbox, Control, Dropdown, Slider
from ...screens.frame import Frame
from ...screens.html import Html, button, number_die, tag, together
from ...screens.question import Question
from ..rules.network import Colour
from ..rules.state import FACES
from .benches.rolling import RollChart


class Dice(Activity):
    """A round is one turn, and each pupil takes theirs at their own pace."""

    kind = "dice"

    @classmethod
    def fields(cls, folder: Path, lang: str) -> list[Control[Any]]:
        colours = [(cls.text("line", colour=colour.word, n=colour.speed), colour.value) for colour in Colour]
        return [
            Slider("dice.turns", cls.text("turns"), 10, 1, 30),
            Dropdown("dice.colour", cls.text("colour"), None, colours),
            Checkbox("dice.mean", cls.text("with_mean"), True),
        ]

    @classmethod
    def columns(cls, stored: StoredRound) -> list[Column]:
        speed = Colour(stored.settings["colour"]).speed
        prompt = cls.text("column", title=stored.title, n=stored.number, speed=speed)
        return [stored.column(Question(prompt.say(stored.lang), "number"))]

    @property
    def _speed(self) -> int:
        return Colour(self.settings["colour"]).speed

    @property
    def _shows_mean(self) -> bool:
        """Otherwise it is about relative frequencies alone. Format 1 has no such setting."""
        return bool(self.settings.get("mean", True))

    @property
    def _expected(self) -> float:
        return self._speed * sum(FACES) / len(FACES)

    @property
    def _turns(self) -> range:
        return range(1, self.settings["turns"] + 1)

    def _all_turns(self) -> list[Answer]:
        """Everybody's turns, in the order in which they were rolled."""
        turns = (answer for turn in self._turns for answer in self.answers(turn).values())
        return sorted(turns, key=lambda answer: answer["order"])

    def clicked(self, viewer: Viewer, pupil: Pupil, key: str) -> None:
        turn = int(key.removeprefix("roll:"))
        squares = self._speed * self.chance(pupil.number, turn).choice(FACES)
        self.record(pupil, turn, squares, order=len(self.room.store.answers))

    def for_pupil(self, viewer: Viewer, pupil: Pupil) -> Frame:
        driven = [answer["answer"] for turn in self._turns if (answer := self.answer_of(pupil, turn))]
        done, parts = len(driven), list[object]()
        if done < len(self._turns) and not self.is_shown:
            label = self.say("roll", n=done + 1, of=len(self._turns))
            parts.append(
                button(f"roll:{done + 1}", label, css=".kq-main", data_repeats="die", data_primary=True)
            )
        if driven:
            points = driven[-1] // self._speed
            working = tag("b", self.say("working", points=points, speed=self._speed, n=driven[-1]))
            parts += [
                tag("div.kq-line.kq-rolled", number_die(points), working, data_turn=done),
                tag("progress", value=sum(driven), max=len(self._turns) * max(FACES) * self._speed),
                tag("p", (" + " if self._shows_mean else ", ").join(map(str, driven))),
                tag("p.kq-counted", self._own_result(driven)),
            ]
        return page(self._task(), *parts, self.is_shown and self._finding(), about=(self, done))

    def _own_result(self, driven: list[int]) -> str:
        if not self._shows_mean:
            return self.say("own_sixes", sixes=self._sixes(driven), n=len(driven))
        return self.say("own_mean", total=sum(driven), n=len(driven), mean=sum(driven) / len(driven))

    def _sixes(self, driven: list[int]) -> int:
        return driven.count(max(FACES) * self._speed)

    def _task(self) -> str:
        key = "task" if self._shows_mean else "task_shares"
        return self.say(key, colour=Colour(self.settings["colour"]).word, speed=self._speed)

    def _finding(self) -> Html:
        """What the class is to work out is not given away before the teacher shows it."""
        squares = [answer["answer"] for answer in self._all_turns()]
        if self._shows_mean:
            found = self.say("mean", n=len(squares), mean=sum(squares) / len(squares)) if squares else ""
            value = decimal(self._expected, self.room.lang, 1)
            theory = self.say("expected", speed=self._speed, value=value)
        else:
            facts = {"n": len(squares), "sixes": self._sixes(squares)}
            share = decimal(100 * facts["sixes"] / max(1, len(squares)), self.room.lang, 1)
            found, theory = self.say("sixes", **facts), self.say("share", share=share)
        return tag("p", found, self.is_shown and tag("b", " ", theory))

    def for_projector(self, viewer: Viewer) -> Frame:
        driven = np.array([answer["answer"] for answer in self._all_turns()], np.int64)
        possible = self._speed * np.array(FACES)
        shows_theory = self.is_shown and self._shows_mean
        chart = RollChart(driven, possible, self._speed, shows_theory, shows_mean=self._shows_mean)
        picture = on_paper(chart.sketch(viewer.is_narrow, viewer.lang), self._task())
        return page(self._task(), self._finding(), picture=picture)

    def controls(self) -> Html:
        finished, everybody = len(self.answers(self._turns[-1])), len(self.room.roster.pupils)
        words = self.say("show" if self._shows_mean else "show_share")
        show = not self.is_shown and button("show_result", words, css=".kq-main")
        return together(tag("p", self.common("finished", n=finished, of=everybody)), self._finding(), show)

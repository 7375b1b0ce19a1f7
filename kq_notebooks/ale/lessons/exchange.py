"""The final exchange, one step at a time."""

from typing import ClassVar

from ...core.text import Text
from ...screens.bench import Shown
from ...screens.frame import Pointed
from ...screens.html import tag, together
from ..rules.pieces import RESOURCES
from ..rules.scoring import Markers, bought, exchanges
from .bench import AnyBoard, signed
from .track import TrackBench, setting


class ExchangeSteps(TrackBench):
    examples: ClassVar = {
        "middle": {},
        "master": {"brewmaster": 20},
        "novice": {"brewmaster": 0},
        "early": setting((7, 10, 16, -5, 8), 4, 30),
    }
    recorded_controls: ClassVar = {"brewmaster": (7, 13, 16, 18)}
    remembered = ("_settings", "_done")
    controls_start_afresh = True

    def __init__(self, board: AnyBoard, lang: str) -> None:
        super().__init__(board, lang)
        self._add_track((18, 12, 9, 7, 3), 10, 0)
        self._settings: list[int] = []
        self._stages: list[Markers] = []
        self._done = 0

    def chosen(self, key: str) -> None:
        last = len(self._stages) - 1
        goals = {"show:back": self._done - 1, "show:step": self._done + 1, "show:end": last, "show:reset": 0}
        if key in goals:
            self._done = max(0, min(goals[key], last))
        else:
            super().chosen(key)

    def recorded_clicks(self) -> list[str]:
        return ["show:reset", "show:back", "show:step", "show:end"]

    def _level(self, markers: Markers) -> int:
        return min(bought(self._board.numbers, markers, self.controls["ducats"].value))

    def scene(self) -> Shown:
        self._row = self._board.exchange(self.controls["brewmaster"].value)
        if (settings := [control.value for control in self.controls.values()]) != self._settings:
            self._settings, self._done = settings, 0
        self._stages = [self._markers, *exchanges(self._markers, self._row.rate)]
        done, last = self._done, len(self._stages) - 1
        live = {"reset": done > 0, "back": done > 0, "step": done < last, "end": done < last}
        buttons = (
            self._button(f"show:{key}", self.say(f"exchange.button.{key}"), on, main=key == "step")
            for key, on in live.items()
        )
        now, best = self._stages[done], max(self._stages, key=self._level)
        verdicts = [self._verdict("now", now), self._verdict("end", self._stages[-1])]
        if self._level(best) > self._level(self._stages[-1]):
            verdicts.append(self._verdict("early", best))
        summary = self.text("exchange.summary", markers=list(now), rate=self._row.rate, done=done, of=last)
        picture = self._track_picture(now, self._markers, min(now))
        return Shown(picture, together(tag("div.kq-line", *buttons), *verdicts), summary, self._spots())

    def _verdict(self, when: str, markers: Markers) -> str:
        level, times = self._level(markers), self._row.multiplier
        words = self.say(
            "exchange.outcome" if self._level(markers) == min(markers) else "exchange.with_ducats",
            n=self._stages.index(markers),
            lowest=signed(min(markers)),
            level=signed(level),
            sum=f"{max(0, level)} × {times} = {max(0, level) * times}",
        )
        kind = "p.kq-refused" if when == "early" else "p"
        return tag(kind, tag("b", self.say(f"exchange.{when}")), tag("span", words))

    def pointed(self, key: str) -> Pointed:
        words = [self.say("exchange.rule", n=self._row.rate)]
        if self._done:
            before, after = self._stages[self._done - 1 : self._done + 1]
            changes = [
                Text("ale.gain.steps", what=kind.word, by=f"+{new - old}" if new > old else signed(new - old))
                for kind, old, new in zip(RESOURCES, before, after, strict=True)
                if new != old
            ]
            words = [self.say("exchange.made", n=self._done, changes=changes)]
        if self._done == len(self._stages) - 1:
            words.append(self.say("exchange.over"))
        return Pointed(tag("p", " ".join(words), role="status"))


def exchange_steps(board: AnyBoard = None, lang: str = "en") -> ExchangeSteps:
    """Set the markers and the brewmaster, and make the final exchange step by step.

    Args:
        board: A board, or a folder with corrected numbers.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, to be shown as a cell's last line.

    Raises:
        KqError: An argument cannot be used.

    >>> from kq_notebooks.ale.lessons import exchange_steps
    >>> exchange_steps()
    <Markers on 18, 12, 9, 7, 3 after 0 of 5 exchanges at 3:1>
    """
    return ExchangeSteps(board, lang)

"""Three small races, with the turns and the chance of winning after each move."""

from math import isclose
from typing import ClassVar

from ....core.checks import one_of
from ....core.text import Text
from ....screens.bench import ALL, Bench, Shown
from ....screens.html import tag, together
from ...drawing.strip import duel_picture
from ...rules.network import Colour, Section
from ...rules.pieces import Kind
from ...screens.duel import explained, label
from ...solver.duel import HOME, Duel, Way, railway_of

_LETTERS = "ABCDE"


def _red(start: str, end: str, squares: int) -> Section:
    return Section(start, end, Colour.RED, squares)


_WAYS: dict[str, tuple[Way, ...]] = {
    "risk": ((_red("A", HOME, 8),), (_red("B", HOME, 8),)),
    "detour": ((_red("A", HOME, 8),), (_red("A", "M", 6), _red("M", HOME, 5))),
    "block": ((_red("A", "M", 9), _red("M", HOME, 5)),),
}
_ROLLS = {"risk": 6, "detour": 3, "block": 5}
_BEN = {"risk": (6, 1, 6), "detour": (2, 1, 6), "block": (13, 13, 16)}
"""The slider for Ben's squares to go: its start, minimum and maximum."""


class RaceBench(Bench):
    message_prefix = "kreuz.race"
    main_control = "roll"
    recorded_controls: ClassVar = {"roll": ALL, "ben": ALL}

    def __init__(self, situation: str, lang: str) -> None:
        super().__init__(lang)
        self._situation = situation
        self._roll = self.number("roll", _ROLLS[situation], 1, 6)
        self._ben = self.number("ben", *_BEN[situation])

    def _duel(self) -> Duel:
        ways = _WAYS[self._situation]
        train = railway_of(ways).train
        if self._situation == "block":
            anna, ben = train(Kind.EXPRESS, 11), train(Kind.EXPRESS, self._ben.value)
        elif self._situation == "risk":
            anna, ben = train(Kind.EXPRESS, 7), train(Kind.EXPRESS, self._ben.value, row=1)
        else:
            anna, ben = train(Kind.EILZUG, 9), train(Kind.FREIGHT, self._ben.value)
        return Duel(ways, anna, ben, self._roll.value)

    def _any_of(self, letters: list[str]) -> Text | str:
        *others, last = letters
        return self.text("or", others=others, last=last) if others else last

    def scene(self) -> Shown:
        duel = self._duel()
        lettered = dict(zip(_LETTERS, duel.outcomes(), strict=False))
        best = max(lettered, key=lambda letter: (lettered[letter].chance, -lettered[letter].turns))
        likeliest = [letter for letter, it in lettered.items() if isclose(it.chance, lettered[best].chance)]
        fewest = min(it.turns for it in lettered.values())
        fastest = [letter for letter, it in lettered.items() if isclose(it.turns, fewest)]
        key = "same" if likeliest == fastest else "both" if set(likeliest) & set(fastest) else "differ"
        verdict = self.text(key, best=self._any_of(likeliest), fastest=self._any_of(fastest))
        lines = [tag("p", tag("span", tag("b", verdict.say(self.lang))))]
        for letter, outcome in lettered.items():
            heading = tag("b", f"{letter}) {label(duel, outcome).say(self.lang)}: ")
            lines.append(tag("p", tag("span", heading, explained(duel, outcome).say(self.lang))))
        summary = Text("kreuz.race.summary", roll=duel.roll, best=label(duel, lettered[best]))
        return Shown(duel_picture(duel, lettered, best, self.is_narrow, self.lang), together(*lines), summary)


def race(situation: str = "risk", lang: str = "en") -> RaceBench:
    """A race of two trains without cards, with sliders for the roll and the rival's place.

    Args:
        situation: ``"risk"``, where each has a line of their own; ``"detour"``, where the rival stands on the
            shorter way; or ``"block"``, where the rival is behind on the same line.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, to be shown as a cell's last line.

    Raises:
        KqError: There is no such situation or language.

    >>> from kq_notebooks.kreuz.lessons import race
    >>> race("risk")
    <Race: Anna rolls 6; best: 6 squares (×1)>
    """
    return RaceBench(one_of(situation, list(_WAYS), Text("kreuz.race.situation")), lang)

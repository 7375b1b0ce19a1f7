"""The falling price, to play with."""

import random
from functools import lru_cache
from typing import ClassVar, NamedTuple

from ....screens.bench import ALL, Bench, Shown
from ....screens.frame import Pointed
from ....screens.html import Html, button, tag, together
from ...files.cards import load_cards
from ...rules.cards import STARTING_CASH, Terrain
from ...rules.words import sum_in_words
from .picture import race_picture
from .positions import building_position
from .race import YOU, Race, Turn

_CSS = """
.kq-verdicts .kq-racing:disabled { opacity: 0.3; cursor: default; }
[data-shape="phone"] .kq-bench > .kq-verdicts:has(.kq-racing) { order: 0; }
"""
_TERRAINS = [(terrain.word, terrain) for terrain in Terrain]


class _Settings(NamedTuple):
    mine: Terrain
    theirs: Terrain
    worth: int
    their_cash: int


@lru_cache(maxsize=32)
def _turns(settings: _Settings, seed: str) -> tuple[Turn, ...]:
    plain = [card for card in load_cards() if card.tracks == 1]
    mine = next(card for card in plain if card.terrain is settings.mine)
    theirs = next(card for card in plain if card.terrain is settings.theirs and card != mine)
    start = building_position([str(mine), str(theirs)], cash=[STARTING_CASH, settings.their_cash])
    return Race.dealt(start, settings.worth, random.Random(seed)).turns


def _sums(amounts: range) -> list[tuple[str, int]]:
    return [(f"£{pounds}", pounds) for pounds in amounts]


class FallingPrice(Bench):
    message_prefix = "kairo.waiting"
    css = _CSS
    examples: ClassVar = {
        "level": {},
        "behind": {"theirs": Terrain.SAVANNA},
        "ahead": {"mine": Terrain.VILLAGE, "theirs": Terrain.RIVER},
        "broke": {"cash": 0},
        "much": {"worth": 40},
    }
    recorded_controls: ClassVar = {"thresholds": ALL}
    remembered = ("_progress",)
    recorded_series = 12

    def __init__(self, seed: int | None, lang: str) -> None:
        super().__init__(lang, seed)
        self._mine = self.choice("mine", Terrain.DESERT, _TERRAINS)
        self._theirs = self.choice("theirs", Terrain.DESERT, _TERRAINS)
        self._worth = self.choice("worth", 20, _sums(range(5, 50, 5)))
        self._cash = self.choice("cash", STARTING_CASH, _sums(range(0, STARTING_CASH + 1, 10)))
        self._thresholds = self.switch("thresholds")
        self._settings: _Settings | None = None
        self._races: dict[int, Race] = {}
        """Those with the present settings, by their series."""

    @property
    def _race(self) -> Race:
        """The one that is shown."""
        return self._races[max(self._races)]

    @property
    def _progress(self) -> tuple[int, bool]:
        """All that a page remembers of a race: the turn in it, and whether it is over."""
        race = self._races.get(self.series, Race(()))
        return race.at, race.over

    @_progress.setter
    def _progress(self, progress: tuple[int, bool]) -> None:
        self._settings, turns = self._deal()
        self._races = {self.series: Race(turns, *progress)}

    def recorded_clicks(self) -> list[str]:
        return ["next"] if self._race.over else ["build", "pass"]

    def mark(self) -> bool | None:
        return not self._race.slips if self._race.over else None

    def _deal(self) -> tuple[_Settings, tuple[Turn, ...]]:
        settings = _Settings(self._mine.value, self._theirs.value, self._worth.value, self._cash.value)
        return settings, self.worked_out(_turns, settings, f"{self.seed} {self.series + 1}")

    def chosen(self, key: str) -> None:
        race = self._race
        if key == "next" and race.over:
            self.series = max(self._races) + 1
        elif key == "build" and not race.over:
            race.build()
        elif key == "pass" and not race.over:
            race.wait()

    def scene(self) -> Shown:
        settings, turns = self._deal()
        if settings != self._settings:
            self._settings, self._races = settings, {}
        race = self._races.setdefault(self.series, Race(turns))
        state, price = race.now.state, race.now.timing.price
        buttons = tag(
            "div.kq-line",
            _button("build", self.say("button.build", price=state.price(YOU)), "b", live=not race.over),
            _button("pass", self.say("button.pass"), "p", live=not race.over),
            _button("next", self.say("button.next"), "n", live=race.over),
        )
        key = f"summary.built.{state.seat}" if race.over else "summary.open"
        summary = self.text(key, race=self.series + 1, n=len(state.turned_up), price=price)
        picture = race_picture(race, self._thresholds.value, self.is_narrow, self.lang)
        return Shown(picture, together(buttons, self._review(race) if race.over else None), summary)

    def pointed(self, key: str) -> Pointed:
        race = self._race
        state, timing = race.now
        if race.over:
            words = [self.say(f"built.{state.seat}", price=timing.price, gain=_signed(race.now.gain))]
        else:
            words = [self.say("your_turn", sum=sum_in_words(state, YOU), worth=self._worth.value)]
            if self._thresholds.value:
                words.append(timing.verdict.say(self.lang))
        return Pointed(tag("p", " ".join(words), role="status"))

    def _review(self, race: Race) -> Html:
        key, races = ("one_race", [race]) if self.is_recorded else ("score", list(self._races.values()))
        score = self.say(
            key,
            n=len(races),
            yours=_signed(sum(each.now.gain for each in races)),
            best=_signed(sum(each.best.gain for each in races)),
        )
        verdicts = [self._slip(turn) for turn in race.slips] or [tag("p.kq-allowed", self.say("flawless"))]
        return together(tag("div", score), *verdicts)

    def _slip(self, turn: Turn) -> Html:
        facts = {"price": turn.timing.price, "threshold": turn.timing.threshold, "cost": turn.stake}
        return tag("p.kq-refused", self.say("slip.late" if turn.builds else "slip.early", **facts))


def _button(key: str, label: str, hotkey: str, live: bool) -> Html:
    css = ".kq-main.kq-wide.kq-racing"
    if not live:
        return button(key, label, css=css, disabled=True)
    return button(key, label, css=css, data_hotkey=hotkey, data_primary=key != "build")


def _signed(pounds: float) -> str:
    sign = "−" if pounds < 0 else "+"
    return f"{sign}£{abs(pounds):.0f}" if pounds else "£0"


def falling_price(seed: int | None = None, lang: str = "en") -> FallingPrice:
    """Race the computer to build first while the price falls, and learn what each mistake cost.

    Args:
        seed: The same seed turns up the same cards. Without one, they are new each time.
        lang: ``"en"`` or ``"de"``.

    Returns:
        A widget, with sliders for the two terrains, what building first is worth, and the rival's cash.

    Raises:
        KqError: An argument cannot be used.

    >>> from kq_notebooks.kairo.lessons import falling_price
    >>> falling_price()
    <Falling price, race 1: you decide after card 1>
    """
    return FallingPrice(seed, lang)

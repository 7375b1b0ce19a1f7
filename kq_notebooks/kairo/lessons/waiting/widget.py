"""The falling price, to play with."""

import random
from typing import ClassVar

from ....core.checks import whole_number
from ....core.match import MAX_SEED
from ....core.text import Text
from ....screens.bench import Bench, Shown
from ....screens.html import Html, button, tag, together
from ....screens.view import Pointed
from ...files.cards import load_cards
from ...rules.cards import STARTING_CASH, Terrain
from ...rules.words import sum_in_words
from .picture import race_picture
from .positions import building_position
from .race import YOU, Race, Turn

_TERRAINS = [(terrain.word, terrain) for terrain in Terrain]


class FallingPrice(Bench):
    _FOLDER = "kairo.waiting"
    _EXAMPLES: ClassVar = {
        "level": {},
        "behind": {"theirs": Terrain.SAVANNA},
        "ahead": {"mine": Terrain.VILLAGE, "theirs": Terrain.RIVER},
        "broke": {"cash": 0},
        "much": {"worth": 40},
    }

    def __init__(self, seed: int, lang: str) -> None:
        self._seed = whole_number(seed, "seed", -MAX_SEED, MAX_SEED)
        super().__init__(lang)
        self._sliders = (
            self._choice("mine", Terrain.DESERT, _TERRAINS),
            self._choice("theirs", Terrain.DESERT, _TERRAINS),
            self._choice("worth", 20, [(f"£{pounds}", pounds) for pounds in range(5, 50, 5)]),
            self._choice("cash", STARTING_CASH, [(f"£{p}", p) for p in range(0, STARTING_CASH + 1, 10)]),
        )
        self._thresholds = self._switch("thresholds")
        self._settings: tuple[object, ...] = ()
        self._number_of_race = 1
        self._races: list[Race] = []
        """Those with the present settings; the last is being played."""
        self._open()

    def _deal(self) -> None:
        mine, theirs, worth, cash = (slider.value for slider in self._sliders)
        plain = [card for card in load_cards() if card.tracks == 1]
        ours = next(card for card in plain if card.terrain is mine)
        other = next(card for card in plain if card.terrain is theirs and card != ours)
        start = building_position([str(ours), str(other)], cash=[STARTING_CASH, cash])
        self._races.append(Race.dealt(start, worth, random.Random(f"{self._seed} {self._number_of_race}")))

    def _clicked(self, key: str) -> None:
        race = self._races[-1]
        if key == "next" and race.over:
            self._number_of_race += 1
            self._deal()
        elif key == "build" and not race.over:
            race.build()
        elif key == "pass" and not race.over:
            race.wait()

    def _scene(self) -> Shown:
        if (settings := tuple(slider.value for slider in self._sliders)) != self._settings:
            self._settings, self._races = settings, []
            self._deal()
        race = self._races[-1]
        state, price = race.now.state, race.now.timing.price
        buttons = tag(
            "div.kq-line",
            self._button("build", not race.over, "b", price=state.price(YOU)),
            self._button("pass", not race.over, "p"),
            self._button("next", race.over, "n"),
        )
        summary = Text(
            f"{self._FOLDER}.summary.{f'built.{state.seat}' if race.over else 'open'}",
            race=self._number_of_race,
            n=len(state.turned_up),
            price=price,
        )
        picture = race_picture(race, self._thresholds.value, self._say)
        return Shown(picture, together(buttons, self._review(race) if race.over else None), summary)

    def _button(self, key: str, live: bool, hotkey: str, **facts: int) -> Html:
        label = self._say(f"button.{key}", **facts)
        if not live:
            return button(
                key, label, disabled=True, css=".kq-main", style="flex: 1; opacity: 0.3; cursor: default"
            )
        primary = key != "build"
        return button(key, label, css=".kq-main", style="flex: 1", data_hotkey=hotkey, data_primary=primary)

    def _pointed(self, key: str) -> Pointed:
        race = self._races[-1]
        state, timing = race.now
        if race.over:
            words = [self._say(f"built.{state.seat}", price=timing.price, gain=_signed(race.now.gain))]
        else:
            words = [self._say("your_turn", sum=sum_in_words(state, YOU), worth=self._sliders[2].value)]
            words += [self._desk.say(timing.verdict)] * self._thresholds.value
        return Pointed(tag("p", " ".join(words), role="status"))

    def _review(self, race: Race) -> Html:
        score = self._say(
            "score",
            n=len(self._races),
            yours=_signed(sum(each.now.gain for each in self._races)),
            best=_signed(sum(each.best.gain for each in self._races)),
        )
        verdicts = [self._slip(turn) for turn in race.slips] or [tag("p.kq-allowed", self._say("flawless"))]
        return together(tag("div", score), *verdicts)

    def _slip(self, turn: Turn) -> Html:
        facts = {"price": turn.timing.price, "threshold": turn.timing.threshold, "cost": turn.stake}
        return tag("p.kq-refused", self._say("slip.late" if turn.builds else "slip.early", **facts))


def _signed(pounds: float) -> str:
    return f"{'−' if pounds < 0 else '+' * (pounds > 0)}£{abs(pounds):.0f}"


def falling_price(seed: int = 0, lang: str = "en") -> FallingPrice:
    """Race the computer to build first, with sliders for the two terrains, the stakes and its cash."""
    return FallingPrice(seed, lang)

"""The topic *Price*: what does a build cost, with this row, these turned-up cards and bonus tracks?"""

import random
from dataclasses import replace
from functools import cache
from itertools import count
from typing import NamedTuple

from ...core.players import player_colours
from ...core.text import Text
from ...drawing.sketch import FAINT, GOLD, PAINT, WIDTH, Box, Sketch, rounded
from ...screens.topic import Offered, Problem, Topic, showing, shuffled, with_slips
from ..drawing.art import draw_card, draw_engine, draw_track
from ..files.cards import load_cards
from ..rules.cards import TRACK_PRICE, Rules
from ..rules.state import Cards, Phase, Player, Setup, State
from ..rules.words import sum_in_words

_MOST_CARDS = 3
_PITCH = 128


@cache
def _opening() -> State:
    return State.opening(Setup(load_cards(), Rules(), player_colours(None, 2)))


class BuildingSite(NamedTuple):
    row: Cards
    turned_up: Cards
    bonus_tracks: int

    @property
    def state(self) -> State:
        """Seat 0 is to build or pass."""
        players = Player(row=self.row, bonus_tracks=self.bonus_tracks), Player()
        return replace(_opening(), players=players, turned_up=self.turned_up, phase=Phase.BUILD)

    @property
    def price(self) -> int:
        return self.state.price(0, self.bonus_tracks)

    @property
    def case(self) -> str:
        if not any(card.tracks for card in self.row[1:]):
            return ""
        if not self.price:
            return "free"
        return "bonus" if self.bonus_tracks else "row"

    def picture(self, lang: str, solved: bool, narrow: bool = False) -> Sketch:
        sketch = Sketch(530, 334) if narrow else Sketch(WIDTH, 164)
        row, turned_up, bonus = ((92, 170), (6, 0), (404, 0)) if narrow else ((92, 0), (506, 0), (912, 0))
        draw_engine(sketch, PAINT["yellow"], (44, row[1] + 62), 1.35, "")
        if solved:
            sketch.add(rounded(_slot(row, 0).inset(-4), 10), GOLD)
        for key, (x, y), cards in ("row", row, self.row), ("turned_up", turned_up, self.turned_up):
            sketch.text(Text(f"practice.price.{key}").say(lang), (x, y + 150), 18, align=0, bold=True)
            for n, card in enumerate(cards):
                draw_card(sketch, card, _slot((x, y), n))
        middle = _slot(bonus, 0).middle[0]
        sketch.text(Text("practice.price.bonus").say(lang), (middle, 150), 18, bold=True, room=128)
        sketch.add(rounded(_slot(bonus, 0), 8), None, FAINT, 1.2, dashes=(4, 6))
        for n in range(self.bonus_tracks):
            draw_track(sketch, middle + 34 * (n - (self.bonus_tracks - 1) / 2), 44, 96, 13)
        if not self.bonus_tracks:
            sketch.text(Text("practice.price.none").say(lang), (middle, 70), 18, FAINT)
        return sketch


def _slot(corner: tuple[int, int], number: int) -> Box:
    left, foot = corner[0] + number * _PITCH, corner[1]
    return Box(left, foot + 6, left + 120, foot + 134)


def pose(rng: random.Random, case: str) -> Problem:
    site = showing(case, (_candidate(rng) for _ in count()))
    row, price = site.row, site.price
    spent = site.state.useful_bonus(0)
    working = Text(
        "practice.price.sum",
        terrain=row[0].terrain.word,
        sum=sum_in_words(site.state, 0, spent),
        parts=Text("practice.price.parts_bonus" if spent else "practice.price.parts"),
        each=TRACK_PRICE,
    )
    misread = row[0]._replace(terrain=site.turned_up[-1].terrain)
    # A slip is the engine's price for the table as someone sees it who overlooks a part.
    slips = {
        "no_bonus": site._replace(bonus_tracks=0).price,
        "front_only": site._replace(row=row[:1]).price,
        "not_front": site._replace(row=(row[0]._replace(tracks=0), *row[1:])).price,
        "last_only": site._replace(turned_up=site.turned_up[-1:]).price,
        "no_turned_up": site._replace(turned_up=()).price,
        "far_end": site._replace(row=row[::-1]).price,
        "wrong_card": site._replace(row=(misread, *row[1:])).price,
        "reward": max(0, price - row[0].pounds),
    }
    wrong = [(pounds, Text(f"practice.price.slip.{slip}")) for slip, pounds in slips.items()]
    prompt = Text("practice.price.ask", each=TRACK_PRICE)
    question = shuffled(rng, site, prompt, with_slips(rng, _pounds, (price, working), wrong))
    if len(question.choices) > 1:
        return question
    # Every slip gives "free" as well. This one comes last, so that printed keys keep their letter.
    full_price = TRACK_PRICE * row[0].terrain.tracks_needed
    no_tracks = Offered(full_price, _pounds(full_price), Text("practice.price.slip.no_tracks"))
    return question._replace(choices=(question.answer, no_tracks))


def _pounds(pounds: int) -> Text:
    return Text("practice.price.pounds", n=pounds)


def _candidate(rng: random.Random) -> BuildingSite:
    in_row, turned_up = rng.randint(2, _MOST_CARDS), rng.randint(1, _MOST_CARDS)
    cards = tuple(rng.sample(_opening().pile, in_row + turned_up))
    return BuildingSite(cards[:in_row], cards[in_row:], rng.choice([0, 0, 1, 2, 3]))


TOPIC = Topic("P", ("bonus", "row", "bonus", "free"), pose)

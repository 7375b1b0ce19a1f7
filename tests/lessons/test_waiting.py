import io
import random
from itertools import product

import pytest
from PIL import Image

import kq_notebooks as kq
from kq_notebooks import kairo
from kq_notebooks.kairo.lessons import building_position, falling_price
from kq_notebooks.kairo.rules.actions import Build
from kq_notebooks.kairo.teaching.race import Race

from ..driving import Driver
from ..kairo.benches import click, slide, summary
from ..kairo.positions import CARDS, cards

DESERTS = ["desert 1 5", "desert 1 6"]


def test_a_position_takes_its_cards_from_the_pile():
    state = building_position(["River 0 £9, desert 1 5", "village 2 3"], "river 3 7", [50, 0], bonus_tracks=2)
    assert [tuple(player) for player in state.players] == [
        (50, cards("river 0 9, desert 1 5"), (), 2),
        (0, cards("village 2 3"), (), 2),
    ]
    assert set(CARDS) - set(state.pile) == set(cards("river 0 9, desert 1 5, village 2 3, river 3 7"))
    assert (state.to_move, state.price(0), state.legal_actions()[0]) == (0, 60, Build(1))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"rows": "desert 1 5"}, "rows"),
        ({"rows": DESERTS[:1]}, "2 to 4"),
        ({"rows": ["desert 1 5", ""]}, "1 to 8 cards"),
        ({"rows": ["desert 1 5", 7]}, "a row"),
        ({"rows": ["desert 1 5", "dessert"]}, 'A card is .* not "dessert"'),
        ({"turned_up": "desert 1 5"}, "hold no desert.*terrain: desert 0 £6"),
        ({"turned_up": ["river 0 9"]}, "turned_up"),
        ({"cash": -1}, "cash"),
        ({"cash": "10"}, "cash"),
        ({"cash": [10]}, "a list of 2"),
        ({"bonus_tracks": [0, 6]}, "bonus_tracks.*0 to 5"),
    ],
)
def test_a_bad_position_is_refused_with_the_cause(arguments, message):
    with pytest.raises(kq.KqError, match=message):
        building_position(**{"rows": DESERTS, **arguments})


@pytest.mark.parametrize("seed", range(6))
def test_only_best_play_makes_no_slip(seed):
    turns = Race.dealt(building_position(DESERTS), 25, random.Random(seed)).turns
    assert [turn.state.seat for turn in turns] == [0, 1] * (len(turns) // 2)
    for passes in range(len(turns) // 2 + 1):
        race = Race(turns)
        for _ in range(passes):
            race.wait()
        if not race.over:
            race.build()
        assert race.now.gain == (25 - race.now.state.price(race.at % 2)) * (-1) ** race.at
        assert (not race.slips) == (race.now is race.best)


def test_passing_too_long_is_explained_and_scored():
    bench = click(Driver(falling_price(seed=0)), "pass")
    assert bench.words("why").endswith("needs 8 tracks, has 1 + 5, 2 missing = £20.")
    timing = kairo.build_or_wait(bench.screen._race.now.state, 20)
    click(bench, "pass")
    assert summary(bench) == "Falling price, race 1: the rival built for £10 after card 4"
    assert "you have −£10. Best play would have £0" in bench.words("verdicts")
    assert f"passed at £20, within the threshold of £{timing.threshold:.2f}" in bench.words("verdicts")
    assert f"costs £{timing.threshold - 20:.2f}" in bench.words("verdicts")


def test_the_score_adds_up_until_a_slider_moves():
    bench = click(Driver(falling_price(seed=0)), "build")
    assert "You built at £40, above the threshold" in bench.words("verdicts")
    second = click(bench, "next").screen._race.now.timing.price
    assert f"After 2 races you have −£{20 + second - 20}" in click(bench, "build").words("verdicts")
    assert "After 2 races" in slide(bench, thresholds=True).words("verdicts")
    assert "After 1 race " in click(slide(bench, worth=30), "build").words("verdicts")


def test_late_and_early_clicks_do_nothing():
    def after(*keys):
        return summary(click(Driver(falling_price(seed=0)), *keys))

    assert after("next") == after() != after("build") == after("build", "pass", "build")


def test_the_threshold_is_hidden_until_asked_for():
    bench = Driver(falling_price(seed=0))
    hidden = bench.screen.still()
    assert "threshold" not in bench.words("why") + bench.words("verdicts")
    assert "Wait: the price of £40 is above the threshold" in slide(bench, thresholds=True).words("why")
    assert bench.screen.still() != hidden and Image.open(io.BytesIO(hidden)).width == 1040


def test_every_example_and_both_ends_of_every_slider_play_out_in_german():
    bench = Driver(falling_price(seed=3, lang="de"))

    def play_out():
        while not bench.screen._race.over:
            click(bench, "pass")
        assert "Der Gegner baut" in bench.words("why")

    for example in bench.screen.examples:
        click(bench, f"show:example:{example}")
        play_out()
    for end, name in product((-1, 0), ["mine", "theirs", "worth", "cash"]):
        slide(bench, **{name: bench.control(name).values[end]})
        play_out()


@pytest.mark.parametrize(("name", "value"), [("lang", "fr"), ("seed", "x")])
def test_bad_arguments_are_refused(name, value):
    with pytest.raises(kq.KqError, match=value):
        falling_price(**{name: value})

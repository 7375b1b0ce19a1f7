import io
import random
from itertools import product

import pytest
from PIL import Image

import kq_notebooks as kq
from kq_notebooks import kairo
from kq_notebooks.kairo.lessons import building_position, falling_price
from kq_notebooks.kairo.lessons.waiting.race import Race
from kq_notebooks.kairo.rules.actions import Build

from ..kairo.positions import CARDS, cards
from ..ui.clicking import words
from .test_track import send, slide

DESERTS = ["desert 1 5", "desert 1 6"]


def click(widget, *keys):
    for key in keys:
        send(widget, "click", key)
    return widget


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
    widget = click(falling_price(), "pass")
    assert words(widget._asked).endswith("needs 8, has 1 + 5, 2 missing = £20.")
    timing = kairo.build_or_wait(widget._races[-1].now.state, 20)
    click(widget, "pass")
    assert repr(widget) == "<Falling price, race 1: the rival built for £10 after card 4>"
    assert "you have −£10. Best play would have £0" in words(widget._words)
    assert f"passed at £20, within the threshold of £{timing.threshold:.2f}" in words(widget._words)
    assert f"costs £{timing.threshold - 20:.2f}" in words(widget._words)


def test_the_score_adds_up_until_a_slider_moves():
    widget = click(falling_price(), "build")
    assert "You built at £40, above the threshold" in words(widget._words)
    second = click(widget, "next")._races[-1].now.timing.price
    assert f"After 2 races you have −£{20 + second - 20}" in words(click(widget, "build")._words)
    assert "After 2 races" in words(slide(widget, thresholds=True)._words)
    assert "After 1 race " in words(click(slide(widget, worth=30), "build")._words)


def test_late_and_early_clicks_do_nothing():
    assert repr(click(falling_price(), "next")) == repr(falling_price())
    assert repr(click(falling_price(), "build", "pass", "build")) == repr(click(falling_price(), "build"))


def test_the_threshold_is_hidden_until_asked_for():
    widget = falling_price()
    hidden = widget._still()
    assert "threshold" not in words(widget._asked) + words(widget._words)
    assert "Wait: the price of £40 is above the threshold" in words(slide(widget, thresholds=True)._asked)
    assert widget._still() != hidden and Image.open(io.BytesIO(hidden)).width == 1040


def test_every_example_and_both_ends_of_every_slider_play_out_in_german():
    widget = falling_price(seed=3, lang="de")

    def play_out():
        while not widget._races[-1].over:
            click(widget, "pass")
        assert "Der Gegner baut" in words(widget._asked)

    for example in widget._EXAMPLES:
        click(widget, f"show:example:{example}")
        play_out()
    for end, name in product((-1, 0), ["mine", "theirs", "worth", "cash"]):
        slide(widget, **{name: widget._controls[name].options[end][1]})
        play_out()


@pytest.mark.parametrize(("name", "value"), [("lang", "fr"), ("seed", "x")])
def test_bad_arguments_are_refused(name, value):
    with pytest.raises(kq.KqError, match=value):
        falling_price(**{name: value})

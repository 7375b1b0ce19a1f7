import io
import random
import re
from itertools import combinations

import pytest
from PIL import Image

import kq_notebooks as kq
from kq_notebooks import kairo
from kq_notebooks.drawing.plot import ORANGE
from kq_notebooks.kairo import lessons
from kq_notebooks.kairo.lessons import class_experiment, duel, mixing
from kq_notebooks.kairo.teaching.bidding import _expected_payoff, computers_bid
from kq_notebooks.kairo.teaching.experiment import chances_to_be_first

from ..driving import Driver
from ..kairo.benches import click, slide, summary


@pytest.mark.parametrize("lang", ["en", "de"])
@pytest.mark.parametrize("make", [duel, mixing, class_experiment])
def test_every_control_at_both_ends_and_the_still_picture(make, lang):
    widget = make(lang=lang)
    assert Image.open(io.BytesIO(widget._repr_mimebundle_()["image/png"])).size == (1000, 340)
    bench = Driver(widget)
    for end in 0, -1:
        for name, control in reversed(bench.screen.controls.items()):
            if hasattr(control, "least"):
                if control.enabled:
                    slide(bench, **{name: (control.least, control.most)[end]})
            else:
                slide(bench, **{name: getattr(control, "values", (False, True))[end]})
    with pytest.raises(kq.KqError, match="language"):
        make(lang="fr")


# The duel


def play(bench, bids):
    return click(bench, *(f"show:bid:{bid}" for bid in bids))


def plotted(bench):
    return "".join(bench.layer).replace("\xa0", " ")


def test_the_stubborn_computer_loses_to_a_pound_more_and_both_pay():
    bench = play(slide(Driver(duel()), rival="stubborn"), [6, 6, 2])
    assert summary(bench) == "Bidding for £12; rounds: 3; you have earned £10"
    assert "You bid £2 and the computer £5. The computer gets the prize." in bench.words("verdicts")
    assert "rounds: 0" in summary(slide(bench, prize=8)) and "rounds: 3" in summary(slide(bench, prize=12))
    assert "rounds: 0" in summary(click(bench, "show:again"))


def test_the_watchful_computer_punishes_a_habit_but_cannot_see_the_present_bid():
    rounds = play(slide(Driver(duel(seed=1)), rival="watchful"), [4] * 6 + [9]).screen._rounds
    assert [each.theirs for each in rounds[1:]] == [5] * 6 and rounds[-1].won


@pytest.mark.parametrize(
    ("rival", "bids", "mean"),
    [("dice", [3, 11], 0.5), ("dice", [12, 12], 0), ("stubborn", [5, 6], 3.5), ("watchful", [4, 4], -1.75)],
)
def test_what_bids_earn_without_luck(rival, bids, mean):
    assert _expected_payoff(rival, 12, bids) == pytest.approx(mean)


def test_the_duel_opens_on_an_example_and_scores_only_your_own_payoff():
    bench = slide(Driver(duel(seed=0)), rival="dice")
    assert "Kim has earned" in plotted(bench) and "rounds: 0; you have earned £0" in summary(bench)
    rounds = play(bench, [11] * 10).screen._rounds
    earned = sum(12 * each.won - 11 for each in rounds)
    assert f"You have earned £{earned} so far" in plotted(bench) and "Kim" not in plotted(bench)
    assert earned < 2 * len(rounds)


def test_the_example_shows_no_computers_habit():
    pictures = [slide(Driver(duel(seed=0)), rival=each).screen.scene().layer for each in ("stubborn", "dice")]
    assert pictures[0].svg() == pictures[1].svg()


def test_the_goal_can_be_reached_against_the_watchful_computer():
    bench = slide(Driver(duel(seed=0)), rival="watchful")
    rounds = play(bench, [0]).screen._rounds
    for _ in range(19):
        theirs = computers_bid("watchful", 12, [each.yours for each in rounds], random.Random(0))
        play(bench, [kairo.best_response([theirs], [12, 0]).bid])
    assert sum(12 * each.won - each.yours for each in rounds) >= 2 * len(rounds)


def test_the_dice_play_the_equilibrium_and_ties_go_both_ways():
    for prize in range(4, 21):
        assert kairo.equilibrium([prize, 0]).strategies[1][:prize] == pytest.approx(1 / prize, abs=5e-5)
    rng = random.Random(0)
    assert {computers_bid("dice", 4, [1], rng) for _ in range(30)} == {0, 1, 2, 3}
    rounds = play(slide(Driver(duel(seed=0)), rival="stubborn"), [5] * 42).screen._rounds
    assert 12 < sum(each.won for each in rounds) < 30


# The sliders


@pytest.mark.parametrize(
    ("example", "prizes", "cash"),
    [
        ("level", [12, 0], 100),
        ("poorer", [12, 0], [99, 100]),
        ("short", [12, 0], [5, 100]),
        ("keener", [[24, 0], [12, 0]], 100),
        ("three", [12, 0, 0], 100),
        ("steps", [12, 8, 4, 0], 100),
        ("one_bad", [12, 12, 12, 0], 100),
    ],
)
def test_the_examples_show_the_solvers_figures(example, prizes, cash):
    bench, result = click(Driver(mixing()), f"show:example:{example}"), kairo.equilibrium(prizes, cash)
    shown = re.findall(r"Mean bid £([\d.]+), expected payoff £(\d+\.\d+)", bench.words("verdicts"))
    expected = [figure for seat in (0, 1) for figure in (result.mean_bids[seat], result.payoffs[seat])]
    assert [float(figure) for pair in shown for figure in pair] == pytest.approx(expected, abs=0.006)
    assert [bench.control(f"gap_{n}").enabled for n in (1, 2, 3)].count(True) == len(result.cash) - 1


# The class


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_chances_are_those_of_every_possible_table(players):
    bids = [0, 0, 3, 3, 3, 3, 5, 9, 9]
    for n, bid in enumerate(bids):
        tables = [(bid, *rest) for rest in combinations(bids[:n] + bids[n + 1 :], players - 1)]
        wins = sum((bid == max(table)) / table.count(bid) for table in tables)
        assert chances_to_be_first(bids, players)[bid] == pytest.approx(wins / len(tables))


def test_who_would_have_won():
    bench = Driver(class_experiment())
    assert "at least 2 bids" in bench.words("verdicts")
    bench.set("bids", "Anna 0\n<b>Ben</b> 2\nCem 11\nDora 7.5")
    assert "The best result: <b>Ben</b> (£2), with £4.00" in bench.words("verdicts")
    assert "The highest bid: Cem (£11), with £1.00" in bench.words("verdicts")
    assert "The class bids £4.33 and earns £1.67" in bench.words("verdicts")
    assert "Dora 7.5" in bench.words("skipped") and "<b>Ben" not in bench.html()
    assert "<table" in bench.html() and "Anna" not in summary(bench)
    assert "The best result: Cem (£11), with £1.00" in slide(bench, players=3).words("verdicts")
    assert "at least 4 bids" in slide(bench, players=4).words("verdicts") and "<table" not in bench.html()


@pytest.mark.parametrize("bad", [{"bids": [3, 7]}, {"prize": 0}, {"prize": 2.5}, {"players": 5}])
def test_bad_arguments_are_named(bad):
    with pytest.raises(kq.KqError, match=next(iter(bad))):
        class_experiment(**bad)


@pytest.mark.parametrize("lesson", ["duel", "mixing", "class_experiment", "falling_price"])
def test_on_a_phone_the_same_words_stand_in_an_upright_picture(lesson):
    bench = Driver(getattr(lessons, lesson)(lang="de"))
    words = sorted(re.findall(r">([^<]+)</text>", "".join(bench.layer)))
    bench.send("resize", value=True)
    width, height = bench.parts["backdrop"]["size"]
    assert width < height and sorted(re.findall(r">([^<]+)</text>", "".join(bench.layer))) == words


@pytest.mark.parametrize("theory", [True, False])
def test_the_equilibrium_can_be_left_out_of_words_and_picture(theory):
    bench = Driver(class_experiment("0, 2, 11", theory=theory))
    assert "The class bids £4.33 and earns £1.67" in bench.words("verdicts")
    assert ("equilibrium" in bench.words("verdicts")) == theory
    assert (ORANGE in bench.screen.scene().layer.svg()) == theory

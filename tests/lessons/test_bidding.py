import io
import random
import re
from itertools import combinations

import pytest
from PIL import Image

import kq_notebooks as kq
from kq_notebooks import kairo
from kq_notebooks.kairo import lessons
from kq_notebooks.kairo.lessons import class_experiment, duel, mixing
from kq_notebooks.kairo.lessons.bidding.duel import computers_bid
from kq_notebooks.kairo.lessons.bidding.experiment import chances_to_be_first
from kq_notebooks.kairo.lessons.bidding.pasted import read_bids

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


def test_the_stubborn_computer_loses_to_a_pound_more_and_both_pay():
    bench = play(slide(Driver(duel()), rival="stubborn"), [6, 6, 2])
    assert summary(bench) == "Bidding for £12; rounds: 3; you £10, the computer −£3"
    assert "You bid £2 and the computer £5. The computer gets the prize." in bench.words("verdicts")
    assert "rounds: 0" in summary(slide(bench, prize=8)) and "rounds: 3" in summary(slide(bench, prize=12))
    assert "rounds: 0" in summary(click(bench, "show:again"))


def test_the_watchful_computer_punishes_a_habit_but_cannot_see_the_present_bid():
    rounds = play(Driver(duel(seed=1)), [4] * 6 + [9]).screen._rounds
    assert [each.theirs for each in rounds[1:]] == [5] * 6 and rounds[-1].won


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


@pytest.mark.parametrize(
    "text",
    [
        "3, 7, 12",
        "3,7,12,",
        "3 7 12",
        "£3; £7; £12",
        "3\r\n7\r\n\r\n12\r\n",
        "3\t7\t12",
        "£3.00\n£ 7\n12£",
        "3,00 £\n7,00 £\n12,00 £",
        "Bids: 3, 7, 12.",
        "Bid\n3\n7\n12",
        "1. 3\n2. 7\n3. 12",
        "1\t3\n2\t7\n3\t12",
        "3 pounds, 7 pounds\n12\u00a0GBP",
    ],
)
def test_bids_without_names(text):
    assert read_bids(text) == ([("", 3), ("", 7), ("", 12)], [])


@pytest.mark.parametrize(
    "text",
    [
        "Anna 3\nJean-Luc 7\nZoë B. 12",
        "Anna: £3, Jean-Luc: £7, Zoë B.: £12",
        "Anna 3 Jean-Luc 7 Zoë B. 12",
        "Anna,3\nJean-Luc,7\nZoë B.,12",
        "Anna, 3, Jean-Luc, 7, Zoë B., 12",
        "Anna - 3\nJean-Luc – 7\nZoë B.=12",
        "Anna (3), Jean-Luc (£7), Zoë B. (12)",
        "Anna£3\nJean-Luc£7\nZoë B.£12",
        "3 Anna\n7 Jean-Luc\n£12 Zoë B.",
        "\ufeffName\tRound 1\nAnna\t3\t\nJean-Luc\t7\nZoë\tB.\t12\n\t\n",
        "Wer;Gebot\nAnna;3,00\nJean-Luc;7,00 €\nZoë B.;12",
        '"Pupil","Bid (£)"\n"Anna","3"\n"Jean-Luc","7"\n"Zoë B.","12"',
        "Anna\tJean-Luc\tZoë B.\n3\t7\t12",
        "1) Anna 3\n2) Jean-Luc 7\n3) Zoë B. 12",
        "14\tAnna\t3\n9\tJean-Luc\t7\n2\tZoë B.\t12",
        "| Name | Bid |\n|---|---|\n| Anna | 3 |\n| Jean-Luc | 7 |\n| Zoë B. | 12 |",
        "Timestamp\tName\tBid\n1/9/2026 9:03:11\tAnna\t3\n1/9/2026 9:04:00\tJean-Luc\t7\n\tZoë B.\t12",
        "[10:03] Anna: 3\n[10:04] Jean-Luc: 7 please\n10:04 AM Zoë B.: 12",
    ],
)
def test_bids_with_names(text):
    assert read_bids(text) == ([("Anna", 3), ("Jean-Luc", 7), ("Zoë B.", 12)], [])


@pytest.mark.parametrize(
    "text",
    ["Table 1: 5\nTable 2: 0", "Table 1\t5\nTable 2\t0", "Table 1,5\nTable 2,0"],
)
def test_a_number_can_be_part_of_a_name(text):
    assert read_bids(text) == ([("Table 1", 5), ("Table 2", 0)], [])


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Ben 7.5", "whole pounds"),
        ("Ben 7,5", "whole pounds"),
        ("Ben -2", "from £0 to £100"),
        ("Ben -£2", "from £0 to £100"),
        ("Ben 101", "from £0 to £100"),
        ("9" * 5000, "from £0 to £100"),
        ("Ben\t", "no bid"),
        ("Ben seven", "no bid"),
        ("Ben\t7\t9", "not clear"),
        ("Ben 50p", "not clear"),
        ("Total\t8", "total"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_bid_is_reported_and_the_rest_counts(line, why):
    entries, (skipped,) = read_bids(f"Anna 3\n\n{line}\nCem 5")
    assert entries == [("Anna", 3), ("Cem", 5)]
    assert str(skipped).startswith("Line 3") and why in str(skipped)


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

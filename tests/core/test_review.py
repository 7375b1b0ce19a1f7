"""``kq.analyse`` and ``kq.review``, and the rules by which a review judges."""

import doctest
import json
import pickle

import pytest

import kq_notebooks as kq
from kq_notebooks.core.coach import Analysis, Choice, Depth, percent
from kq_notebooks.core.match import Match, Setting
from kq_notebooks.core.pictured import picture
from kq_notebooks.core.players import Player
from kq_notebooks.core.progress import watcher
from kq_notebooks.core.review import Review, review
from kq_notebooks.drawing.plot import PALE_BAR
from kq_notebooks.drawing.stills import analysis_chart

from ..helpers import first_move, played, race
from ..pebbles.plugin import Heap, Pebbles


class Scripted(Pebbles):
    """Taking one pebble wins 60%, and taking two what the test says for each depth."""

    def __init__(self, quick, thorough, error=0.04, share=0.0):
        self.chances = {Depth.QUICK: quick, Depth.THOROUGH: thorough}
        self.error, self.share, self.asked = error, share, []

    def analyse(self, state, depth):
        self.asked.append(depth)
        two = Choice(2, self.chances[depth], self.error, False, reasons=(self.share,))
        return Analysis(state, (0.6, 0.4), self.error, False, (Choice(1, 0.6, self.error, False), two))


def after_taking_two(game):
    match = played(Match(Setting(game, (Player("Ann"), Player("Bob")), 0, Heap())), 2)
    return review(game, match.names, match.tree.nodes)


@pytest.mark.parametrize(
    ("coach", "lost", "thorough_looks"),
    [
        (Scripted(0.3, 0.4), 0.2, 1),
        (Scripted(0.3, 0.57), 0, 1),  # within the errors after all
        (Scripted(0.57, 0.5), 0.1, 1),  # suspect enough
        (Scripted(0.59, 0.1), 0, 0),
        (Scripted(0.3, 0.3, share=0.01), 0, 0),
        (Scripted(0.598, 0.598, error=0), 0, 0),
    ],
)
def test_a_mistake_is_what_a_thorough_look_confirms(coach, lost, thorough_looks):
    found = after_taking_two(coach)
    assert found.lost == found.luck == pytest.approx((lost, 0))
    assert coach.asked.count(Depth.THOROUGH) == thorough_looks


def test_choices_that_share_their_error_can_be_told_apart_more_finely():
    found = Scripted(0.5, 0.5, error=0.15).analyse(Heap(), Depth.QUICK)
    finer = found.but(gap_error=lambda best, other: (best - other) / 2)
    (best, rough), worse = found.choices, finer.choices[1]
    assert (found.cost(rough), finer.cost(worse)) == pytest.approx((0, 0.1))
    assert (rough.gap, rough.gap_error, worse.gap, worse.gap_error) == pytest.approx((0.1, 0.15, 0.1, 0.05))
    assert (worse.chance, worse.error, best.gap, best.gap_error) == (0.5, 0.15, 0, 0)
    assert [found.figure(each, "en") for each in found.choices] == ["60 ± 15%", "50 ± 15%"]
    assert [finer.figure(each, "en") for each in finer.choices] == ["60 ± 15%", "−10 ± 5%"]
    assert (repr(best), repr(worse)) == ("<Choice: 1, 60 ± 15%>", "<Choice: 2, 50 ± 15%, 10 ± 5% behind>")


def test_the_gap_between_exact_chances_is_exact():
    found = Scripted(0.5, 0.5, error=0).analyse(Heap(), Depth.QUICK).but(gap_error=lambda best, other: 0.2)
    assert found.choices[1].gap_error == 0 and found.figure(found.choices[1], "en") == "50.0%"


def test_a_review_reports_its_progress():
    heard = []
    token = watcher.set(heard.append)
    after_taking_two(Scripted(0.3, 0.4))
    watcher.reset(token)
    assert heard == [0.5, 1]


def test_a_figure_is_exact_or_has_its_error_rounded_up():
    assert [percent(0.6244, 0), percent(0.6244, 0.0101), percent(0.5, 0.07)] == [
        "62.4%",
        "62 ± 2%",
        "50 ± 7%",
    ]
    assert percent(0.6244, 0, "de").split() == ["62,4", "%"]


def blunder(game):
    """A match that ends in a mistake of Ann's."""
    if game == "kreuz":
        return played(race(), "roll 6 pink", "pass")
    if game == "ale":
        return played(first_move(), "go 28")
    match = kq.Match(game, ["Ann", "Bob"], 1)
    match.run()
    return played(match, "bids 80 0")


@pytest.mark.parametrize("game", ["kreuz", "kairo", "ale"])
def test_analysis_and_review_agree_and_draw_themselves(game):
    match = blunder(game)
    ply, found = match.ply, kq.review(match, progress=False)
    with pytest.raises(kq.KqError, match="seat"):
        found["Anna"]
    ann, bob = found
    (mistake,) = ann.mistakes
    assert (match.ply, mistake.ply, bob.mistakes, found.mistakes) == (ply, ply - 1, (), ((mistake,), ()))
    assert ann.start - ann.lost + ann.luck == pytest.approx(ann.end)
    match.seek(mistake.ply)
    before = kq.analyse(match)
    assert before == kq.analyse(match.state) and sum(before.chances) == pytest.approx(1, abs=0.01)
    assert mistake.best == before.choices[0].action
    assert mistake.cost == before.choices[0].chance - before.choice(mistake.played).chance
    assert repr(before).startswith("<Analysis: Ann ") and repr(found).startswith("<Review: Ann luck ")
    for result in before, found:
        assert result._repr_png_().startswith(b"\x89PNG") and picture(result, lang="de") != picture(result)
    assert repr(pickle.loads(pickle.dumps(before))) == repr(before)


def assert_a_plain_table(rows):
    assert len({tuple(row) for row in rows}) == 1
    assert {type(value) for row in rows for value in row.values()} <= {str, int, float, bool, type(None)}
    assert json.loads(json.dumps(rows)) == rows


@pytest.mark.parametrize("game", ["kreuz", "kairo", "ale"])
def test_an_analysis_has_a_row_for_each_choice(game):
    match = blunder(game)
    (mistake,) = kq.review(match, progress=False)[0].mistakes
    match.seek(mistake.ply)
    found = kq.analyse(match)
    assert_a_plain_table(rows := found.rows())
    assert [match.state.parse(row["action"]) for row in rows] == [each.action for each in found.choices]
    for row, choice in zip(rows, found.choices, strict=True):
        members = "chance", "error", "exact", "gap", "gap_error", "outlook", "share"
        assert [row[name] for name in members] == [getattr(choice, name) for name in members]
        assert row["gap"] == pytest.approx(rows[0]["chance"] - row["chance"], abs=1e-5)
    (row,) = (row for row in rows if row["action"] == str(mistake.played))
    assert (row["seat"], row["player"], row["mistake"], rows[0]["mistake"]) == (0, "Ann", True, False)
    assert (row["gap"], row["gap_error"]) == (mistake.cost, mistake.error)


@pytest.mark.parametrize("game", ["kreuz", "kairo", "ale"])
def test_an_analysis_without_a_decision_has_a_row_for_each_seat(game):
    found = kq.analyse(kq.Match(game, ["Ann", "Bob"], 1))
    assert_a_plain_table(rows := found.rows())
    assert [(row["player"], row["action"]) for row in rows] == [("Ann", None), ("Bob", None)]
    assert [(row["chance"], row["error"]) for row in rows] == [*zip(found.chances, found.errors, strict=True)]


@pytest.mark.parametrize("game", ["kreuz", "kairo", "ale"])
def test_a_review_has_a_row_for_each_moment_and_seat(game):
    found = kq.review(blunder(game), progress=False)
    assert_a_plain_table(rows := found.rows())
    assert [row["ply"] for row in rows] == sorted(2 * [moment.ply for moment in found.moments])
    for seat, account in enumerate(found):
        own = [row for row in rows if row["seat"] == seat]
        assert (own[0]["chance"], own[-1]["chance"]) == (account.start, account.end)
        assert sum(row["cost"] or 0 for row in own) == account.lost
        assert {row["ply"] for row in own if row["lucky"]} == set(account.strokes)
    (row,), (mistake,) = (row for row in rows if row["mistake"]), found[0].mistakes
    assert (row["player"], row["ply"], row["cost_error"]) == ("Ann", mistake.ply, mistake.error)
    assert (row["played"], row["best"]) == (str(mistake.played), str(mistake.best))


@pytest.mark.parametrize("method", [Analysis.rows, Review.rows])
def test_the_example_of_the_rows_runs(method):
    (example,) = doctest.DocTestFinder().find(method, globs={"kq": kq})
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert tried and not failed


def test_choices_that_share_their_error_are_drawn_as_gaps_to_the_best():
    found = kq.analyse(first_move())
    sketch, others = analysis_chart(found, "en"), found.choices[1:8]
    labels = [" ".join(shape.label.rows) for shape in sketch.shapes if shape.label]
    figures = [percent(each.gap, each.gap_error) for each in others]
    assert [label for label in labels if "±" in label][1:] == figures and "best" in labels
    widths = [shape.path.get_extents().width for shape in sketch.shapes if shape.fill == PALE_BAR][-7:]
    gaps = [each.gap / others[-1].gap for each in others]
    assert [width / widths[-1] for width in widths] == pytest.approx(gaps, abs=1e-2)


@pytest.mark.parametrize("game", ["kreuz", "kairo", "ale"])
def test_a_game_that_has_not_begun(game):
    match = kq.Match(game, ["$x^$", "_Bob"], 1)
    found, reviewed = kq.analyse(match), kq.review(match, progress=False)
    assert found.chances == pytest.approx((0.5, 0.5), abs=0.1) and reviewed.luck == (0, 0)
    assert found._repr_png_() and reviewed._repr_png_()


def test_an_auction_is_drawn_as_how_often_to_make_each_bid():
    match = kq.Match("kairo", ["Ann", "Bob"], 3)
    match.run()
    found = kq.analyse(match)
    sketch = analysis_chart(found, "en")
    labels = [shape.label.rows[0] for shape in sketch.shapes if shape.label]
    assert [label for label in labels if "£" in label] == [f"A bid of £{n}" for n in range(5)]
    shares = {choice.action.pounds: choice.share for choice in found.choices}
    widths = [shape.path.get_extents().width for shape in sketch.shapes if shape.fill == PALE_BAR]
    assert [width / sum(widths) for width in widths] == pytest.approx([shares[n] for n in range(5)], abs=1e-3)
    assert picture(found) == sketch.png(1)


def test_a_sealed_bid_changes_no_analysis():
    seen = []
    for bid in 0, 73:
        match = kq.Match("kairo", ["Ann", "Bob"], 1)
        match.run()
        match.play(f"bid {bid}")
        found = kq.analyse(match)
        assert found.state.seat == 1
        seen.append((found, repr(found), found._repr_png_(), kq.review(match, progress=False)))
    assert seen[0] == seen[1]


def test_the_review_ends_in_the_result_and_marks_luck():
    match = kq.Match("kairo", ["bot:greedy"] * 2, 1)
    match.run()
    found, (winner,) = kq.review(match, progress=False), match.state.winners
    assert (found[winner].end, found[1 - winner].end) == (1, 0)
    assert kq.analyse(match).exact and not kq.analyse(match).choices
    chance = {moment.ply: moment.chances[winner] for moment in found.moments}
    earlier = dict(zip(list(chance)[1:], chance.values(), strict=False))
    assert found[winner].strokes and all(chance[ply] > earlier[ply] + 0.1 for ply in found[winner].strokes)
    lucky = {row["ply"] for row in found.rows() if row["lucky"] and row["seat"] == winner}
    assert lucky == set(found[winner].strokes)


@pytest.mark.parametrize("given", ["kreuz", None, 3])
def test_what_is_no_position_is_refused(given):
    with pytest.raises(kq.KqError, match="takes a match or a state"):
        kq.analyse(given)


def test_a_state_has_no_review():
    with pytest.raises(kq.KqError, match="takes a match, which knows how the game went"):
        kq.review(kq.Match("kairo").state)

"""``kq.analyse`` and ``kq.review``, and the rules by which a review judges."""

import pickle

import pytest

import kq_notebooks as kq
from kq_notebooks.core.coach import Analysis, Choice, Depth, percent
from kq_notebooks.core.match import Match, Setting
from kq_notebooks.core.pictured import picture
from kq_notebooks.core.players import Player
from kq_notebooks.core.progress import watcher
from kq_notebooks.core.review import review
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
    finer, worse = found.but(gain_error=lambda gain: gain / 2), found.choices[1]
    assert (found.cost(worse), finer.cost(worse), finer.cost_error(worse)) == pytest.approx((0, 0.1, 0.05))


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


@pytest.mark.parametrize("given", ["kreuz", None, 3])
def test_what_is_no_position_is_refused(given):
    with pytest.raises(kq.KqError, match="takes a match or a state"):
        kq.analyse(given)


def test_a_state_has_no_review():
    with pytest.raises(kq.KqError, match="takes a match, which knows how the game went"):
        kq.review(kq.Match("kairo").state)

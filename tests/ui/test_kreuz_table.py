"""How the table of Kreuz und Quer shows its rules."""

import html
import json
import re

import numpy as np
import pytest

import kq_notebooks as kq
from kq_notebooks.kreuz.drawing import railway
from kq_notebooks.kreuz.drawing.layout import layout_of
from kq_notebooks.kreuz.drawing.symbols import SQUARES
from kq_notebooks.kreuz.rules.house_rules import Rules
from kq_notebooks.kreuz.rules.pieces import Kind, Train
from kq_notebooks.kreuz.rules.reasons import count
from kq_notebooks.kreuz.screens.view import KreuzView

from ..driving import Driver
from ..helpers import played, race, square

OPEN, NEXT, BACK, CLOSE = (f"show:explain:{name}" for name in ("open", "next", "back", "close"))
BRAKING = [("A", "B", "red", 9), ("A", "B", "blue", 20)]


def decisions(plies, **options):
    match = kq.Match("kreuz", ["bot:greedy"] * 4, seed=3, **options)
    while match.ply < plies:
        match.advance()
        if match.state.moves():
            yield match


def test_explain_steps_through_the_move_that_was_pointed_at():
    table = Driver(kq.play(played(race(BRAKING), "roll 4 pink")))
    table.point(square(table.screen.match, "A>B:4"))
    table.click(OPEN)
    assert "×1 A → B" in table.words("broad")
    table.point(square(table.screen.match, "A>B:8"))
    table.click(OPEN, NEXT)
    assert "4 points × 3 = 12 squares" in table.words("broad")
    table.click(NEXT)
    assert re.findall(r'kq-limit-\d">×(\d)', table.html("broad")) == [*"3" * 10, "2"]
    assert "begins 10 squares ahead" in table.words("broad") and table.overlay
    table.click(NEXT, NEXT, NEXT, BACK)
    assert "Point 2 of 4 buys 2 squares at ×2. That makes 4 squares." in table.words("broad")
    assert table.html("broad").count("kq-driven") == 4
    table.click(CLOSE)
    assert not table.html("broad") and not table.overlay


def test_explain_turns_to_a_persons_move_and_stays_while_bots_play():
    table = Driver(kq.play(played(race(BRAKING, ["Ann", "bot:greedy"]), "roll 4 pink")))
    table.click(OPEN, "do:express x1 to A>B:4, 1 stop left")
    shown = table.words("broad")
    table.let_run()
    assert "Ann×1" in shown and table.words("broad") == shown


@pytest.mark.parametrize("rules", [Rules(), Rules(lenient_braking=True), Rules(exact_arrival=False)])
def test_the_count_agrees_with_the_rules(rules):
    for match in decisions(150, rules=rules):
        for move in match.state.moves():
            drive = match.state.drive(move.train)
            places, limits, stages = count(drive, move.route)
            assert limits[-1].speed == drive.scan(move.route).speed
            assert places[stages[-1].driven] == move.end and len(move.path) < len(limits) <= len(places)
            assert all(stage.about.stop <= len(places) and stage.words.say("de") for stage in stages)


def on_top(sketch, point):
    """The colour of the last shape that fills this point."""
    return next(s.fill for s in reversed(sketch.shapes) if s.fill and s.path.contains_point(point))


def test_nothing_hides_a_square_that_an_explanation_names():
    for match in decisions(40):
        view = KreuzView(match, "en", False)
        layout, layer = view.layout, view.scene(True, False).layer
        for move in match.state.moves()[::3]:
            shown = layer + view.point(f"do:{move}").overlay
            limit = match.state.drive(move.train).scan(move.route)
            named = [move.train.at, *move.path, *[limit.place] * (limit.speed == move.multiplier)]
            for place in named:
                fill = SQUARES[layout.network.colour(place)].fill if place.square else "#ffffff"
                assert on_top(shown, layout.points[place]) == fill, (move, place)


def test_legend_and_flags_keep_off_the_squares(germany):
    layout = layout_of(germany)
    points = layout.way(layout.squares)
    flags = railway.draw_flags(railway.blank(layout), layout, list(layout.stations), "#ffffff")

    def squares_under(box):
        return ((points > box[:2]) & (points < box[2:])).all(axis=1).sum()

    assert not any(map(squares_under, [layout.legend, *flags]))


def test_no_train_is_cut_off_at_the_border(germany):
    layout = layout_of(germany)
    for place in layout.network.places:
        (x, y), margin = layout.points[place], 70
        if min(x, y, layout.width - x, layout.height - y) < margin:
            sketch = railway.blank(layout)
            railway.draw_trains(
                sketch, layout, [(Train(kind, place, ("Fulda",)), "#ffffff", "") for kind in Kind]
            )
            corners = np.vstack([shape.path.vertices for shape in sketch.shapes[-12:]])
            corners = corners[corners.any(axis=1)]  # a closed path ends in a dummy
            assert (corners >= 0).all() and (corners <= (layout.width, layout.height)).all(), place


def test_a_train_drives_along_its_route_even_into_its_destination():
    table = Driver(kq.play(played(race([("A", "B", "red", 5)]), "roll 2 pink", "express x3 to B")))
    motions = re.findall(r'data-piece="1:express" data-motion="([^"]*)"', "".join(table.layer))
    motion = json.loads(html.unescape(*motions))
    assert motion["counts"] == [*"123456"] and len(motion["via"]) == 7 and motion["via"][-1] == motion["at"]
    assert "2 points × 3 = 6 squares" in KreuzView(table.screen.match, "en", False).reason()


@pytest.mark.parametrize("player", ["Ann", "bot:greedy"])
@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        (["roll 6 pink"], "This would run 2 squares beyond B"),
        (["roll 6 yellow", "event 1"], "miss this turn"),
        (["roll 1 yellow", "event 9"], "No points are left"),
    ],
)
def test_cannot_move_says_why(player, actions, reason):
    match = played(race([("A", "B", "red", 3), ("B", "C", "red", 9)], [player, "Bob"]), *actions)
    assert reason in Driver(kq.play(match)).words("why")
    match.play("pass")
    assert "cannot move" in match.log()[-1] and reason in match.log()[-1]


def test_a_line_that_ends_too_soon_is_a_reason():
    assert "1 square beyond B" in played(race([("A", "B", "green", 4)]), "roll 6 pink", "pass").log()[-1]
    match = race([("A", "B", "red", 9), ("A", "C", "green", 2)], train="freight")
    played(match, "roll 2 pink", "freight x1 to A>C:2", "roll 1 pink", "pass", "roll 2 pink", "pass")
    assert "ends too soon" in match.log()[-1]


def test_with_a_hint_a_square_that_several_moves_reach_asks_which():
    ring = [("A", "C", "red", 1), ("A", "D", "red", 1), ("C", "D", "red", 3), ("C", "B", "red", 9)]
    table = Driver(kq.play(played(race(ring, train="freight"), "roll 4 pink")))
    table.click("show:coach:hint", square(table.screen.match, "C>D:2"))
    assert "Which one?" in table.words("turn") and "rounds" in table.words("turn")
    assert sum(key.startswith("do:") for key in table.offered) == 2


def test_the_guided_round_is_played_by_hand():
    table, onwards = Driver(kq.play("kreuz", guide=True)), "show:guide:next"
    assert "★" in "".join(table.layer)  # which the first step speaks of
    table.click(onwards, "step", onwards)
    table.click(square(table.screen.match, "Erfurt"), OPEN)
    assert "×2" in table.words("broad")
    table.click(onwards, onwards, onwards)
    assert not table.html("guide") and table.screen.match.state.turn == 3

"""The numbers that a picture carries for screen readers."""

import pytest

import kq_notebooks as kq
from kq_notebooks.classroom.lessons.document import Figure, LessonStep, _address
from kq_notebooks.classroom.lessons.library import shipped_lessons
from kq_notebooks.classroom.lessons.prose import Prose
from kq_notebooks.drawing.descriptions import descriptions_in
from kq_notebooks.drawing.plot import Bar, bar_chart, one_plot, percent
from kq_notebooks.kreuz.teaching.benches.track import braking

STEP = LessonStep("Step", None)


def numbers_of(draw, lang="en"):
    figure, axes = kq.Page(lang).chart("Title", "Roll", "Squares")
    draw(axes)
    figure.svg()
    return descriptions_in(figure.numbers())


@pytest.mark.parametrize(
    ("draw", "lines"),
    [
        (lambda axes: axes.plot([1.125, 2.125], [3.01, 6.01], label="a<b"), ["a<b – 1.12: 3.01; 2.12: 6.01"]),
        (lambda axes: axes.bar(["Ann", "Bo"], [103, 7]), ["Ann: 103; Bo: 7"]),
        (lambda axes: axes.bar([0.8, 10.8], [103, 7], 0.4), ["1: 103; 11: 7"]),
        (lambda axes: (axes.bar(["1", "2", "3"], [7, 8, 9]), axes.set_xticks(["1"])), ["1: 7; 2: 8; 3: 9"]),
        (lambda axes: axes.barh(["Ann", "Bo"], [103, 7]), ["103: Ann; 7: Bo"]),
        (lambda axes: axes.axhline(7, label="mean"), ["mean – y: 7"]),
        (lambda axes: axes.scatter([1, 101], [7, 103]), ["1: 7; 101: 103"]),
        (
            lambda axes: axes.pcolormesh([1, 101], [7, 103], [[1, 2], [3, 4]]),
            ["y = 7 – 1: 1; 101: 2", "y = 103 – 1: 3; 101: 4"],
        ),
    ],
)
def test_a_matplotlib_chart_lists_its_own_data(draw, lines):
    assert numbers_of(draw) == ["x: Roll; y: Squares", *lines]


def test_a_long_series_is_thinned_out_and_keeps_both_ends():
    points = numbers_of(lambda axes: axes.plot(range(1, 1002), [n + 0.25 for n in range(1001)]), "de")[1]
    assert points.count(":") == 61 and points.startswith("1: 0,25;") and points.endswith("1001: 1000,25")


def test_a_plot_gives_its_values_in_the_unit_of_its_scale():
    plot = one_plot("en").add(range(2), [1], "Title", "Bid", percent)
    plot.bars([0.125, 0.875], "red", "Class")
    assert descriptions_in(plot.sketch.svg()) == ["Title (Bid)", "Class – 0: 12.5%; 1: 87.5%"]


def test_a_tree_lists_its_paths():
    tree = kq.Page().tree("Toss", [("1/2", "Heads", [("1/6", "Six", "Won")]), ("1/2", "Tails", "")])
    assert descriptions_in(tree.sketch(760, 17).svg()) == ["Heads (1/2) → Six (1/6) → Won", "Tails (1/2)"]


def test_a_strip_tells_what_lies_ahead():
    lines = descriptions_in(braking().scene().layer.svg())
    assert "express. Ahead lie: 9 squares of red, 10 squares of blue." in lines


@pytest.mark.parametrize("kind", ["svg+xml", "png"])
def test_a_lesson_lists_what_its_picture_carries(kind):
    sketch = bar_chart([Bar("<Ann>", 0.4, "40%")], "Wins", "Share").sketch
    picture = _address(sketch.png() if kind == "png" else sketch.svg_file().encode(), kind)
    html = Prose("en", {}, lambda call: None).block(Figure("Wins", picture), STEP)
    assert "<li>Wins (Share)</li><li>&lt;Ann&gt;: 40%</li>" in html


@pytest.mark.parametrize("lang", ["en", "de"])
def test_every_chart_of_our_lessons_has_its_numbers(lang):
    prose, blocks = Prose(lang, {}, lambda call: None), [lesson.blocks for lesson in shipped_lessons(lang)]
    charts = [block for each in blocks for block in each if isinstance(block, Figure) and block.narrow]
    assert len(charts) > 25
    assert [chart.title for chart in charts if prose.block(chart, STEP).count("<li>") < 2] == []

"""The one way to draw a chart, and the one tree diagram."""

import pytest

import kq_notebooks as kq
from kq_notebooks.drawing import charts
from kq_notebooks.drawing.diagrams import Branch, tree_picture
from kq_notebooks.drawing.plot import PALE_BAR, Bar, bar_chart, one_plot
from kq_notebooks.drawing.sketch import GREEN, Box

TREE = [("0.5", "Ben hits", "0"), ("1/2", "Ben misses", [("1/6", "Anna hits", "1"), ("5/6", "No", "P")])]


def boxes(sketch):
    """Those of all its words."""
    return [Box(*shape.path.get_extents().extents) for shape in sketch.shapes if shape.label]


def is_legible(sketch):
    found = boxes(sketch)
    inside = all(min(box) >= 0 and box.right <= sketch.width and box.top <= sketch.height for box in found)
    return inside and not any(
        a.left < b.right and b.left < a.right and a.bottom < b.top and b.bottom < a.top
        for n, a in enumerate(found)
        for b in found[:n]
    )


@pytest.mark.parametrize("width", [100, 340, 1040])
def test_a_trees_words_stay_inside_and_apart_at_any_width(width):
    sketch = tree_picture(TREE, "de", width)
    assert is_legible(sketch) and len(boxes(sketch)) == 11
    assert [shape.label.rows[0] for shape in sketch.shapes if shape.label][:3] == ["0,5", "Ben hits", "0"]


def test_branches_and_plain_tuples_give_the_same_tree():
    assert tree_picture([Branch(1, "Sure")], "en").svg() == tree_picture([("1", "Sure", "")], "en").svg()


def test_a_lessons_tree_brings_a_picture_and_svgs_whose_words_are_text(monkeypatch):
    shown = []
    monkeypatch.setattr(charts, "publish", lambda *output: shown.extend(output))
    kq.Page().tree("<Who> wins $1?", TREE)._ipython_display_()
    data, metadata = shown
    assert data["text/plain"] == "<Chart: <Who> wins $1?>" and data["image/png"].startswith(b"\x89PNG")
    assert 'width="340"' in metadata["kq"]["narrow"] and "&lt;Who&gt;" in metadata["kq"]["svg"]


def test_horizontal_bars_begin_at_zero_and_may_be_negative():
    bars = [Bar("up", 6, "6", 1), Bar("down " * 30, -3, "−3")]
    plot = bar_chart(bars, "Title", "Gain", written="{:.0f}".format)
    up, down = (shape.path.get_extents() for shape in plot.sketch.shapes if shape.fill == PALE_BAR)
    assert up.x0 == down.x1 == plot.at(0, 0)[0, 0] and up.width == pytest.approx(2 * down.width, abs=0.3)
    assert is_legible(plot.sketch)


def test_a_long_legend_goes_on_in_the_next_row():
    sheet = one_plot("en", legend_rows=3)
    plot = sheet.add(range(5), [3], "Title", "Bid")
    for n in range(6):
        plot.swatch(GREEN, f"A long player's name {n}")
    plot.ylabel("Chance")
    assert is_legible(sheet.sketch)

import html
import io
import re
from itertools import product

import pytest
from PIL import Image

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.kreuz.lessons import board_from, braking, speed_table, traffic
from kq_notebooks.kreuz.lessons.track.scan import limits_along
from kq_notebooks.kreuz.lessons.track.stations import turns_to_go
from kq_notebooks.kreuz.rules.network import Colour
from kq_notebooks.kreuz.rules.pieces import Kind

from ..ui.clicking import notice, words

WIDGETS = [speed_table, braking, traffic]


def slide(widget, **values):
    for name, value in values.items():
        widget._controls[name].value = value
    assert "kq-error" not in widget._desk.notice.frame["html"], notice(widget)
    return widget


def send(widget, kind, key):
    widget._picture._receive(None, {"kind": kind, "key": key}, [])
    return slide(widget)


def verdicts(widget):
    """Each sentence under the picture, by its heading."""
    return dict(re.findall(r"<b>(.*?)</b><span>(.*?)</span>", html.unescape(widget._words.frame["html"])))


def test_a_board_from_rows_equals_the_same_rows_in_a_file(tmp_path):
    (tmp_path / "lines.csv").write_text(
        "from,to,colour,squares\nA,B,red,10\nA,B,blue,2\nB,Köln,green,3\n", encoding="utf-8"
    )
    rows = [("A", "B", "red", 10), [" a ", "B", "blau", "2"], ("B", "Köln", Colour.GREEN, 3.0)]
    assert board_from(rows) == kreuz.load_board(tmp_path)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "at least one row"),
        ("A,B,red,3", "rows"),
        (("A", "B", "red", 3), "row"),
        ([("A", "B", "red")], "row 1.*4 values, not 3"),
        ([("A", "B", "red", 3), ("B", "C", "gren", 3)], 'row 2.*Did you mean "green"'),
        ([("A", "B", "red", 0)], "squares"),
        ([("A", "B", "red", True)], "squares"),
        ([("A", None, "red", 3)], '"to" is empty'),
        ([("A", "B", "red", 3), ("C", "D", "red", 3)], "separate parts"),
    ],
)
def test_bad_rows_are_named(rows, message):
    with pytest.raises(kq.KqError, match=message):
        board_from(rows)


@pytest.mark.parametrize(
    ("colour", "squares"), [("red", "15, 10, 5"), ("blue", "10, 10, 5"), ("green", "5, 5, 5")]
)
def test_the_nine_cases_with_the_card_counted_before_multiplying(colour, squares):
    widget = slide(speed_table(), roll=6, card=-1, colour=Colour(colour))
    assert repr(widget) == f"<Speed table: with 5 on {colour}, the trains go {squares} squares>"


def test_a_card_can_take_all_the_points():
    widget = slide(speed_table(), roll=2, card=-3)
    assert "0, 0, 0" in repr(widget) and "No points" in verdicts(widget)["Express"]


@pytest.mark.parametrize(
    ("example", "limits", "headings"),
    [
        ("rulebook", [3] * 10 + [2], ["✗ 4 × 3", "✓ 4 × 2", "✓ 4 × 1"]),
        ("green", [3] * 10 + [1], ["✗ 4 × 3", "✗ 4 × 2", "✓ 4 × 1"]),
        ("two_changes", [3] * 5 + [2] * 4, ["✗ 4 × 3", "✓ 4 × 2", "✓ 4 × 1"]),
        ("speeding_up", [1] * 5, ["✗ 4 × 3", "✗ 4 × 2", "✓ 4 × 1"]),
        ("six", [3] * 10 + [1], ["✗ 6 × 3", "✗ 6 × 2", "✓ 6 × 1"]),
    ],
)
def test_the_scan_of_each_example(example, limits, headings):
    widget = send(slide(braking(), roll=1, lenient=True), "click", f"show:example:{example}")
    ((strip, drive),) = widget._lanes
    assert limits_along(drive, drive.legal_routes()[0], strip.network.lines["A", "B"]) == limits
    assert list(verdicts(widget)) == headings


def test_lenient_braking_allows_the_move_that_stays_on_red():
    widget = slide(braking(), next=Colour.GREEN)
    assert "green's ×1 already applies" in verdicts(widget)["✗ 4 × 2"]
    assert repr(slide(widget, lenient=True)) == "<Braking: the express goes at most 4 × 2 = 8 squares>"


@pytest.mark.parametrize(
    ("example", "heading", "reason"),
    [
        ("arrival", "✓ 3 × 2", "arrives exactly in Zielhausen"),
        ("arrival", "✗ 3 × 3", "3 squares beyond Zielhausen"),
        ("one_to_go", "✗ 4 × 1", "must be hit exactly"),
        ("reversing", "✓ (5−2) × 3", "for reversing in Mittelstadt"),
        ("block", "✗ 2 × 2", "Block distance"),
        ("overtaking", "✓ 3 × 3", "overtakes a train with a GWB card"),
        ("in_station", "✓ 4 × 3", "12 squares"),
    ],
)
def test_each_traffic_example_shows_its_rule(example, heading, reason):
    assert reason in verdicts(send(traffic(), "click", f"show:example:{example}"))[heading]


def test_only_a_train_that_runs_the_same_way_blocks():
    widget = traffic()
    assert "takes a GWB card" in verdicts(widget)["✗ 4 × 3"]
    assert "✓ 4 × 3" in verdicts(slide(widget, other="opposite"))


def test_two_trains_cannot_share_a_square():
    widget = slide(traffic(), other_to_go=17)
    assert "cannot share a square" in notice(widget)
    assert not notice(slide(widget, other_to_go=5))


def test_the_row_of_mean_turns():
    assert turns_to_go(Kind.FREIGHT, False)[-6:] == pytest.approx([6] * 6)
    assert turns_to_go(Kind.EXPRESS, False)[-6:] == pytest.approx([2, 3.75, 3, 3, 3, 6])
    assert turns_to_go(Kind.EXPRESS, True)[-3:] == pytest.approx([4, 3, 6])


def test_pointing_at_a_square_gives_the_engines_reason():
    widget = send(braking(), "point", "probe:7")
    assert words(widget._asked).startswith("That is 7 squares away. There is no part move")
    assert widget._picture.overlay and not send(widget, "point", "")._picture.overlay


@pytest.mark.parametrize("make", WIDGETS)
def test_both_ends_of_every_control_in_german(make):
    widget = make(lang="de")
    for (name, control), end in product(widget._controls.items(), (0, -1)):
        if hasattr(control, "options"):
            slide(widget, **{name: control.options[end][1]})
        else:
            slide(widget, **{name: (getattr(control, "min", False), getattr(control, "max", True))[end]})
        send(widget, "point", f"probe:{len(widget._picture.backdrop['probes']) - 1}")
        assert re.search("Feld|Punkt|Zug", words(widget._words))


@pytest.mark.parametrize("make", WIDGETS)
def test_the_still_picture_follows_the_sliders(make):
    widget = make()
    before, after = widget._repr_mimebundle_(), slide(widget, roll=2)._repr_mimebundle_()
    assert after["text/plain"] == repr(widget) != before["text/plain"]
    assert after["image/png"] != before["image/png"]
    assert Image.open(io.BytesIO(after["image/png"])).width == 1040


@pytest.mark.parametrize("make", WIDGETS)
def test_an_unknown_language_is_refused(make):
    with pytest.raises(kq.KqError, match="fr"):
        make(lang="fr")

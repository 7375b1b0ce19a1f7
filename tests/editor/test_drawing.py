"""Stations, lines, colours and cards."""

import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.kreuz.editor.draft import Draft, finished

from .driving import Editing, photo, triangle


@pytest.fixture
def editor():
    return triangle()


def test_a_line_gets_the_squares_that_its_length_suggests(editor):
    assert editor.board.sections == (("A", "B", "red", 19), ("B", "C", "red", 24), ("C", "A", "red", 14))
    assert dict(editor.board.positions) == {"A": (100, 100), "B": (460, 100), "C": (100, 370)}
    assert "Ready to play" in editor.faults and editor.rings == [0, 0]


def test_germany_comes_through_the_editor_whole_and_without_a_fault(germany):
    assert finished(Draft.of(germany), "Deutschland") == germany
    assert Editing.of(germany).faults == "Ready to play. Stations: 58; lines: 105; squares: 644."


def test_a_drag_is_shown_at_once_but_counts_only_when_it_ends(editor):
    editor.take("stations")
    before = editor.layer
    editor.stroke("A", (150, 160), done=False)
    assert editor.layer != before and dict(editor.board.positions)["A"] == (100, 100)
    editor.stroke()  # a second finger
    assert dict(editor.board.positions)["A"] == (100, 100)
    editor.stroke((103, 100), (150, 160), (5003, 200))
    assert dict(editor.board.positions)["A"] == (897, 200)
    editor.press("undo_edit")
    assert dict(editor.board.positions)["A"] == (100, 100)
    editor.press("redo_edit")
    assert dict(editor.board.positions)["A"] == (897, 200)


def test_a_station_cannot_be_put_on_another(editor):
    editor.take("stations")
    editor.stroke("A", "B")
    assert len(set(dict(editor.board.positions).values())) == 3


def test_a_stroke_draws_a_bent_line_and_a_station_at_its_open_end(editor):
    editor.stroke("B", (600, 102), (700, 100), (701, 200), (700, 400))
    assert editor.board.bends == ((("B", "Station 4"), ((700, 100),)),)
    editor.stroke((700, 100), (750, 50))
    editor.stroke(("B", "Station 4", 6), (560, 30))
    assert editor.board.bends[0][1] == ((560, 30), (750, 50))
    editor.press("lines.straighten")
    assert not editor.board.bends


def test_a_shaky_hand_draws_a_straight_line(editor):
    editor.stroke("B", (550, 105), (650, 94), (750, 100))
    assert not editor.board.bends and len(editor.board.sections) == 4


def test_painting_makes_sections_which_keep_their_shares(editor):
    editor.take("paint")
    editor.stroke(("A", "B", 11), ("A", "B", 19))
    editor.click("show:colour:2")
    editor.tap(("A", "B", 1))
    assert [section[2:] for section in editor.board.sections[:3]] == [("green", 1), ("red", 9), ("blue", 9)]
    editor.take("lines")
    editor.tap(("A", "B", 5))
    editor.set("lines.squares", 38)
    assert [section[2:] for section in editor.board.sections[:3]] == [("green", 2), ("red", 18), ("blue", 18)]
    editor.set("lines.colour", "blue")
    assert editor.board.sections[0] == ("A", "B", "blue", 38)


@pytest.mark.parametrize("squares", [5, 7])
def test_the_squares_that_were_typed_stay_when_a_station_is_committed(germany, squares):
    editor = Editing.of(germany)
    editor.take("lines")
    editor.set("lines.from", "kiel")
    if editor.value("lines.squares") != squares:  # a browser does not report the number that was there
        editor.set("lines.squares", squares)
    editor.set("lines.to", "muenchen")
    assert editor.value("lines.squares") == squares
    editor.press("lines.join")
    assert editor.board.sections[-1] == ("Kiel", "München", "red", squares)


def test_renaming_follows_into_lines_and_cards(germany):
    editor = Editing.of(germany)
    editor.tap("Berlin")
    for name, words in ("koeln", "already"), ("A>B", "neither"), ("x" * 61, "at most 60"):
        editor.set("stations.name", name)
        assert words in editor.notice and editor.value("stations.name") == name
    editor.set("stations.name", " Bärlin  Hbf ")
    assert repr(editor.board.printed_duties) == repr(germany.printed_duties).replace("Berlin", "Bärlin Hbf")
    assert len(editor.board.network.leaving["Bärlin Hbf"]) == len(germany.network.leaving["Berlin"])


def test_faults_show_on_the_map_and_only_separate_parts_stop_a_game(editor):
    editor.place(D=(700, 500), E=(800, 600))
    assert "D, E are on no line" in editor.faults and editor.rings == [0, 2]
    assert editor.board.stations == ("A", "B", "C")
    editor.take("lines")
    editor.tap("D", "E")
    assert "No line leads to D, E" in editor.faults and editor.rings == [2, 0]
    for use in "play", "explore", "print":
        editor.press(use)
        assert "No line leads to D, E" in editor.notice
    with pytest.raises(kq.KqError, match="No line leads"):
        editor.board  # noqa: B018
    editor.take("stations")
    editor.stroke("D", (280, 100))
    assert "A line runs through D without stopping" in editor.faults


def test_a_station_that_is_placed_on_a_line_divides_it(editor):
    editor.take("paint")
    editor.tap(("A", "B", 19))
    editor.take("stations")
    editor.tap(("A", "B", 5))
    halves = ("A", "Station 4", "red", 4), ("Station 4", "B", "red", 13), ("Station 4", "B", "blue", 1)
    assert editor.board.sections[2:] == halves and editor.rings == [0, 0]


def test_removing_a_station_takes_its_lines_along(editor):
    editor.take("stations")
    editor.tap("C")
    editor.press("stations.remove")
    assert editor.board.sections == (("A", "B", "red", 19),)


def test_duty_cards_by_typing_and_by_tapping(editor):
    editor.take("duties")
    editor.press("duties.new")
    editor.tap("A", "B", "B", "C")
    editor.set("duties.freight", "b, a")
    editor.press("duties.new")
    editor.set("duties.express", "C > Q")
    assert '"Q"' in editor.notice and editor.value("duties.express") == "C > Q"
    editor.set("duties.express", "C > B")
    assert "Duty card 2 has a fault" in editor.faults and "same trains" in editor.words("deck")
    editor.set("duties.freight", "A B C")
    journeys = [[train.itinerary for train in duty.trains] for duty in editor.board.printed_duties]
    assert journeys == [["A – C", "B – A"], ["C – B", "A – B – C"]]


def test_made_up_cards_can_be_edited(town):
    editor = Editing.of(town)
    editor.take("duties")
    editor.press("duties.make_up")
    editor.press("duties.remove")
    assert editor.board.printed_duties == kreuz.duty_cards(town)[1:]
    editor.press("duties.remove_all")
    assert editor.board == town


def test_event_cards(editor):
    editor.take("events")
    editor.press("events.new")
    editor.set("events.effect", "lose")
    editor.set("events.points", 3)
    editor.set("events.de", "Schnee")
    editor.set("events.copies", 2)
    assert editor.board.events[42:] == (("lose", 3, "", "Schnee"),) * 2
    editor.set("events.copies", 1000)
    assert "at most 1000" in editor.notice and len(editor.board.events) == 44
    editor.click("show:discard")
    assert editor.value("events.copies") == 2
    editor.press("events.remove")
    assert len(editor.board.events) == 42


def test_a_photo_is_placed_resized_turned_and_hidden(editor):
    editor.take("picture")
    editor.upload("picture", {"plan.png": photo()})
    assert "data:image/jpeg" in editor.parts["backdrop"]["svg"]
    assert editor.board.background[1:] == ((0, 12.5, 900, 687.5), True)
    corner, _, opposite, _, middle = editor.parts["handles"]
    editor.stroke(opposite, middle)
    assert editor.board.background.box == pytest.approx((0, 12.5, 450, 350), abs=0.3)
    assert editor.parts["handles"][0] == corner
    editor.press("picture.turn")
    left, bottom, right, top = editor.board.background.box
    assert (right - left) / (top - bottom) == pytest.approx(3 / 4, abs=0.01)
    editor.set("picture.shown", False)
    assert not editor.board.background.shown


def test_an_upload_that_is_no_picture_too_large_or_incomplete_changes_nothing(editor):
    before, piece = editor.board, {"name": "plan.png", "data": "AAAA", "last": False}
    editor.upload("picture", {"notes.png": b"words"})
    assert "notes.png" in editor.notice and editor.has_error
    editor.send("upload", "picture", piece | {"number": 0, "total": 10**9})
    assert "50 MB" in editor.notice
    editor.send("upload", "picture", piece | {"number": 0, "total": 9})
    assert "33%" in editor.notice
    editor.send("upload", "picture", piece | {"number": 2, "total": 9})
    assert "was lost" in editor.notice and editor.board == before


@pytest.mark.parametrize("lang", ["en", "de"])
def test_names_stay_text_in_every_tool(lang):
    editor = triangle(lang)
    editor.place(**{"<i $x^$ {a}": (700, 600)})
    editor.take("duties")
    editor.press("duties.new")
    editor.tap((700, 600))
    for tool in editor.screen.current._tools:
        editor.take(tool)
        assert "<i $" not in editor.html() + "".join(editor.layer) and "<i $x^$ {a}" in editor.faults


def test_merging_drops_the_line_between_the_two_and_follows_into_the_cards(editor):
    editor.take("duties")
    editor.press("duties.new")
    editor.set("duties.express", "A > C > B")
    editor.take("stations")
    editor.tap("C")
    editor.set("stations.merge", "c")
    assert "Name the other one" in editor.notice
    editor.set("stations.merge", "a")
    assert editor.board.sections == (("A", "B", "red", 19),)
    assert editor.board.printed_duties[0].trains[0].itinerary == "A – B"

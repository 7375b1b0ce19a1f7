"""After a slip, the refused text stays in its field with its error, and nothing else changes."""

from pathlib import Path

import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz

from ..driving import Driver
from ..explorer.driving import Exploring
from ..helpers import race
from .driving import Editing, photo, triangle

DISCARD = "show:discard"


def is_refused(screen, name, typed):
    shown = screen.parts[f"control:{name}"]
    return shown["value"] == typed and shown["error"] in screen.notice


def squares(editor, *ends):
    return len(editor.board.network.track(*ends).colours)


def test_a_misspelt_end_chooses_no_line(germany):
    editor = Editing.of(germany)
    editor.take("lines")
    for end, name in ("from", "Kiel"), ("to", "Hamburg"), ("from", "Bremen"), ("to", "Emdn"):
        editor.set(f"lines.{end}", name)
    editor.set("lines.squares", 17)
    editor.set("lines.colour", "green")
    editor.press("lines.join")
    assert editor.board == germany and is_refused(editor, "lines.to", "Emdn") and "Emden" in editor.notice
    editor.set("lines.to", "emden")
    assert set(editor.board.network.lines.items()) - set(germany.network.lines.items()) == {
        (ends, ("green",) * 17) for ends in germany.network.lines if set(ends) == {"Bremen", "Emden"}
    }
    assert not editor.notice


def test_the_other_end_waits_for_a_refused_one_and_an_empty_one_chooses_no_line():
    editor = triangle()
    board = editor.board
    editor.set("lines.from", "Q")
    editor.set("lines.to", "b")
    assert is_refused(editor, "lines.from", "Q") and editor.value("lines.to") == "b"
    editor.set("lines.from", "")
    editor.set("lines.squares", 3)
    assert editor.board == board and [editor.value("lines.from"), editor.value("lines.to")] == ["", "B"]
    editor.set("lines.from", "B")
    assert is_refused(editor, "lines.from", "B")
    editor.set("lines.to", "C")
    assert not editor.notice and editor.value("lines.squares") == 24


@pytest.mark.parametrize("typed", ["", 0, -3, 2.5, "3,5", "1 2", "7x", 10**6])
def test_a_number_is_refused_and_not_made_to_fit(typed):
    editor = triangle()
    editor.set("lines.squares", typed)
    assert is_refused(editor, "lines.squares", typed) and squares(editor, "C", "A") == 14
    editor.click(DISCARD)
    assert editor.value("lines.squares") == 14 and not editor.notice


def test_a_refused_journey_stays_while_another_is_typed(germany):
    editor = Editing.of(germany)
    editor.take("duties")
    editor.set("duties.express", "Kiel > Frankfurt > Ulm")
    editor.set("duties.eilzug", "Kiel > Hamburg")
    for key in "show:card:3", "show:tool:0":
        editor.attempt(key)
    editor.press("play")
    assert is_refused(editor, "duties.express", "Kiel > Frankfurt > Ulm") and "Ready" not in editor.faults
    editor.set("duties.express", "Kiel > Frankfurt (Main) > Ulm")
    first, *others = editor.board.printed_duties
    assert [train.itinerary for train in first.trains[:2]] == [
        "Kiel – Frankfurt (Main) – Ulm",
        "Kiel – Hamburg",
    ]
    assert tuple(others) == germany.printed_duties[1:] and "Ready" in editor.faults


def test_the_tap_that_leaves_a_refused_name_places_no_station():
    editor = triangle()
    editor.place(a=(700, 500))
    editor.tap((800, 600))
    assert is_refused(editor, "stations.name", "a") and len(editor.state.draft.stations) == 4


def test_too_many_copies_do_not_stop_the_cards_text():
    editor = triangle()
    editor.take("events")
    before = len(editor.board.events)
    editor.set("events.copies", 1000)
    editor.set("events.en", "Snow")
    assert is_refused(editor, "events.copies", 1000)
    assert len(editor.board.events) == before and editor.board.events[0][2] == "Snow"


def test_the_explorer_keeps_a_refused_journey_while_the_rules_change(town):
    explorer = Exploring(town, town.train("express", "Hafen", ["Zoo"]))
    explorer.set("via", "Mühlle")
    explorer.set("events", False)
    explorer.set("destination", "burg")
    assert is_refused(explorer, "via", "Mühlle") and explorer.journey == "Hafen – Zoo"
    explorer.set("via", "Mühle")
    assert explorer.journey == "Hafen – Mühle – Burg" and not explorer.notice and not explorer.study.events
    explorer.turn_to("own")
    explorer.set("route", "Marktt")
    explorer.set("kind", "freight")
    assert is_refused(explorer, "route", "Marktt")
    explorer.click(DISCARD)
    assert explorer.value("route") == "Hafen"


def test_the_form_keeps_a_refused_name_and_starts_no_game():
    table, name = Driver(kq.play("kairo")), "Anna" * 20
    table.set("name_0", name)
    table.set("name_1", "Ben")
    table.press("start")
    assert is_refused(table, "name_0", name) and not table.screen.match
    table.set("name_0", "Anna")
    table.press("start")
    assert list(table.screen.match.names) == ["Anna", "Ben"]


def test_the_table_keeps_a_refused_comment_and_file_name():
    table, comment = Driver(kq.play(race())), "x" * 5001
    table.set("analysis", True)
    table.set("comment", comment)
    table.set("file_name", "7/b")
    assert is_refused(table, "comment", comment)
    table.set("comment", comment[1:])
    table.press("save")
    table.set("zoom", True)
    assert is_refused(table, "file_name", "7/b") and table.screen.match.comment == comment[1:]


# Other things that changed unasked


@pytest.mark.parametrize("on_germany", [False, True])
def test_four_turns_bring_a_picture_back(on_germany, germany):
    editor = Editing.of(germany) if on_germany else triangle()
    editor.take("picture")
    editor.upload("picture", {"plan.png": photo()})
    editor.set("picture.shown", False)
    before = editor.board.background
    for _ in range(4):
        editor.press("picture.turn")
    assert editor.board.background.box == pytest.approx(before.box) and not editor.board.background.shown


@pytest.mark.parametrize("name", ["saved_games", "Board_Drafts", "exports", "Deutschland", "germany"])
def test_a_name_that_the_program_uses_is_refused(name):
    editor = triangle()
    editor.save_as(name)
    assert is_refused(editor, "files.name", name) and not list(Path().glob("*/lines.csv"))


@pytest.mark.parametrize(
    ("lang", "names"),
    [("en", ["Germany", "Deutschland (copy)"]), ("de", ["Deutschland", "Deutschland (Kopie)"])],
)
def test_germany_is_saved_as_a_copy(germany, lang, names):
    editor = Editing.of(germany, lang)
    editor.take("files")
    editor.press("files.save")
    assert Driver(kq.play(lang=lang)).parts["control:kreuz.board"]["options"] == names


def test_a_board_that_is_already_called_deutschland_can_be_saved_again(germany):
    kreuz.save_board(germany, "Deutschland")
    editor = Editing.of("Deutschland")
    editor.take("files")
    editor.press("files.save")
    editor.press("files.replace")
    assert "Saved in" in editor.notice and [path.name for path in Path().iterdir()] == ["Deutschland"]


def test_one_duty_card_is_not_ready_to_play():
    editor = triangle()
    editor.take("duties")
    editor.press("duties.new")
    editor.set("duties.express", "A > B")
    assert "Ready" not in editor.faults and "only one" in editor.faults
    editor.press("duties.new")
    editor.set("duties.express", "B > C")
    assert "Ready" in editor.faults
    editor.press("play")
    assert editor.screen.current.match


def test_a_what_if_is_kept_but_does_not_come_back_unasked(town):
    Exploring(town).change("Burg", "Hafen")
    assert Editing.of(town).board == town
    editor = Editing.of()
    assert not editor.state.draft.stations
    editor.set("files.others", *Path("board_drafts").absolute().glob("*what-if*"))
    editor.press("files.open")
    assert len(editor.board.network.lines) == len(town.network.lines) - 1

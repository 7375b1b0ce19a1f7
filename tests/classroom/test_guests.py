"""The guests of ``kq app`` work in spaces of their own."""

import shutil
from pathlib import Path

import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.classroom.practice.syllabus import Syllabus
from kq_notebooks.cli.app import site
from kq_notebooks.files import spaces
from kq_notebooks.files.writing import write_bytes, write_new

from ..editor.driving import Editing, photo
from ..helpers import TOWN

PLACES = site("en").places


def guests(path, guest="Mia"):
    with spaces.as_guest(guest):
        screen = PLACES[path].guests_screen(lang="en")
    return Editing(screen)


def space_of(guest):
    with spaces.as_guest(guest):
        return spaces.home()


def owners_files():
    return {path for path in Path().rglob("*") if path.parts[0] != spaces.GUESTS}


@pytest.fixture
def private():
    """The owner has a board, a saved game and a draft, and each has "private" in its name."""
    shutil.copytree(TOWN, "private")
    Path("saved_games").mkdir()
    kq.Match("kairo").save("saved_games/private.json")
    Editing.of("private").place(Neu=(20, 20))
    return owners_files()


@pytest.mark.parametrize("path", ["kreuz", "kairo", "practice"])
def test_only_the_owner_is_offered_the_owners_files(private, path):
    assert "private" in str(Editing(PLACES[path].screen(lang="en")).parts)
    assert "private" not in str(guests(path).parts)


def test_a_code_does_not_open_the_owners_board(private):
    chooser = guests("practice")
    chooser.attempt(f"code:{Syllabus('distance', 1, 'private').code}")
    assert chooser.has_error and "quiz" in chooser.offered


def test_explorer_editor_and_table_stay_in_the_guests_space(private):
    assert "Board editor" not in str(guests("edit").screen.summary())
    screen = guests("explore")
    screen.click("show:page:3")
    screen.press("edit")
    screen.place(Neu=(20, 20))
    screen.upload("picture", {"plan.png": photo()})
    screen.save_as("Mine")
    assert "private" not in str(screen.parts) and screen.notice == "Saved in Mine"
    assert not screen.state.draft.background
    screen.press("explore")
    screen.press("csv")
    screen.press("to_editor")
    screen.press("play")
    screen.press("save")
    assert "control:ask_class" not in screen.parts and owners_files() == private
    assert {path.name for path in space_of("Mia").iterdir()} == {
        "Mine",
        "board_drafts",
        "exports",
        "saved_games",
    }
    assert kreuz.load_board(space_of("Mia") / "Mine").stations == kreuz.load_board().stations
    assert "Mine" in str(guests("kreuz").parts)
    for other in guests("kreuz", "Tom"), Editing(PLACES["kreuz"].screen(lang="en")):
        assert "Mine" not in str(other.parts)


def test_the_quotas_of_one_guest_and_of_all(monkeypatch):
    monkeypatch.setattr(spaces, "MEGABYTES_EACH", 2)
    monkeypatch.setattr(spaces, "MEGABYTES_IN_ALL", 3)
    data = bytes(1_500_000)
    (path,) = write_new(space_of("Mia"), {"a": data})
    with pytest.raises(kq.KqError, match="Your space as a guest is full"):
        write_new(space_of("Mia"), {"b": data})
    write_bytes(path, data + b"more")
    write_new(space_of("Tom"), {"a": data})
    with pytest.raises(kq.KqError, match="for all guests is full"):
        write_new(space_of("Ute"), {"a": data})
    write_new(Path.cwd(), {"own": data * 3})
    assert [path.name for path in Path(spaces.GUESTS).glob("*/*")] == ["a", "a"]


def test_small_files_cannot_be_made_without_end(monkeypatch):
    monkeypatch.setattr(spaces, "MEGABYTES_EACH", 1)
    table = guests("kairo")
    table.press("start")
    for _ in range(20):
        table.press("save")
    assert "Your space as a guest is full" in table.notice
    assert len(list(space_of("Mia").rglob("*"))) == 16

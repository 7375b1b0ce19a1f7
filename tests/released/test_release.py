"""The two promises: programs keep working, and stored files open whole.

The JSON files here and all in ``samples`` were written by the releases ``e4b9e78`` and ``b50b777``. Add to
them, and never change what is there.
"""

import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz

from ..editor.driving import Editing
from ..helpers import read_json
from ..room.school import School
from . import face, programs, stored

pytestmark = pytest.mark.quick

HERE = Path(__file__).parent
FACE = read_json(HERE / "face.json")
SAMPLES = read_json(HERE / "samples.json")
NEW_DICE_BY_DEFAULT = "quiz", "rolling", "dispatcher", "falling_price"
"""Their default seed of 0 gave a whole class the same dice. The changelog has the upgrade step."""


def assert_still_callable(old, new):
    """Every old parameter is as it was, and a new one is optional and comes after them."""
    positional = [each for each in old if each[1].startswith("POSITIONAL")]
    assert new[: len(positional)] == positional
    assert [each for each in old if each not in new] == []
    assert [each for each in new if each not in old and each[2] is None and "VAR" not in each[1]] == []


@pytest.mark.parametrize("name", FACE["functions"])
def test_a_function_takes_what_it_took(name):
    old = FACE["functions"][name]
    if name.partition(":")[2] in NEW_DICE_BY_DEFAULT:
        old = [[each, kind, "None" if each == "seed" else default] for each, kind, default in old]
    assert_still_callable(old, face.functions()[name])


@pytest.mark.parametrize("command", FACE["flags"])
def test_a_command_has_its_flags(command):
    assert set(FACE["flags"][command]) <= set(face.flags(command))


def test_objects_have_their_members():
    objects = programs.objects()
    for label, members in FACE["members"].items():
        for name, parameters in members.items():
            member = getattr(objects[label][0], name)
            if parameters is not None:
                assert_still_callable(parameters, face.parameters(member))
    assert [label for label in FACE["pictured"] if objects[label][0]._repr_png_()[:4] != b"\x89PNG"] == []


@pytest.mark.parametrize("name", SAMPLES)
def test_a_stored_file_opens_whole(name):
    is_windows_1252 = name == "kreuz_from_excel"
    with pytest.warns(UserWarning, match='read with "Köln"') if is_windows_1252 else nullcontext():
        assert stored.of_file(HERE / "samples" / name) == SAMPLES[name]


def placed(sample, folder):
    Path(folder).mkdir()
    shutil.copy(HERE / "samples" / sample, folder)


def test_a_rooms_file_opens_with_all_its_answers():
    placed("room_format_1.sqlite", "rooms")
    room = kq.room()
    room.close()
    assert room.answers() == read_json(HERE / "room_answers.json")


def test_a_rooms_game_goes_on_with_the_duty_cards_that_it_was_dealt():
    placed("room_with_a_kreuz_table.sqlite", "rooms")
    school = School()
    match = school.lesson.activity.tables[0].match
    school.room.close()
    assert match.ply == 16 and list(map(str, match.state.players[0].trains)) == [
        "express at Köln>Duisburg:2, to Siegen > Hannover > Stendal",
        "eilzug at Bremen, to Trier > Stuttgart",
        "freight at Freiburg, to Stuttgart > München",
    ]


def test_a_saved_game_keeps_its_duty_cards(germany):
    cards = kq.load(HERE / "samples/kreuz_format_2.json").state.board.printed_duties
    assert cards == kreuz.load_board(HERE / "samples/kreuz_tables").printed_duties != germany.printed_duties


def test_a_draft_opens_on_the_board_that_it_was_begun_on():
    placed("draft_format_1.json", "board_drafts")
    traced = kreuz.load_board(HERE / "samples/kreuz_traced")
    editor = Editing.of(traced)
    assert set(editor.state.draft.stations) == {*traced.stations, "Neustadt"}
    assert editor.state.draft.background == traced.background

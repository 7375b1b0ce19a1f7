"""A code is on paper, so it names its questions for good.

``worksheet_codes.json`` holds the questions and answers of sheets A and B for each code, as the release
``b50b777`` printed them; the codes with G, H, J, K, Q, R, S, V, X, Y and Z came later.
Add to it, and never change what is there. Other questions need a topic with a letter of its own.
"""

import shutil
from contextlib import nullcontext
from enum import Enum
from pathlib import Path

import pytest

from kq_notebooks.classroom.homework.tasks import quiz_task
from kq_notebooks.classroom.practice.syllabus import Syllabus, all_topics
from kq_notebooks.classroom.practice.worksheet import on_the_sheet
from kq_notebooks.classroom.room.activities.questions import ClassQuiz
from kq_notebooks.kreuz.drawing import curves, layout
from kq_notebooks.kreuz.teaching.topics import best_move as geometry

from ..helpers import read_json
from ..room.school import School

TESTS = Path(__file__).parents[1]
PINNED = read_json(TESTS / "released/worksheet_codes.json")
BY_THE_DRAWN_MAP = [code for code, each in PINNED.items() if each["board"] and "B" in code.partition("-")[0]]
"""The release picked these by its layout of their boards, so a change to that layout must keep them."""
NOT_DRAWN_BY_LOT = "each", "kegs", "board", "options", "offered", "case"


def plain(value):
    """The numbers and names in a text or a position, whatever the wording."""
    if isinstance(value, Enum):
        return value.name.lower()
    if hasattr(value, "facts") or hasattr(value, "_asdict"):
        parts = value.facts if hasattr(value, "facts") else value._asdict()
        return plain([part for name, part in parts.items() if name not in NOT_DRAWN_BY_LOT])
    if isinstance(value, list | tuple):
        return " ".join(filter(None, map(plain, value)))
    return "" if value is None else str(value)


def described(exercise):
    """The topic, what is pictured, the question, the choices, the right one, and each part of the key."""
    question = exercise.question
    steps = question.task.steps if question.task else ()
    return [
        exercise.topic,
        plain(question.position),
        plain(question.prompt),
        [plain(choice.label) for choice in question.choices],
        "ABCD"[question.right],
        *(plain([step.ask, step.working, step.table]) for step in steps),
    ]


def questions_of(code, board):
    is_windows_1252 = board == "released/samples/kreuz_from_excel"
    with pytest.warns(UserWarning, match='read with "Köln"') if is_windows_1252 else nullcontext():
        syllabus = Syllabus.of_code(code, board and TESTS / board, Path())
    return [described(each) for variant in (0, 1) for each in on_the_sheet(syllabus, variant)]


def forget_maps():
    layout.layout_of.cache_clear()
    geometry.as_drawn.cache_clear()


@pytest.fixture
def other_layout(monkeypatch):
    """Lines fan out further, maps are smaller, and trains are longer."""
    monkeypatch.setattr(curves, "_FAN", 1.3)
    monkeypatch.setattr(layout, "HEIGHT", 500)
    monkeypatch.setattr(geometry, "TRAIN", (45, 20))
    forget_maps()
    yield
    forget_maps()


@pytest.mark.parametrize("code", PINNED)
def test_a_printed_code_gives_the_questions_that_it_always_gave(code):
    assert questions_of(code, PINNED[code]["board"]) == PINNED[code]["questions"]


def test_every_topic_and_level_is_pinned():
    pinned = {(letter, code.partition("-")[0][-1]) for code in PINNED for letter in code.partition("-")[0]}
    for topic in all_topics().values():
        for form in topic.forms:
            assert {(form.letter, level) for level in ("123" if form.harder else "1")} <= pinned


def test_another_layout_changes_no_question(other_layout):
    on_a_map = {code: each for code, each in PINNED.items() if code[0] in "BDG"}
    changed = [
        code for code, each in on_a_map.items() if questions_of(code, each["board"]) != each["questions"]
    ]
    # That some of those change shows that the layout is different enough.
    assert changed and set(changed) <= set(BY_THE_DRAWN_MAP)


def test_an_own_boards_cards_bends_and_background_change_no_question():
    board = Path(shutil.copytree(TESTS / "released/samples/kreuz_traced", "board")).absolute()
    for name in "bends.csv", "background.csv", "background.jpg", "events.csv":
        (board / name).unlink()
    cards = "card,train,from,via,to\n1,express,Mill,,Dale\n2,express,Fen,,Ley\n"
    (board / "duties.csv").write_text(cards, encoding="utf-8")
    codes = [code for code in PINNED if "DM26R" in code and code not in BY_THE_DRAWN_MAP]
    assert len(codes) == 2 and all(questions_of(code, board) == PINNED[code]["questions"] for code in codes)


def test_a_rooms_quiz_of_format_1_on_an_own_board_is_made_again_as_it_was():
    """Its settings have a number for the seed, and no questions."""
    school = School("Ada")
    settings = {"topic_best_move": True, "topic_distance": True, "pace": "own", "count": 1}
    quiz = ClassQuiz(school.lesson, settings | {"seed": 3, "board": str(TESTS / "data/boards/town")})
    assert quiz._syllabus().code == "BD1-3-F0P2Z-G5"
    school.room.close()


def test_a_rooms_quiz_of_format_1_on_the_mathematics_is_made_again_as_it_was():
    school = School("Ada")
    topics = {f"topic_{name}": True for name in ("expected_value", "waiting", "fastest_way", "payoff")}
    settings = topics | {"pace": "own", "count": 4, "seed": 21, "level": 3, "board": ""}
    quiz, pinned = ClassQuiz(school.lesson, settings), PINNED["EWFM3-21-4W"]["questions"]
    assert quiz._syllabus().code == "EWFM3-21-4W"
    assert [quiz.question(n).right for n in (1, 2, 3, 4)] == [[each[4]] for each in pinned[:4]]
    school.room.close()


@pytest.mark.parametrize(
    ("code", "task"),
    [("FM1-5-ZS", "548a46e455ef79f6"), ("FM2-5-20", "25e3310e87442ac6"), ("FM3-5-26", "1543d786989e2498")],
)
def test_a_page_that_was_exported_with_superseded_topics_is_still_the_same_task(code, task):
    """Hand-ins are checked against the teacher's key only while the questions keep their words."""
    assert quiz_task(Syllabus.of_code(code, None, Path()), "de").id == task

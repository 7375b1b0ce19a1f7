import io
import threading

import pytest
from PIL import Image
from playwright.sync_api import expect

import kq_notebooks as kq
from kq_notebooks.classroom.practice.syllabus import Syllabus
from kq_notebooks.core.progress import Cancelled, cancel_flag
from kq_notebooks.screens.topic import LETTERS

from ..driving import Driver
from .helpers import odd_board, questions


def click(quiz, key):
    quiz.attempt(key)
    assert not quiz.notice


def test_answers_are_marked_explained_and_counted_once():
    quiz = Driver(kq.quiz(["price", "cargo"], seed=3))
    right, plain = quiz.screen._now.exercise.question.right, quiz.layer
    assert "The tracks come from" not in quiz.html()
    click(quiz, "1:next")
    click(quiz, f"1:{LETTERS[right]}")
    click(quiz, f"1:{LETTERS[right - 1]}")
    assert f"{LETTERS[right]} is right" in quiz.html() and "The tracks come from" in quiz.html()
    assert "is wrong" not in quiz.html() and quiz.layer != plain
    click(quiz, "1:next")
    click(quiz, "1:A")
    assert "Question 2" in quiz.html() and "is right" not in quiz.html()
    wrong = LETTERS[quiz.screen._now.exercise.question.right - 1]
    click(quiz, f"2:{wrong}")
    assert f"{wrong} is wrong" in quiz.html() and "The start area counts as a space" in quiz.html()
    assert "1 of 2 right · Price 1/1 · Cargo 0/1" in quiz.html()


def test_the_next_question_is_found_outside_the_click_and_only_once(monkeypatch):
    quiz, may_end = Driver(kq.quiz("cargo", 0)), threading.Event()
    prepare = quiz.screen._prepare
    monkeypatch.setattr(quiz.screen, "_prepare", lambda index: may_end.wait(30) and prepare(index))
    for key in "1:A", "1:next", "1:next":
        quiz.send("click", key)
    assert "Question 1" in quiz.words("prompt") and "Finding the next" in quiz.notice
    may_end.set()
    quiz.wait()
    assert quiz.screen._now.exercise.question == list(questions("cargo", each=2))[1]


def test_a_cancelled_search_loses_no_question():
    """A phone that locks cancels its jobs, which start again when it is back."""
    syllabus, flag = Syllabus("cargo", 0, None), threading.Event()
    flag.set()
    token = cancel_flag.set(flag)
    with pytest.raises(Cancelled):
        syllabus.exercise(1)
    cancel_flag.reset(token)
    assert syllabus.exercise(1).question == list(questions("cargo", each=2))[1]


def test_a_teachers_names_stay_text():
    quiz, seen = Driver(kq.quiz(["distance", "best_move"], 0, lang="de", board=odd_board())), ""
    for number in range(1, 5):
        click(quiz, f"{number}:A")
        seen += quiz.html()
        click(quiz, f"{number}:next")
    assert "&lt;img" in seen and "<img" not in seen and "von 4 richtig" in seen


def test_without_a_kernel_it_shows_its_question():
    bundle = kq.quiz("cargo")._repr_mimebundle_()
    assert bundle["text/plain"] == "<Quiz, question 1: Cargo>"
    assert len(Image.open(io.BytesIO(bundle["image/png"])).getcolors()) > 10


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"topics": "prize"}, "price"),
        ({"topics": []}, "at least one topic"),
        ({"topics": 3}, "topics"),
        ({"topics": [None]}, "topic"),
        ({"seed": 1.5}, "seed"),
        ({"level": 4}, "level"),
        ({"code": "set 0"}, "not a worksheet’s code"),
        ({"code": "EW2-17-00", "seed": 3}, "either the code or"),
        ({"lang": "fr"}, "language"),
        ({"board": "nowhere"}, "not a folder"),
    ],
)
def test_bad_arguments_are_named(arguments, message, tmp_path):
    for call in kq.quiz, lambda **given: kq.worksheets("sheets", **given):
        with pytest.raises(kq.KqError, match=message):
            call(**arguments)
    assert not list(tmp_path.iterdir())


def test_in_the_browser_by_mouse_and_by_keyboard(lab):
    lab.open("quiz.ipynb", ["import kq_notebooks as kq\nkq.quiz(['cargo', 'price'], 0)"])
    lab.run_all()
    root = lab.page.locator(".kq-root")
    root.locator("[data-key='1:A']").click()
    expect(root).to_contain_text("Count on from the die")
    root.locator("[data-key='1:next']").wait_for()
    lab.page.keyboard.press("n")
    root.locator("[data-key='2:B']").wait_for()
    lab.page.keyboard.press("b")
    expect(root).to_contain_text("of 2 right")

"""Every question in a shipped lesson helps a pupil who is wrong, and is the same in both languages."""

import re
from fractions import Fraction

import nbformat
import pytest

from kq_notebooks.classroom.lessons.document import Lesson
from kq_notebooks.classroom.lessons.library import shipped_lessons
from kq_notebooks.classroom.lessons.source import QUESTION, WIDGET, whole

ENGLISH, GERMAN = shipped_lessons("en"), shipped_lessons("de")


def named(lesson):
    return lesson.name


def marked(lesson):
    return [question for question in lesson.questions.values() if question.right]


@pytest.mark.parametrize("lesson", [*ENGLISH, *GERMAN], ids=named)
def test_a_marked_question_has_a_solution_and_a_hint_for_every_wrong_answer(lesson):
    for question in marked(lesson):
        answers = list(question.choices) or [-987654 if question.kind == "number" else "No idea"]
        wrong = [answer for answer in answers if not question.is_right(answer)]
        assert question.solution and wrong and all(map(question.reason, wrong)), question.prompt


@pytest.mark.parametrize("lesson", [*ENGLISH, *GERMAN], ids=named)
def test_each_slip_is_wrong_and_gets_its_own_hint(lesson):
    for question in marked(lesson):
        for slip, hint in question.reasons.items() if question.kind != "choice" else ():
            answer = float(Fraction(slip)) if question.kind == "number" else slip
            assert not question.is_right(answer) and question.reason(answer) == hint, question.prompt


@pytest.mark.parametrize("lesson", [*ENGLISH, *GERMAN], ids=named)
def test_a_question_for_a_percentage_takes_one(lesson):
    for question in lesson.questions.values():
        if question.kind == "number" and re.search("per ?cent|Prozent", question.prompt):
            assert question.is_percent, question.prompt


def marking(question):
    """What decides an answer's mark and its hint, without the words."""
    if question.kind == "choice":
        return [question.is_right(choice) for choice in question.choices]
    if question.kind == "number":
        return list(question.right), question.tolerance, question.is_percent, list(question.reasons)
    return bool(question.right)


@pytest.mark.parametrize(("english", "german"), list(zip(ENGLISH, GERMAN, strict=True)), ids=named)
def test_both_languages_have_the_same_right_answers(english, german):
    assert [*map(marking, english.questions.values())] == [*map(marking, german.questions.values())]


@pytest.mark.parametrize("lesson", [*ENGLISH, *GERMAN], ids=named)
def test_no_solution_can_be_read_without_an_answer(lesson):
    assert not any("<details>" in line.text for line in lesson.source.lines)


@pytest.mark.parametrize("lesson", [each for each in ENGLISH if each.is_lesson], ids=named)
def test_a_lessons_core_has_a_marked_question(lesson):
    assert any(it.right for step in lesson.steps if step.minutes for it in step.questions.values())


@pytest.mark.parametrize("lesson", [*ENGLISH, *GERMAN], ids=named)
def test_every_question_takes_an_answer_in_the_notebook_too(lesson):
    """Jupyter only prints a question that stands in a Markdown cell."""
    cells = nbformat.read(lesson.path, as_version=4).cells
    shown = (output.get("data", {}) for cell in cells for output in cell.get("outputs", ()))
    asked = "\n".join(whole(data[QUESTION]) for data in shown if {QUESTION, WIDGET} <= data.keys())
    assert [each.prompt for each in lesson.questions.values() if each.prompt not in asked] == []


@pytest.mark.parametrize("lesson", [*ENGLISH, *GERMAN], ids=named)
def test_our_lessons_pass_the_checks_of_a_teachers_own(lesson):
    assert Lesson(lesson.source, lesson.lang, lesson.path.name).faults == []


@pytest.mark.parametrize("lesson", [*ENGLISH, *GERMAN], ids=named)
def test_the_code_of_a_question_is_folded_since_it_holds_the_solution(lesson):
    cells = nbformat.read(lesson.path, as_version=4).cells
    asking = [cell for cell in cells if cell.cell_type == "code" and "page.ask" in cell.source]
    assert [cell.id for cell in asking if not cell.metadata.get("jupyter", {}).get("source_hidden")] == []

"""A mistyped label is a mistake that names its line, and prose that resembles a label is not."""

from pathlib import Path

import pytest

from kq_notebooks.classroom.lessons.draft import pieces_of
from kq_notebooks.classroom.lessons.library import find_lesson
from kq_notebooks.core.errors import KqError

NUMBER = "**Wie viele?**\n= 4\nTipp: Zähle.\n"
CHOICE = "**Welche?**\n- [x] 4\n- [ ] 5\n"
APART = "**Wie viele?**\n= 4\n\n"
WORDS = "Ein Satz.\n\nNoch einer.\n"
PLACES = pytest.mark.parametrize("before", [NUMBER, CHOICE, APART, WORDS])


def read(text):
    Path("own.md").write_text(f"# Titel\n{text}\n", encoding="utf-8")
    return find_lesson(Path("own.md"), "de", Path()).checked()


def assert_refused(before, line, words):
    with pytest.raises(KqError) as caught:
        read(before + line)
    (fault,) = caught.value.reason.say("de").splitlines()
    assert fault.startswith("own.md, Zeile 5: ") and words in fault
    assert line in pieces_of(before + line)[-1].text


@PLACES
@pytest.mark.parametrize(
    ("line", "words"),
    [
        *((f"{typo}: Vier.", "„Lösung“?") for typo in ("Lösng", "Losung", "Lösugn", "lössung", "Lsg.")),
        ("**Soluton:** Four.", "„Solution“?"),
        ("Versuh: dice", "„Versuch“?"),
        ("Werkbnk: rolling(events=True)", "„Werkbank“?"),
        ("Stelung: kairo/tie", "„Stellung“?"),
        ("Versuch dice", "„Versuch“ fehlt der Doppelpunkt"),
    ],
)
def test_a_mistyped_solution_or_directive_is_refused_anywhere(before, line, words):
    assert_refused(before, line, words)


@pytest.mark.parametrize("before", [NUMBER, CHOICE, APART])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Fehler 10 Das ist zu viel.", "Antwort fehlt der Doppelpunkt"),
        ("Lösung Ein Viertel.", "„Lösung“ fehlt der Doppelpunkt"),
        ("Lösung; ein Viertel.", "„Lösung“ fehlt der Doppelpunkt"),
        ("Feler 10: Zu viel.", "„Fehler“?"),
        ("Hnit: Count.", "„Hint“?"),
    ],
)
def test_under_an_answer_every_label_is_checked(before, line, words):
    assert_refused(before, line, words)


@PLACES
def test_prose_is_not_refused(before):
    prose = "Beispiel: 3", "Ziel: kreuz", "Versuch es selbst", "Versuche: 10", "Game over"
    prose += "Hin: 5 Felder", "Felder 10: rot", "Lösung der Gleichung ist x.", "Fehler passieren."
    assert len(read(before + "\n".join([*prose, "```", "Lösng: 4", "```"])).questions) == (before != WORDS)


def test_tip_is_a_hint():
    assert read("**Wie viele?**\n= 4\nTip: Zähle.").questions[1].hint == "Zähle."


@pytest.mark.parametrize(
    ("word", "meant"), [("false", False), ("TRUE", True), ("nein", False), ("Wahr", True)]
)
def test_yes_and_no_need_not_be_spelt_as_in_python(word, meant):
    assert read(f"Versuch: dice(mean={word})").steps[0].activities == [{"kind": "dice", "mean": meant}]


def test_an_empty_choice_is_not_offered():
    with pytest.raises(KqError, match=r'no value for board "stadt"\.$'):
        read("Versuch: quiz(board=„stadt“)")


@pytest.mark.parametrize("line", ["Lösungen: 4", "Antwort: 4", "Answer: 4"])
def test_another_word_for_the_solution_is_refused_only_under_a_question(line):
    assert read(WORDS + line).is_whole
    with pytest.raises(KqError, match=r"line 5: .*(Lösung|Solution)"):
        read(NUMBER + line)


@pytest.mark.parametrize("between", ["\n", "\n\n", " "])
@pytest.mark.parametrize(
    "line", ["Antwort: 10", "Answer: 10", "**Antwort:** zehn", "Richtige Antwort: 10", "Ergebnis: −3"]
)
def test_an_answer_in_words_is_not_shown_to_the_class(between, line):
    with pytest.raises(KqError, match=rf"line {2 + between.count(chr(10))}: Everybody would see .* “= 10”"):
        read(f"**Wie viele?**{between}{line}")


@pytest.mark.parametrize(
    "text",
    [
        "**Wie viele?**\n\n---\nAntwort: 10",
        "**Wie viele?**\nAntwort: ______",
        "Wie viele? Wir zählen.\n**Antwort:** 10",
        "Ein **Beispiel**.\n\nWir zählen.\nErgebnis: 10",
    ],
)
def test_a_worked_example_may_end_in_its_answer(text):
    assert read(text).is_whole

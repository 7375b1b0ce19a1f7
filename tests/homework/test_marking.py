"""One table of cases, for ``Question`` and for the script that marks on a page."""

from functools import partial
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from kq_notebooks.classroom.homework.markup import exercise, marking_data
from kq_notebooks.core.errors import BadArgument
from kq_notebooks.screens import client
from kq_notebooks.screens.html import together
from kq_notebooks.screens.question import Question, QuestionView

number = partial(Question, "?", "number", hint="hint")
HALF = number(right=[3.5], reasons={"3": "slip", "21/5": "*five* $x$", "7/2": "well done"}, is_markdown=True)
NEAR = number(right=[3.89, -1200], tolerance=0.01, reasons={"3.875": "close"})
WORD = Question(
    "?", "text", right=["München", "Straße 1", "οδος", "ﬁt"], reasons={"Köln": "<b>"}, hint="hint"
)
CHOICE = Question(
    "?", choices={"12": "*12*", "2": "2"}, right=["2"], reasons={"12": "slip"}, is_markdown=True
)
SHARE = number(right=[0.5], reasons={"1/4": "slip"})
PERCENT = number(right=[50], reasons={"25": "slip"}, is_percent=True)
SIXTH = number(right=[16.7], tolerance=0.5, is_percent=True)
FRACTION = number(right=[1 / 6], reasons={"0.1667": "as a fraction"})
UNCLEAR = None

CASES = [
    # The question, the language, what is sent, and then: the answer, whether it is right, and the reason.
    *(
        (HALF, "de", sent, (3.5, True, "well done"))
        for sent in ("3,5", "3.5", " 7 / 2\u00a0", "03,50", "14/4")
    ),
    (HALF, "en", "3,5", (3.5, True, "well done")),
    (HALF, "de", "3,500", (3.5, True, "well done")),
    (HALF, "en", "3.50000000000000000001", (3.5, True, "well done")),
    (HALF, "de", "3", (3, False, "slip")),
    (HALF, "de", "4,2", (4.2, False, "*five* $x$")),
    (HALF, "de", "−3,5", (-3.5, False, "hint")),
    (HALF, "de", "-0", (0, False, "hint")),
    (HALF, "de", "1/3", (1 / 3, False, "hint")),
    (HALF, "de", "0.500", (0.5, False, "hint")),
    (HALF, "de", "3,500001", (3.500001, False, "hint")),
    (HALF, "de", "999999999999", (999_999_999_999, False, "hint")),
    (HALF, "de", "3.500", UNCLEAR),
    (HALF, "en", "3,500", UNCLEAR),
    *((HALF, "de", sent, UNCLEAR) for sent in ("drei", "7/0", "1e3", "0x10", "3,", ",5", "+3", "3 1/2", "٣")),
    *((HALF, "de", sent, UNCLEAR) for sent in ("7  /2", "7\u00a0/2", "\ufeff3", "1" * 13, "3,5/2", "<i>$&")),
    (NEAR, "de", "3,88", (3.88, True, "close")),
    (NEAR, "de", "3,9", (3.9, True, "")),
    (NEAR, "de", "3,87", (3.87, False, "close")),
    (NEAR, "de", "3,9001", (3.9001, False, "hint")),
    (NEAR, "en", "-1200", (-1200, True, "")),
    *((PERCENT, "de", sent, (50, True, "")) for sent in ("50 %", "50%", "50\u00a0%", "50", "0,5", "1/2")),
    *((PERCENT, "en", sent, (25, False, "slip")) for sent in ("25%", "25", "0.25", "1/4")),
    (PERCENT, "de", "0,5 %", (0.5, False, "hint")),
    (PERCENT, "de", "0,07", (7, False, "hint")),
    (PERCENT, "de", "1/12", (100 / 12, False, "hint")),
    *((SIXTH, "de", sent, (100 / 6, True, "")) for sent in ("1/6", "50/3", "50/3 %")),
    *((FRACTION, "de", sent, (0.167, True, "")) for sent in ("0,167", "16,7 %", "0,1670")),
    *((FRACTION, "en", str(each), (each, True, "")) for each in (0.17, 0.166667, 0.16666667)),
    *((FRACTION, "en", str(each), (each, False, "hint")) for each in (0, 0.2, 0.16, 0.166, 0.168, -0.17)),
    (FRACTION, "de", "0,1667", (0.1667, False, "as a fraction")),
    (FRACTION._replace(tolerance=0.001), "de", "0,17", (0.17, False, "hint")),
    (number(right=[1 / 72]), "de", "0,01", (0.01, False, "hint")),
    (number(right=[1 / 72]), "de", "0,014", (0.014, True, "")),
    (number(right=[-160 / 3]), "de", "−53,33", (-53.33, True, "")),
    (number(right=[160 / 3]), "de", "53", (53, False, "hint")),
    (number(right=[0.375]), "de", "0,38", (0.38, False, "hint")),
    (number(right=[50 / 3], is_percent=True), "de", "17 %", (17, True, "")),
    (SIXTH, "de", "0,17", (17, True, "")),
    (number(right=[0.5], is_percent=True), "de", "0,5", (0.5, True, "")),
    (number(right=[100], is_percent=True), "de", "1", (100, True, "")),
    *((number(is_percent=True), "de", sent, (60, False, "hint")) for sent in ("60", "60 %", "0,6")),
    (SHARE, "de", "50 %", (0.5, True, "")),
    (SHARE, "en", "25%", (0.25, False, "slip")),
    (SHARE, "de", "50", (50, False, "hint")),
    (SHARE, "de", "0,5 %", (0.005, False, "hint")),
    (number(right=[18]), "de", "18 %", (18, True, "")),
    (number(right=[1.5]), "de", "150 %", (1.5, True, "")),
    *((HALF, "de", sent, (3.5, True, "well done")) for sent in ("£3.50", "€ 3,50", "3,50 €", "$3.5")),
    *((HALF, "de", sent, (3, False, "slip")) for sent in ("3 Felder", "3 WÜRFE", "3-mal", "Feld 3", "3SP")),
    (HALF, "de", "3 felder.", (3, False, "slip")),
    *((HALF, "en", sent, (3.5, True, "well done")) for sent in ("7/2 turns", "3.5 Squares ", "£3.5 pounds")),
    *((HALF, "de", sent, UNCLEAR) for sent in ("3 Drittel", "3 cm", "Felder", "3 Felder 1", "3.500 Punkte")),
    *((SHARE, "de", sent, (0.5, True, "")) for sent in ("50 Prozent", "50 per cent", "50percent")),
    (PERCENT, "de", "0,5 Prozent", (0.5, False, "hint")),
    *((NEAR, "en", sent, (-1200, True, "")) for sent in ("−£1200", "£-1200")),
    *((PERCENT, "de", sent, UNCLEAR) for sent in ("%", "£", "%50", "50 %%", "£50 %", "5£0", "1.200 %")),
    *((HALF, "de", f"{n}/{d}", (n / d, False, "hint")) for n, d in ((-1, 12), (1, 128), (31031, 46656))),
    (HALF, "de", "0,1234567", (0.1234567, False, "hint")),
    (number(), "de", "12", (12, False, "hint")),
    *(
        (WORD, "de", sent, (sent, True, ""))
        for sent in ("MUENCHEN", "Mu\u0308nchen", "STRAẞE 1", "ΟΔΟΣ", "Fit")
    ),
    (WORD, "de", "\x1f strasse \u2003 1 ", ("strasse 1", True, "")),
    (WORD, "de", "koeln", ("koeln", False, "<b>")),
    *(
        (WORD, "de", sent, (sent, False, "hint"))
        for sent in ("Munchen", "f\u0131t", "<img src=x>{n}", "🎲" * 100)
    ),
    (WORD, "de", "x" * 101, UNCLEAR),
    (CHOICE, "de", "0", ("12", False, "slip")),
    (CHOICE, "de", "1", ("2", True, "")),
    (CHOICE._replace(is_lettered=True), "en", "A", ("12", False, "slip")),
    (CHOICE._replace(right=[]), "en", "1", ("2", False, "")),
]


@pytest.mark.quick
@pytest.mark.parametrize(("question", "lang", "sent", "expected"), CASES)
def test_python_reads_and_marks(question, lang, sent, expected):
    if expected is UNCLEAR:
        with pytest.raises(BadArgument):
            question.read(sent, lang)
    else:
        answer = question.read(sent, lang)
        assert (answer, question.is_right(answer), question.reason(answer)) == expected


@pytest.mark.quick
@pytest.mark.parametrize(
    ("question", "sent", "name"),
    [
        *((HALF, sent, sent) for sent in ("1/12", "−13/12", "31031/46656", "0,083333", "12")),
        (HALF, "7/2", "3,5"),
        (HALF, "0,1234567", "0,123457"),
        (PERCENT, "1/8", "12,5 %"),
        (PERCENT, "1/6", "1/6"),
    ],
)
def test_a_number_without_a_short_decimal_stays_a_fraction(question, sent, name):
    assert QuestionView(question, "de").name(question.read(sent, "de")).split() == name.split()


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_page_says_what_python_says(page, lang):
    cases = dict(enumerate((case for case in CASES if case[1] == lang), 1))
    questions = {n: case[0] for n, case in cases.items()}
    body = together(*(exercise(lang, *each) for each in questions.items()), marking_data(questions, lang))
    Path("page.html").write_text(client.single_file("", lang, body, "exercises"), encoding="utf-8")
    page.goto(Path("page.html").absolute().as_uri())
    verdicts = page.evaluate(
        """answers => [...document.querySelectorAll("[data-exercise]")].map((box, n) => {
            const field = box.querySelector("input");
            if (field) field.value = answers[n];
            box.querySelector(field ? "button" : `[data-key="${answers[n]}"]`).click();
            return box.querySelector(".kq-verdicts").innerHTML;
        })""",
        [case[2] for case in cases.values()],
    )
    for (question, _, sent, expected), verdict in zip(cases.values(), verdicts, strict=True):
        shown = BeautifulSoup(verdict, "html.parser").p
        if expected is UNCLEAR:
            with pytest.raises(BadArgument) as refusal:
                question.read(sent, lang)
            assert shown.text == refusal.value.reason.say(lang), sent
        else:
            wanted = BeautifulSoup(QuestionView(question, lang).verdict(expected[0]), "html.parser").p
            assert (shown["class"], shown.contents) == (wanted["class"], wanted.contents), sent

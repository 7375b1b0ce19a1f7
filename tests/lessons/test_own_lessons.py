"""A teacher's lessons: the format, its mistakes, the editor, and the app."""

import re
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from playwright.sync_api import expect

import kq_notebooks as kq
from kq_notebooks.classroom import pages
from kq_notebooks.classroom.lessons.document import Experiment, Figure, Widget
from kq_notebooks.classroom.lessons.draft import LessonDraft
from kq_notebooks.classroom.lessons.library import find_lesson, lessons, own_lessons, shipped_lessons
from kq_notebooks.classroom.lessons.prose import Prose
from kq_notebooks.cli import main
from kq_notebooks.cli.commands import copy_notebooks
from kq_notebooks.screens.markdown import plain, rendered

from ..driving import Driver
from ..lab import serving
from ..ui.browsing import page_of

MANUAL = (Path(__file__).parents[2] / "docs/lessons.md").read_text(encoding="utf-8")
TWO_DICE = re.search(r"(?s)```markdown\n(.*?)```", MANUAL)[1]


def lesson_of(text, lang="en", name="a.md", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return find_lesson(name, lang, Path.cwd())


def shape(lesson):
    return [(step.title, step.minutes, [list(block) for block in step.blocks]) for step in lesson.steps]


def test_the_manuals_lesson():
    lesson = lesson_of(TWO_DICE)
    choice, number, text = lesson.questions.values()
    assert [(step.title, step.minutes) for step in lesson.steps] == [("Two dice", 5), ("The mean", 10)]
    assert (list(choice.choices), choice.right) == (["2", "7", "12"], ["7"])
    assert choice.reason("2") == "Only 1 + 1 gives it."
    assert number.is_right(number.read("14/2", "de")) and "one die" in number.reason(number.read("3,5", "de"))
    assert number.reason(6) == "Begin with one die." and number.solution.endswith("twice that.")
    assert (text.kind, text.right, text.prompt) == ("text", (), "**Why is it not 6?**")


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [
        ("\n", "\r\n", "utf-8-sig"),
        ("\n", "\r", "utf-16"),
        ("\n\n", "\n\n\n\n", "cp1252"),
        ("**\n\n", "**\n", "utf-8"),
        ("- [", "* [", "utf-8"),
        ("- [", "[", "utf-8"),
        ("# ", "#", "utf-8"),
        ("[x]", "[X]", "utf-8"),
        ("[ ]", "[]", "utf-8"),
        ("= 7", "=7,0", "utf-8"),
        ("= 7", "= £7", "utf-8"),
        ("**\n\n=", "** =", "utf-8"),
        ("**\n\n- [", "** - [", "utf-8"),
        (" min)", " Min.)", "utf-8"),
        ("Hint:", "\n**Tipp:**", "utf-8"),
    ],
)
def test_as_people_type_and_save_it(old, new, encoding):
    assert shape(lesson_of(TWO_DICE.replace(old, new), encoding=encoding)) == shape(lesson_of(TWO_DICE))


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("How many?\n\n= 7", 5, "in bold"),
        ("How many? = 7", 3, "in bold"),
        ("**Which?** [x] a [ ] b", 3, "2 to 12"),
        ("**How likely?**\n= 1/6 ± 1%", 4, "tolerance"),
        ("**How likely?**\n= 1/2\n= 40% ± 1", 5, "tolerance"),
        ("**How far?**\n= 12 km", 4, "name the unit"),
        ("**How far?**\n= 1,200", 4, "not clear"),
        ("**Which?**\n- [x] a", 4, "2 to 12"),
        ("**Which?**\n- [x] a\n- [ ] A", 5, "twice"),
        ("**Which?**\n- [x] a\n- [ ] b\n\n= 3", 7, "bold question"),
        ("**How far?**\n= 7 ± 1\nSlip 6: No.", 5, "counts as right"),
        ("**How far?**\n= 7\nbecause", 4, "blank line"),
        ("Words.\n\nSolution: 7", 5, "everybody would see"),
        ("```python\nx = 1\n```\n\n\n\nBench: brakeing", 9, "braking"),
        ("Bench: braking(speed=3)", 3, "speed"),
        ("Bench: braking(open('x'))", 3, "cannot be read"),
        ("Experiment: auction(price=3)", 3, "prize"),
        ("Experiment: dice(turns=1000)", 3, "turns"),
        ("Experiment: dice(colour='pink')", 3, "pink"),
        ("Experiment: auction(theory='no')", 3, "theory"),
        ("Experiment: quiz(cuont=3)", 3, "count"),
        ("Experiment: quiz(count=99)", 3, "count"),
        ("Experiment: tables(game='chess')", 3, "kreuz"),
        ("**How far?**\n= 7\nHint: Count.\nAnswer: It is 7.", 6, "Solution"),
        ("Game: chess", 3, "kreuz"),
        ("Look:\n\n![a](missing.png)", 5, "not in the lesson's folder"),
        ("![a](../secret.png)", 3, "not in the lesson's folder"),
    ],
)
def test_a_mistake_names_its_line(text, line, words):
    Image.new("RGB", (2, 2)).save("secret.png")
    Path("lessons").mkdir()
    with pytest.raises(kq.KqError, match=rf"a\.md, line {line}: .*{words}"):
        lesson_of(f"# T\n\n{text}\n", name="lessons/a.md")


def test_answers_on_the_line_of_their_questions():
    asked = "**Was?** = 7\n**Rechne 2 · 4.** = 8\nLösung: **Warum?** = 2 · 4\n**Wie weit?** Runde ab. =9"
    stated = "**E(X)** = 3,5 und **5!** = 120\n\nSchreibe `**Was?** = 7`."
    lesson = lesson_of(f"# T\n\n{stated}\n\n{asked}", "de")
    assert lesson.steps[0].blocks[0].markdown == stated and len(lesson.steps[0].blocks) == 4
    assert [(each.prompt, *each.right) for each in lesson.questions.values()] == [
        ("**Was?**", 7),
        ("**Rechne 2 · 4.**", 8),
        ("**Wie weit?** Runde ab.", 9),
    ]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("= 50 %", (True, [50], 0)),
        ("= 16,7% ± 0,5 %\n= 1/2", (True, [16.7, 50], 0.5)),
        ("= 1/2\n= 25 %", (False, [0.5, 0.25], 0)),
        ("= ? %", (True, [], 0)),
    ],
)
def test_a_percentage(written, expected):
    question = lesson_of(f"# T\n\n**Wie viel?**\n{written}", "de").questions[1]
    assert (question.is_percent, list(question.right), question.tolerance) == expected


def test_pictures_benches_games_positions_and_experiments():
    Image.new("RGB", (4, 2)).save("my die.png")
    Path("p.txt").write_text(kq.gallery("kairo")["tie"], encoding="utf-8")
    lesson = lesson_of(
        "# T\n![A die](my%20die.png)\nWerkbank: braking\nVersuch: auction(prize=4)\nVersuch: Wirf zehnmal.\n"
        "## U\nGame: kairo\n## V\nPosition: p.txt\n## W (hidden)\nBench: nothing"
    )
    figure, bench, experiment, words = lesson.steps[0].blocks
    assert isinstance(figure, Figure) and figure.picture.startswith("data:image/png")
    assert experiment == Experiment({"kind": "auction", "prize": 4}) and "zehnmal" in words.markdown
    assert [step.call.name for step in lesson.steps] == ["braking", "play", "play"]
    assert all(block.still for block in lesson.blocks if isinstance(block, Widget)) and bench.call.bench("de")


def test_html_stays_text_and_mathematics_becomes_mathml():
    attack = r"<script>x</script> [a](javascript:x) $\text{<img src=x onerror=y>}$ $\href{javascript:x}{b}$"
    soup = BeautifulSoup(
        rendered(rf"{attack} $\frac16 = 0{{,}}17$ [on](b.ipynb#X) [off](x.md)", {"b": "b.html"}),
        "html.parser",
    )
    assert not soup(["script", "img"]) and [each["href"] for each in soup(href=True)] == ["b.html"]
    assert [part.text for part in soup("mn")] == ["1", "6", "0,17"] and "<script>" in soup.text
    assert plain(r"**Is** $\frac{1}{6} \cdot 2^3$ < 2?") == "Is 1/6·2^3 < 2?"
    assert BeautifulSoup(rendered(kq.Page()._folded("*so*")), "html.parser").details.em.text == "so"


def test_a_question_gives_a_hint_before_its_solution():
    lesson_of(TWO_DICE)
    pupil = Driver(kq.lesson("a.md"))
    pupil.click("step:1")
    assert "twice that" not in pupil.words() and "q2:solution" not in pupil.offered
    pupil.attempt("q2:answer:3,5")
    assert "mean of one die" in pupil.words() and "twice that" not in pupil.words()
    pupil.click("q2:solution")
    assert "twice that" in pupil.words()


@pytest.mark.parametrize("ours", shipped_lessons("de"), ids=lambda each: each.key)
def test_a_copy_shows_all_that_ours_does(ours):
    copy = find_lesson(LessonDraft.copy_of(ours, Path.cwd()).path, "en", Path.cwd())
    prose = Prose("de", {}, lambda call: None)
    assert copy.title == f"{ours.title} – meine Kopie" and copy.questions == ours.questions
    assert ["".join(prose.parts(it)).count("<img") for it in copy.steps] == [
        "".join(prose.parts(it)).count("<img") for it in ours.steps
    ]
    assert [(it.minutes, it.call, it.activities) for it in copy.steps] == [
        (it.minutes, it.call, it.activities) for it in ours.steps
    ]


def test_the_editor_hides_reorders_rewords_and_undoes():
    lesson_of(TWO_DICE)
    teacher = Driver(kq.edit_lesson("a.md"))

    def saved():
        lesson = find_lesson("a.md", "en", Path.cwd())
        return [(step.title, [it.kind for it in step.questions.values()]) for step in lesson.steps]

    teacher.click("edit:swap:0:1", "edit:open:0", "edit:swap_questions:1:2")
    assert saved() == [("The mean", ["text", "number"]), ("Two dice", ["choice"])]
    teacher.click("edit:hide:0:1", "edit:hide:1:0")
    assert saved() == [("The mean", ["number"])]
    teacher.set("step", "## A\n\nFirst\n\n## B\n\nHow many?\n= 2")
    assert re.search(r"line \d+: An answer needs a question.*= 2", teacher.words("faults"))
    teacher.set("step", "## A\n\nFirst\n\n## B\n\n**How many?**\n= 2")
    assert "First" in teacher.words("block0") and saved()[1:] == [("A", []), ("B", ["number"])]
    teacher.click("edit:delete_all")
    assert not Path("a.md").exists()
    teacher.click(*["edit:undo"] * 6)
    assert Path("a.md").read_text(encoding="utf-8") == TWO_DICE


@pytest.mark.parametrize("lang", ["en", "de"])
def test_all_that_the_editor_adds_is_sound(lang):
    teacher = Driver(kq.edit_lesson(lang=lang))
    for addition in teacher.control("add").values[1:12]:
        teacher.set("add", addition)
    assert len(find_lesson(teacher.screen.path, lang, Path.cwd()).questions) == 5


def test_a_change_from_elsewhere_is_never_overwritten():
    lesson_of(TWO_DICE)
    teacher = Driver(kq.edit_lesson("a.md"))
    Path("a.md").write_text("# Theirs", encoding="utf-8")
    teacher.set("step", "# Mine")
    assert {each.title for each in own_lessons("en", Path.cwd())} == {"Theirs", "Mine"}


def test_code_runs_only_after_its_owner_has_agreed(tmp_path, monkeypatch):
    monkeypatch.setenv("KQ_CACHE", str(tmp_path / "cache"))
    code = (
        "import kq_notebooks as kq\nopen('ran', 'w').close()\nkq.Page().ask(f'**Six sevens?**\\n= {6 * 7}')"
    )
    with pytest.raises(kq.KqError, match="has not been run"):
        lesson_of(text := f"# T\n\n```python\n{code}\n```\n")
    teacher = Driver(kq.edit_lesson("a.md"))
    assert "open('ran'" in teacher.words("faults") and not Path("ran").exists()
    teacher.click("edit:run")
    assert Path("ran").exists() and lesson_of(f"{text}\nMore words.").questions[1].right == [42]
    with pytest.raises(kq.KqError, match="has not been run"):
        lesson_of(text.replace("6 * 7", "6 * 8"))


def test_a_full_export_leaves_private_notes_out(monkeypatch):
    exported = []
    monkeypatch.setattr(pages, "export", lambda folder, chosen, *_: exported.extend(chosen) or ())
    Path("kq-games").mkdir()
    lesson_of("# Marks\n\nAnna: 5", name="kq-games/marks.md"), lesson_of(TWO_DICE, name="kq-games/dice.md")
    assert main(["export", "out"]) == 0
    assert [each.key for each in exported if each.is_own] == ["dice.md"]


def test_the_notebooks_of_kq_lab_count_once_their_words_are_changed():
    copy_notebooks(Path.cwd(), "en")
    notebook = nbformat.read("12_braking.ipynb", as_version=4)
    notebook.metadata.saved = "again"
    nbformat.write(notebook, "12_braking.ipynb")
    assert own_lessons("en", Path.cwd()) == []
    notebook.cells[0].source = notebook.cells[0].source.replace("# Braking", "# Slowing down")
    nbformat.write(notebook, "12_braking.ipynb")
    assert lessons("en", Path.cwd())[0].title == "Slowing down"
    assert find_lesson("bremsen", "en", Path.cwd()).title == "Braking"


def test_in_the_app_a_copy_is_made_shortened_and_opened(browser, tmp_path):
    with serving("app", tmp_path, ["--lang=de"]) as (url, token):
        page = page_of(browser, "laptop")
        page.goto(f"{url}/12_braking?token={token}")
        steps = page.locator(".kq-prose > section").count()
        page.get_by_role("link", name="Eigene Kopie anlegen").click()
        page.locator('[data-key="edit:hide:2:0"]').click()
        expect(page.locator("textarea")).to_have_value(re.compile(r"\(ausgeblendet\)"))
        page.locator('[data-key="edit:open:0"]').first.click()
        expect(page.locator("textarea")).to_have_value(re.compile("^# Bremsen"))
        page.locator("textarea").fill("# Für die 8b (3 min)\n\nHallo <b>8b</b>")
        expect(page.locator(".kq-preview")).to_contain_text("Hallo <b>8b</b>")
        page.get_by_role("link", name="Lektion öffnen").click()
        expect(page.locator(".kq-prose > section")).to_have_count(steps - 1)
        expect(page.locator(".kq-bench")).to_be_visible()
        page.goto(f"{url}/lessons")
        expect(page.get_by_role("link", name="Für die 8b")).to_be_visible()

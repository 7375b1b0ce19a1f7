"""A teacher's own lesson in the room: its questions take answers, and keep their solutions back."""

import asyncio
import re
from pathlib import Path

import pytest

import kq_notebooks as kq
from kq_notebooks.classroom.lessons.library import shipped_lessons

from .devices import Device
from .school import School

FAR = """An express rolls a 4 on red. **How far may it go?**

= 4711
Slip 7: You added.
Hint: Multiply.
Solution: It is **worked out** so.
"""
LESSON = f"""# Trains

{FAR}
**Which sum is likeliest?**

- [ ] Two
  Only 1 + 1 gives it.
- [x] Seven
  Six pairs give it.

## Opinions

Think of the last game. **Did you like it?**

- [ ] Yes
- [ ] No

<details><summary>Solution</summary>

Folded words

</details>

## Playing

Game: kreuz(short=True)

## Deciding

Position: kairo/tie
"""
SECRETS = "4711", "worked out", "Six pairs", "Only 1 + 1", "You added", "Folded words", "kq-right\\"


def begin(school, text=LESSON):
    """The lesson is written after the room has opened."""
    Path("trains.md").write_text(text, encoding="utf-8")
    school.start("reading", lesson="trains.md")
    return school.pupils


def test_a_wrong_answer_gets_its_hint_and_another_try_but_the_first_counts(school):
    ada, bo, cy = begin(school)
    ada.attempt("ask:1:7"), bo.attempt("ask:1:0"), cy.attempt("ask:1:far")
    assert "You added." in ada.words() and "Multiply." in bo.words() and "far" in cy.notice
    ada.attempt("ask:1:4711"), ada.attempt("ask:1:8"), bo.click("ask:2:1")
    assert "✓ 4711" in ada.words() and "worked out" not in ada.words()
    school.command("release:1")
    cy.attempt("ask:1:4711")
    assert all("worked out" in each.words() for each in (cy, school.projector))
    assert school.answers("name", "answer", "right") == [
        ("Ada", 7, False),
        ("Bo", 0, False),
        ("Bo", "Seven", True),
    ]
    assert "Six pairs" not in cy.words()


def test_no_solution_is_on_the_wire_before_its_release():
    school = School()
    begin(school)

    async def listen():
        pupil, wall = await Device(school.room.link).join("Ada"), Device(school.room.link)
        wall.cookie = f"kq-room-{school.lesson.facts['port']}-projector={school.lesson.facts['projector']}"
        await wall.connect("/projector")

        async def command(key, words):
            school.command(key)
            await pupil.wait_for(words), await wall.wait_for(words)
            return "".join(pupil.heard), "".join(wall.heard)

        await pupil.send("click", "release:1")
        await pupil.send("click", "ask:1:5")
        await pupil.wait_for("Multiply.")
        heard = "".join(await command("step:1", "Did you like it?"))
        # The stamps are random numbers, which may hold the right answer's digits.
        assert [each for each in SECRETS if each in re.sub(r"\d{6,}", "", heard)] == []
        assert "Multiply." not in "".join(wall.heard)
        await command("release:step.1", "Folded words")
        school.command("step:0")
        assert all("4711" in each for each in await command("release:1", "worked out"))

    asyncio.run(asyncio.wait_for(listen(), 30))


def test_a_vote_can_be_changed_and_has_its_whole_prompt_when_it_is_alone(school):
    ada, _, _ = begin(school)
    school.command("step:1", "alone:3")
    for screen in ada, school.projector:
        assert (
            "Think of the last game. Did you like it?" in screen.words() and "Opinions" not in screen.words()
        )
    ada.click("ask:3:0", "ask:3:1")
    school.command("release:3", "alone:3")
    assert "Opinions" in ada.words() and "No1 (100%)" in ada.words()
    assert school.answers("answer", "right") == [("No", None)]


def test_a_question_that_is_alone_keeps_what_it_can_refer_to(school):
    table = "| Roll |\n|---|\n| {} |"
    text = f"""# Start

Hello.

## Sums

Some words.

{table.format("Above")}

Position: kairo/tie

**First?**
=

**Second?**
=

{table.format("Below")}

## Rolls

**Which bar is highest?**
=

Bench: rolling
"""
    ada, _, _ = begin(school, text)
    school.command("pace", "step:1", "alone:2")
    for screen in ada, school.projector:
        words = screen.words()
        assert "Above" in words and "Second?" in words and "<img" in screen.html()
        assert [each for each in ("Sums", "Some words", "First?", "Below") if each in words] == []
    school.command("step:2", "alone:3")
    ada.click("show:roll:1000")
    assert "÷ 1010" in ada.words()
    school.command("alone:3")
    assert "Hello." in ada.words()


def test_pupils_go_at_their_own_pace_until_the_teacher_calls_them_back(school):
    ada, bo, _ = begin(school)
    ada.attempt("go_to_step:1")
    assert "Opinions" not in ada.words()
    school.command("pace")
    ada.click("go_to_step:1", "ask:3:0")
    school.command("step:2", "watch:fold")
    assert "Trains: Bo, CyOpinions: Ada" in school.teacher.words() and "How far" in bo.words()
    assert "Opinions" in school.broken_off("Ada").pupils[0].words()
    again = School("Ada")
    again.command("pace")
    assert "Playing" in again.pupils[0].words()


def test_an_edit_or_a_deletion_changes_no_report_and_misattributes_no_answer(school):
    ada, _, _ = begin(school)
    ada.attempt("ask:1:4711"), ada.click("ask:2:0")
    rows = school.room.report().rows()
    assert [row["question"] for row in rows] == [
        "An express rolls a 4 on red. How far may it go?",
        "Which sum is likeliest?",
    ]
    Path("trains.md").write_text(
        LESSON.replace(FAR, "**New?**\n\n= 1\n\n**Newer?**\n\n= 2\n"), encoding="utf-8"
    )
    again = school.broken_off("Ada")
    (ada,) = again.pupils
    assert again.room.report().rows() == rows
    assert "Only 1 + 1" in ada.words() and "4711" not in ada.words()
    ada.attempt("ask:4:1")
    Path("trains.md").unlink()
    again.room.close()
    *kept, new = kq.report(again.lesson.store.path).rows()
    assert kept == rows and (new["question"], new["right"]) == ("New?", True)


@pytest.mark.parametrize(("step", "kind"), [(2, "tables"), (3, "position")])
def test_a_game_or_a_position_is_started_with_one_click(school, step, kind):
    ada, _, _ = begin(school)
    school.command(f"step:{step}", "launch:0")
    assert school.lesson.activity.kind == kind and school.lesson.activity.settings.get("brief", True)
    assert ada.layer and not ada.has_error
    school.command("again:1")
    assert school.lesson.activity._place == step


def test_a_lesson_with_a_mistake_is_listed_and_names_its_line(school):
    Path("trains.md").write_text("# Trains\n\nBench: brakeing\n", encoding="utf-8")
    school.set_up("reading", lesson="trains.md")
    school.teacher.press("start")
    assert "line 3" in school.teacher.notice and school.lesson.activity is None


def test_an_experiment_takes_its_settings_in_any_case(school):
    begin(school, '# Trains\n\nExperiment: Dice(Colour="Blue", turns=3)\n')
    school.command("launch:0")
    settings = school.lesson.activity.settings
    assert (settings["colour"], settings["turns"], settings["mean"]) == ("blue", 3, True)


def test_an_experiment_whose_board_has_gone_reaches_no_tablet(school):
    Path("town").mkdir()
    Path("town/lines.csv").write_text("from,to,colour,squares\nA,B,red,9\nB,C,blue,9\n", encoding="utf-8")
    begin(school, '# Trains\n\nExperiment: quiz(board="town")\n')
    Path("town/lines.csv").unlink()
    school.teacher.attempt("launch:0")
    assert "town" in school.teacher.notice and school.lesson.activity.kind == "reading"


def test_the_first_lesson_leaves_the_mean_for_the_second_to_guess(school):
    school.start("reading", lesson="11_speed_table")
    ada, steps = school.pupils[0], school.lesson.activity._steps
    for place, step in enumerate(steps):
        school.command(f"step:{place}")
        if step.call and step.call.name == "rolling":
            ada.click("show:roll:1000")
        if step.activities and step.activities[0]["kind"] == "dice":
            school.command("launch:0")
            ada.click("roll:1", "roll:2")
            school.command("show_result")
            assert re.search(r"Your sixes: \d of 2", ada.words())
        for screen in ada, school.projector:
            seen = screen.words() + "".join(screen.layer if "layer" in screen.parts else ())
            assert not re.search(r"(?i)\bmean\b", seen), step.title
        if school.lesson.activity.kind == "dice":
            school.command("again:1")


@pytest.mark.parametrize("lesson", [each.key for each in shipped_lessons("en") if each.is_lesson])
def test_a_game_or_quiz_in_our_lessons_can_be_started(school, lesson):
    school.start("reading", lesson=lesson)
    for place, step in enumerate(school.lesson.activity._steps):
        if step.call and not step.call.bench("en"):
            school.command(f"step:{place}")
            assert "launch:0" in school.teacher.offered, step.title

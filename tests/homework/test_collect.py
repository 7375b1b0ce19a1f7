"""Hand-in files become a report: in a cell, on the command line and on the teacher's screen."""

import html
import re
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

import kq_notebooks as kq
from kq_notebooks.classroom.homework import collecting
from kq_notebooks.cli import main

from ..driving import Driver
from ..helpers import ROOT
from .pupils import TASK, hand_in

ANNA = hand_in("Anna", {1: "1", 3: "7/2", 4: "muenchen"})
BEN = hand_in("Ben", {1: "0", 3: "3"})


def collected(files):
    """Each row's total, and the notes."""
    for name, data in files.items():
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_bytes(data)
    report = kq.collect("in")
    assert all(note.say("de") for note in report.notes)
    return {name: report.total(name) for name in report.answers}, list(map(str, report.notes))


def with_question(index, **changes):
    questions = list(TASK.questions)
    questions[index] = questions[index]._replace(**changes)
    return TASK._replace(questions=questions)


def zipped(files):
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_a_file_of_version_1_opens():
    report = kq.collect(ROOT / "tests/data/hand_ins")
    assert report.title == "Zwei Würfel" and report.total("Jörg Müller") == 2
    assert report.answers == {
        "Jörg Müller": {0: "7", 1: "Nein", 2: 3, 3: "muenchen", 4: "Weil 1 + 6 = 7 ist"}
    }


@pytest.mark.parametrize(
    ("name", "data", "note"),
    [
        ("Anna (1).json", ANNA, "Counted once: Anna (1).json from Anna is the same as Anna.json"),
        ("x/A.json", ANNA, "x/A.json from Anna is the same as Anna.json"),
        ("Anna 0.json", hand_in("Anna", {1: "1"}), "Anna 0.json is an earlier hand-in"),
        ("Cem.json", hand_in("Cem", {1: "1"})[:-30], "Cem.json is damaged"),
        ("Cem.json", b"", "Cem.json is damaged"),
        ("Cem.json", BEN.replace(b"Ben", b"Cem"), "Cem.json was changed"),
        ("Ben 2.json", BEN.replace(b'"0"', b'"1"'), "Ben 2.json was changed"),
        ("Cem.json", hand_in("Cem", {0: "1"}), "Cem.json is damaged"),
        ("Cem.json", hand_in("Cem", {3: "many"}), "Cem.json is damaged"),
        ("Cem.json", hand_in("Cem", {}, with_question(2, right=[[3]])), "Cem.json is damaged"),
        ("Cem.json", hand_in("Cem" * 30, {}), "Cem.json is damaged"),
        ("Cem.json", BEN.replace(b'"version": 1', b'"version": 2'), "Cem.json comes from a newer version"),
        ("Cem.json", hand_in("Cem", {1: "1"}, TASK._replace(key="x", title="X")), "another task, “X”"),
        ("Cem.json", hand_in("Cem", {1: "1"}, with_question(0, prompt="?")), "with other questions"),
        ("photo.jpg", b"\xff\xd8\xff", "photo.jpg is no hand-in file"),
        ("list.json", b"[" * 100_000, "list.json is no hand-in file"),
        ("film.mp4", b" " * 2**21, "film.mp4 is larger than 1 MB"),
        ("all.zip", zipped({"big": b" " * 2**24}), "all.zip/big is larger than 1 MB"),
        ("all.zip", zipped({"Ben.json": BEN})[:-20], "all.zip cannot be unpacked"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_must_not_count_is_named(lesson, name, data, note):
    totals, notes = collected({"Anna.json": ANNA, "Ben.json": BEN, ".DS_Store": b"", name: data})
    assert totals == {"Anna": 3, "Ben": 0} and len(notes) == 1 and note in notes[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_by_an_editor_counts(lesson, encoding):
    text = hand_in("Jörg", {4: "München"}).decode().replace(", ", ",\r\n\t")
    assert collected({"ivan_two_dice-Joerg (2).json.txt": text.encode(encoding)}) == ({"Jörg": 1}, [])


def test_umlauts_may_be_decomposed_as_a_mac_does(lesson):
    data = hand_in("Jörg", {4: "München"}).replace(rb"\u00fc", rb"u\u0308")
    assert b"u0308" in data and collected({"Jo\u0308rg.json": data}) == ({"Jörg": 1}, [])


def test_a_renamed_file_counts_under_the_name_within(lesson):
    totals, notes = collected({"Hannah.json": ANNA})
    assert totals == {"Anna": 3} and notes[0].startswith("Hannah.json was renamed")


def test_different_work_under_one_name_gets_a_row_each(lesson):
    other = hand_in("anna", {1: "1"}, work="another")
    totals, notes = collected({"1/Anna.json": ANNA, "2/Anna.json": other, "Anna-1": hand_in("Anna (1)", {})})
    assert totals == {"Anna (2)": 3, "anna (3)": 1, "Anna (1)": 0}
    assert "1/Anna.json is the row “Anna (2)”" in notes[0] and len(notes) == 2


def test_rows_of_one_name_are_numbered_as_their_files_are(lesson):
    names = "Mia (10).json", "Mia (2).json", "Mia.json"
    _, notes = collected({name: hand_in("Mia", {}, work=name) for name in names})
    for number, name in enumerate(reversed(names), 1):
        assert f"{name} is the row “Mia ({number})”" in notes[number - 1]


def test_names_with_numbers_stand_in_their_order(lesson):
    totals, _ = collected({f"Kind {n}.json": hand_in(f"Kind {n}", {}, work=str(n)) for n in (28, 3, 10)})
    assert list(totals) == ["Kind 3", "Kind 10", "Kind 28"]


def test_one_work_under_two_names_is_named(lesson):
    totals, notes = collected({"Anna.json": ANNA, "Cem.json": hand_in("Cem", {1: "1"}, work="Anna")})
    assert totals == {"Anna": 3, "Cem": 1} and "several names: Anna, Cem" in notes[0]


def test_edited_right_answers_do_not_count(lesson):
    forged = {"Cem.json": hand_in("Cem", {3: "3"}, with_question(2, right=[3]))}
    totals, notes = collected(forged)
    assert totals == {"Cem": 0} and "Cem.json holds another right answer to question 3" in notes[0]
    Path(lesson).unlink()
    totals, notes = collected({"Dan.json": hand_in("Dan", {3: "3,5"}), "Eva.json": hand_in("Eva", {})})
    assert totals == {"Cem": 0, "Dan": 1, "Eva": 0} and "most files" in notes[0] and "Cem.json" in notes[1]


def test_a_right_answer_that_the_teacher_has_corrected_counts(lesson):
    text = Path(lesson).read_text(encoding="utf-8")
    Path(lesson).write_text(text.replace("= Dresden", "= Dresden\n= Nürnberg"), encoding="utf-8")
    totals, notes = collected({"Dan.json": hand_in("Dan", {4: "Nürnberg"})})
    assert totals == {"Dan": 1} and len(notes) == 1


def test_answers_are_read_afresh_when_the_teacher_makes_a_percentage_of_a_share(lesson):
    text = Path(lesson).read_text(encoding="utf-8")
    Path(lesson).write_text(re.sub(r"(?m)^= (3[.,]5|7/2)$", "= 50 %", text), encoding="utf-8")
    assert collected({"Dan.json": hand_in("Dan", {3: "1/2"})})[0] == {"Dan": 1}


@pytest.mark.parametrize("count", [4, 7])
def test_too_many_files_are_refused(monkeypatch, count):
    monkeypatch.setattr(collecting, "MOST_FILES", 3)
    with pytest.raises(kq.KqError, match="At most 3 files"):
        collected({f"{n}.json": ANNA for n in range(count)})


def test_the_command_writes_the_report_beside_the_files(lesson, capsys):
    formula = hand_in("=1+1", {5: "<script>"})
    Path("8b.zip").write_bytes(zipped({"a/Anna.json": ANNA, "b/1-1.json": formula, "c/x.txt": b"Hallo"}))
    assert main(["collect", "8b.zip", "--lang", "de"]) == 0
    said = capsys.readouterr().out
    assert re.search(r"Anna +3 +3 +3", said) and "8b.zip/c/x.txt ist keine Abgabe" in said
    rows = list(openpyxl.load_workbook("8b-auswertung.xlsx").worksheets[0].values)
    assert [row[:2] for row in rows[1:]] == [("=1+1", 0), ("Anna", 3)]
    assert "&lt;script&gt;" in Path("8b-auswertung.html").read_text(encoding="utf-8")

    Path("empty").mkdir()
    assert main(["collect", "empty"]) == 1 and not list(Path().glob("empty-*"))


def offered_file(screen, panel):
    data, name = re.search(r'base64,([^"]*)" download="([^"]*)"', screen.html(panel)).groups()
    return html.unescape(name), b64decode(data)


def test_the_screen_makes_the_page_and_the_package_of_the_lesson_as_it_is_now(lesson):
    screen = Driver(kq.homework(lesson, "de"))
    Path(lesson).write_text("# Neu\n\nAnders.\n", encoding="utf-8")
    screen.click("page")
    name, data = offered_file(screen, "making")
    assert name == "two_dice.html" and b"Anders." in data
    screen.click("scorm")
    name, data = offered_file(screen, "making")
    assert name == "two_dice-scorm.zip" and "imsmanifest.xml" in ZipFile(BytesIO(data)).namelist()
    screen.set("lesson", "12_braking")
    assert "download=" not in screen.html("making")


def drop(screen, name, data):
    piece = {"number": 0, "name": name, "data": b64encode(data).decode(), "total": len(data), "last": True}
    screen.send("upload", "hand_ins", piece)
    screen.wait()


def totals_on(screen):
    rows = list(openpyxl.load_workbook(BytesIO(offered_file(screen, "marked")[1])).worksheets[0].values)
    return [row[:2] for row in rows[1:]]


def test_dropped_files_are_kept_by_task_until_they_are_deleted(lesson, capsys):
    other = TASK._replace(key="x", title="Anderes")
    screen = Driver(kq.homework())
    drop(screen, "8b.zip", zipped({"../Anna.json": BEN, "a/Anna.json": ANNA, "x.txt": b"Hallo"}))
    assert "x.txt is no hand-in" in screen.words("marked")
    drop(screen, "Cem?.json", hand_in("Cem", {1: "1"}, other))
    assert totals_on(screen) == [("Cem", 1)]

    screen = Driver(kq.homework())
    assert "Anderes · 1 file" in screen.words("kept") and "Anna" not in screen.html()
    drop(screen, "Ben.json", hand_in("Ben", {1: "0"}, TASK._replace(title="Retitled")))
    drop(screen, "Anna.json", ANNA)
    assert totals_on(screen) == [("Anna", 3), ("Ben", 0)] and len(list(Path("hand_ins").glob("*/*"))) == 3
    screen.click(f"report:Anderes-{other.id}")
    screen.wait()
    assert totals_on(screen) == [("Cem", 1)]

    Path("hand_ins/Dan.json").write_bytes(hand_in("Dan", {}))
    assert main(["collect"]) == 0 and len(list(Path().glob("*-report.xlsx"))) == 2
    assert re.search(r"(?s)Dan.json lies in no.*Cem +1 +1.*Anna +3 +3", capsys.readouterr().out)

    screen.click(f"ask:Anderes-{other.id}", f"spare:Anderes-{other.id}")
    assert "Anderes" in screen.words("kept")
    screen.click(f"ask:Anderes-{other.id}", f"delete:Anderes-{other.id}")
    assert "Anderes" not in screen.html() and len(list(Path("hand_ins").glob("*/*"))) == 2


def test_a_retitled_lesson_gives_its_title_to_the_page_and_the_hand_ins():
    Path("lessons").mkdir()
    Path("lessons/meine_lektion.md").write_text("# Brüche: 8b\n\n**Was?** = 7\n", encoding="utf-8")
    screen = Driver(kq.homework("meine_lektion", "de"))
    screen.click("page")
    name, data = offered_file(screen, "making")
    assert name == "Brüche-8b.html" and 'data-file-stem="Brüche-8b"' in data.decode()

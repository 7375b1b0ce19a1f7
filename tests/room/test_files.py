"""Room files of each format open whole, and a damaged one is named and left alone."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import kq_notebooks as kq
from kq_notebooks.classroom.practice.syllabus import Syllabus
from kq_notebooks.classroom.room.roster import counted
from kq_notebooks.classroom.room.store import Store

from ..helpers import ROOT
from .school import QUICK_QUIZ, School


def sample(version):
    shutil.copytree(ROOT / f"tests/data/room_format_{version}", "rooms", copy_function=shutil.copy)
    (path,) = Path("rooms").iterdir()
    return path


def edit(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


@pytest.mark.parametrize("version", [1, 2])
def test_each_format_opens_whole(version):
    sample(version)
    school = School("Ada")
    answers = school.room.answers()
    assert [each["answer"] for each in answers] == ["Yes", "No", 3, 5, 6, "A"]
    for number in school.lesson.store.activities:
        school.command(f"again:{number}")
        assert not school.pupils[0].has_error and "You are in" not in school.pupils[0].words()
    assert len({kind for kind, _, _ in school.lesson.store.activities.values()}) == 6
    again = school.broken_off()
    assert again.room.answers() == answers and "questions" in again.lesson.store.activities[4][2]


def test_format_1_opens_with_the_log_that_a_killed_room_has_left():
    path = sample(1)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("""INSERT INTO answers VALUES (3, 1, 2, '{"answer": 9, "order": 1}')""")
        shutil.copytree("rooms", "killed")
    shutil.rmtree("rooms")
    Path("killed").rename("rooms")
    school = School("Cy")
    assert ("Bo", 9) in school.broken_off().answers("name", "answer")
    assert not list(Path("rooms").glob("*-wal"))


DAMAGES = {
    "empty": lambda path: path.write_bytes(b""),
    "no database": lambda path: path.write_bytes(b"no database" * 20),
    "header alone": lambda path: path.write_bytes(path.read_bytes()[:100]),
    "last page gone": lambda path: path.write_bytes(path.read_bytes()[:-4096]),
    "misspelt": lambda path: path.write_bytes(path.read_bytes().replace(b'"payoff"', b'"paxoff"')),
    "no table": "DROP TABLE answers",
    "no pupils": "DELETE FROM pupils",
    "no facts": "DELETE FROM facts",
    "no JSON": "UPDATE facts SET value = '{' WHERE name = 'current'",
    "no object": "UPDATE answers SET answer = '7'",
    "no format": "PRAGMA user_version = 0",
    "later format": "PRAGMA user_version = 3",
}


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_file_is_named_and_left_alone(version, damage):
    path, how = sample(version), DAMAGES[damage]
    edit(path, how) if isinstance(how, str) else how(path)
    before = path.read_bytes()
    with pytest.warns(match="could not be resumed"):
        school = School("Ada")
    words = school.teacher.words("doing")
    assert path.name in words and ("has format 3" if damage == "later format" else "left as it is") in words
    school.teacher.attempt(f"sheet:{path.name}")
    assert path.name in school.teacher.notice and path.read_bytes() == before
    school.command(f"delete:{path.name}", "really")
    assert not path.exists()


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE activities SET settings = '{}'",
        "UPDATE activities SET kind = 'tablet'",
        "UPDATE facts SET value = '9' WHERE name = 'current'",
        """UPDATE facts SET value = replace(value, '"seats": [2', '"seats": [7')""",
    ],
)
def test_a_damaged_activity_of_format_1_is_named_and_the_answers_stay(script):
    edit(sample(1), script)
    with pytest.warns(match="is damaged"):
        school = School()
    assert "is damaged" in school.teacher.words() and len(school.room.answers()) == 6


def test_no_changed_byte_gives_other_content():
    path, rng, refused = sample(2), random.Random(1), 0
    with closing(Store.open(path)) as store:
        whole = counted(store), store.facts, store.activities
    sound = path.read_bytes()
    for place in rng.sample([place for place, byte in enumerate(sound) if byte], 150):
        path.write_bytes(sound[:place] + bytes([sound[place] ^ 1 << rng.randrange(8)]) + sound[place + 1 :])
        try:
            with closing(Store.open(path)) as store:
                assert (counted(store), store.facts, store.activities) == whole
        except kq.KqError:
            refused += 1
    assert refused > 100


def test_a_quiz_stays_as_it_was_asked(school, monkeypatch):
    school.start("quiz", count=1, code=QUICK_QUIZ, pace="own")
    asked = school.pupils[1].html(), school.pupils[1].layer
    school.pupils[0].click("answer:A")
    solved = school.pupils[0].html(), school.pupils[0].layer
    monkeypatch.delattr(Syllabus, "exercises")
    ada, bo = school.broken_off("Ada", "Bo").pupils
    assert asked[1] and [(ada.html(), ada.layer), (bo.html(), bo.layer)] == [solved, asked]


def test_a_quiz_of_format_1_is_not_shown_with_answers_to_other_questions():
    edit(sample(1), "UPDATE answers SET answer = replace(answer, 'false', 'true') WHERE activity = 4")
    school = School()
    school.teacher.attempt("again:4")
    assert "belong to other questions" in school.teacher.notice and school.lesson.activity.kind == "tables"

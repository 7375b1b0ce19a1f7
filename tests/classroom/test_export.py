import re
from pathlib import Path

import pytest

from kq_notebooks.classroom import pages as export
from kq_notebooks.classroom.lessons.calls import Call
from kq_notebooks.classroom.practice.screens import MarkedQuiz
from kq_notebooks.classroom.practice.syllabus import Syllabus
from kq_notebooks.cli import main
from kq_notebooks.hosts import page
from kq_notebooks.screens.html import Html

from ..helpers import TOWN

QUIZZES = MarkedQuiz, export._marked_quiz


@pytest.fixture(autouse=True)
def only_the_quiz_is_recorded(monkeypatch):
    """The lessons' benches take long, and have their tests in test_pages.py."""
    record = page.recorded
    monkeypatch.setattr(page, "recorded", lambda make: record(make) if make.func in QUIZZES else None)


@pytest.fixture(autouse=True)
def in_the_folder_to_hand_out(own_folder, monkeypatch):
    Path("class").mkdir()
    monkeypatch.chdir("class")


@pytest.fixture
def few_files(monkeypatch):
    monkeypatch.setattr("kq_notebooks.kreuz.teaching.paper_game.kit", lambda board, lang: b"")
    monkeypatch.setattr(export, "handout_files", lambda lang: {})
    monkeypatch.setattr(
        export,
        "exported_pages",
        lambda lessons, lang, papers, _: [
            (name, str(papers).encode()) for name in ("index.html", "page.html")
        ],
    )


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def test_the_index_leads_to_every_file_and_all_are_in_its_language():
    assert main(["export", ".", "--lang", "de", "--board", str(TOWN), "--topics", "distance,waiting"]) == 0
    links = re.findall(r'href="(?!data:)(.*?)"', Path("index.html").read_text(encoding="utf-8"))
    assert sorted([*links, "index.html"]) == sorted(path.name for path in Path().glob("[!.]*"))
    assert [Path(link).read_bytes()[:4] for link in links[-6:]] == [b"%PDF"] * 6
    assert 'data-recording="' in Path(links[-7]).read_text(encoding="utf-8") and links[-7].startswith("quiz-")
    assert all('<html lang="de">' in path.read_text(encoding="utf-8") for path in Path().glob("*.html"))
    code = links[-7].removeprefix("quiz-").removesuffix(".html")
    keys = sorted(path.name for path in Path("../class-loesungen").glob("*.pdf"))
    assert keys == [f"loesungen-{code}.pdf", "loesungen-kopiervorlagen.pdf"]
    assert not list(Path().glob("loesungen*"))


def test_keys_that_an_earlier_export_has_left_are_moved_out_and_none_is_lost(few_files, capsys):
    left = "answers-C1-0-QZ.pdf", "answers-0.pdf", "answers-experiments.pdf", "loesungen-BD1-3-F0P2Z-G5.pdf"
    for name in *left, "answers-of-my-own.pdf":
        written(Path(name), f"{name} with my notes")
    assert main(["export", ".", "--topics", "cargo"]) == 0
    assert [path.name for path in Path().glob("[al]*.pdf")] == ["answers-of-my-own.pdf"]
    keys = {path.name: path.read_bytes() for path in Path("../class-answers").glob("*.pdf")}
    assert keys.pop(left[0]).startswith(b"%PDF")
    assert set(keys.values()) == {f"{name} with my notes".encode() for name in left}
    said = capsys.readouterr().out
    assert said.count("Moved") == 4 and "class-answers" in said


def test_the_users_files_are_kept_and_ours_are_renewed(few_files, capsys):
    def exported(*flags):
        before = set(Path().glob("*.pdf"))
        assert main(["export", ".", *flags]) == 0
        return sorted(path.name for path in set(Path().glob("*.pdf")) - before)

    mine = [written(Path(name), "mine") for name in ("index.html", "notes.txt")]
    first = {name: Path(name).read_bytes() for name in exported("--topics", "distance")}
    town = Syllabus("distance", 0, TOWN)
    assert exported("--topics", "distance", "--board", str(TOWN)) == [
        f"kreuz-und-quer-{town.own_board}.pdf",
        *(f"worksheet-{town.code}-{variant}.pdf" for variant in "AB"),
    ]
    assert len(first) == 3 and first == {name: Path(name).read_bytes() for name in first}
    assert exported("--code", town.code, "--board", str(TOWN)) == []
    assert [path.read_bytes() for path in mine] == [b"mine"] * 2 and town.code in Path("page.html").read_text(
        "utf-8"
    )
    said = capsys.readouterr().out
    assert "Kept your own index.html" in said and town.code in said


def test_only_the_lessons_that_are_named_are_written(capsys):
    for name in "dice.md", "index.md":
        written(Path(name), "# My dice\n\n**How many?**\n\n= 7\n")
    lessons = "dice.md", "dice", "index.md", "braking", "quiz"
    assert main(["export", "out", "--code", "E1-2-W8", *(f"--lesson={name}" for name in lessons)]) == 0
    pages = {path.name: path.read_text(encoding="utf-8") for path in Path("out").glob("[!.]*")}
    assert sorted(pages) == ["12_braking.html", "dice.html", "index-2.html", "quiz-E1-2-W8.html"]
    assert {link for page in pages.values() for link in re.findall(r' href="(?!data:)(.*?)"', page)} <= {
        *pages
    }
    assert "How many?" in pages["dice.html"] and not Path("out-answers").exists()

    written(Path("out/dice.html"), "mine")
    written(Path("dice.md"), "# My dice\n\n**How many?**\n\n= 8\n")
    assert main(["export", "out", "--lesson", "dice.md"]) == 0
    assert Path("out/dice.html").read_bytes() == b"mine" and "Kept your own" in capsys.readouterr().out


def test_a_bench_is_recorded_again_only_if_it_may_have_changed(monkeypatch):
    monkeypatch.setenv("KQ_CACHE", str(Path("cache").absolute()))
    recordings = (Html(f"<p>Recording {n}</p>") for n in range(9))

    def recording(lang="en", **keywords):
        return export._recording(lambda make: next(recordings), lang, Call("rolling", (), keywords))[-5]

    assert [recording(), recording(), recording("de"), recording(seed=1), recording()] == list("00120")
    assert [recording(board="mine"), recording(board="mine")] == list("34")
    monkeypatch.setattr(export, "shipped", lambda name: TOWN)
    assert recording() == "5"


def test_a_full_export_has_the_teachers_own_lessons_and_names_those_with_a_mistake(monkeypatch, capsys):
    monkeypatch.setattr(export, "_papers", lambda *_: {})
    written(Path("12_braking.md"), "# My braking (5 min)\n\nShorter.\n")
    written(Path("faulty.md"), "# Faulty (5 min)\n\nBench: nonesuch\n")
    assert main(["export", "out", "--topics", "cargo"]) == 0
    index = Path("out/index.html").read_text(encoding="utf-8")
    assert 'href="12_braking-2.html"' in index and 'href="12_braking.html"' in index and "Faulty" not in index
    assert "Shorter." in Path("out/12_braking-2.html").read_text(encoding="utf-8")
    said = capsys.readouterr().out
    assert "12_braking.md is among the pages" in said and "Left out your own lesson faulty.md" in said


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("export file", "cannot be written"),
        ("export out --board nowhere", "nowhere"),
        ("export out --lang fr", "no language"),
        ("export out --topics wating", "waiting"),
        ("export out --level 4", "level"),
        ("export out --code EW2-17-00", "typing mistake"),
        ("export out --lesson breaking", "braking"),
        ("export out --lesson braking --code E1-2-W8", "--lesson quiz"),
        ("collect nowhere", "nowhere"),
        ("check nowhere", "nowhere"),
    ],
)
def test_mistakes_are_named(command, message, capsys):
    Path("file").touch()
    assert main(command.split()) == 1
    assert message in capsys.readouterr().err and not Path("out").exists()


def test_a_quiz_in_a_lesson_can_be_answered_on_its_page(capsys):
    written(Path("own.md"), '# Kegs\n\nBench: quiz("cargo")\n')
    assert main(["export", "out", "--lesson", "own.md"]) == 0
    exported = Path("out/own.html").read_text(encoding="utf-8")
    assert 'data-recording="' in exported and "A still picture" not in exported
    written(Path("own.md"), "# Kegs\n\nBench: quiz(levl=2)\n")
    assert main(["export", "out", "--lesson", "own.md"]) != 0
    assert "levl" in capsys.readouterr().err

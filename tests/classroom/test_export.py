import re
from pathlib import Path

import pytest

from kq_notebooks.classroom import pages as export
from kq_notebooks.classroom.practice.screens import MarkedQuiz
from kq_notebooks.classroom.practice.syllabus import Syllabus
from kq_notebooks.cli import main
from kq_notebooks.hosts import page

from ..helpers import TOWN


@pytest.fixture(autouse=True)
def only_the_quiz_is_recorded(monkeypatch):
    """The lessons' benches take long, and have their tests in test_pages.py."""
    record = page.recorded
    monkeypatch.setattr(page, "recorded", lambda make: record(make) if make.func is MarkedQuiz else None)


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
        lambda lang, papers, *_: [(name, str(papers)) for name in ("index.html", "page.html")],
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


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("export file", "cannot be written"),
        ("export out --board nowhere", "nowhere"),
        ("export out --lang fr", "no language"),
        ("export out --topics wating", "waiting"),
        ("export out --level 4", "level"),
        ("export out --code EW2-17-00", "typing mistake"),
        ("check nowhere", "nowhere"),
    ],
)
def test_mistakes_are_named(command, message, capsys):
    Path("file").touch()
    assert main(command.split()) == 1
    assert message in capsys.readouterr().err and not Path("out").exists()

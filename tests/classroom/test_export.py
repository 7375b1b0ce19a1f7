import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from kq_notebooks.classroom import export
from kq_notebooks.classroom.pages import notebook_page
from kq_notebooks.classroom.practice.syllabus import Syllabus
from kq_notebooks.classroom.stored import Notebook, notebooks
from kq_notebooks.cli import main

from ..helpers import TOWN


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    assert (
        main(["export", str(folder), "--lang", "de", "--board", str(TOWN), "--topics", "distance,waiting"])
        == 0
    )
    return folder


def test_the_index_leads_to_every_file_and_begins_in_its_language(folder):
    links = re.findall(r'href="(.*?)"', (folder / "index.html").read_text(encoding="utf-8"))
    assert sorted([*links, "index.html"]) == sorted(path.name for path in folder.glob("[!.]*"))
    assert [(folder / link).read_bytes()[:4] for link in links[:8]] == [b"%PDF"] * 8
    assert links[8].endswith("_de.html")


def test_pages_are_whole_and_need_nothing_else(folder):
    for notebook in notebooks():
        page = (folder / f"{notebook.name}.html").read_text(encoding="utf-8")
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
        pictures = sum("image/png" in each.get("data", {}) for each in outputs)
        assert page.count(" src=") == page.count('<img src="data:image/png') == pictures
        assert not re.search(r"<script|<link|<a [^>]*/>", page)  # a browser leaves <a/> open
        for link in re.findall(r'href="([^"#]+)', page):
            assert "://" in link or (folder / link).exists(), link
        assert "\\" not in "".join(re.findall(r"<math.*?</math>", page, re.S)), notebook.name


def test_markdown_and_outputs():
    words = "# T\n$\\frac16$, [on](b.ipynb#X) [off](../x.md)\n\n"
    words += "<details><summary>S</summary>\n\n*so*\n</details>"
    outputs = [{"name": "stdout", "text": ["<b>", "said"]}, {"name": "stderr", "text": "Playing: 0%"}]
    cells = [
        {"cell_type": "markdown", "source": words},
        {"cell_type": "code", "source": "a < b", "outputs": outputs},
    ]
    page = BeautifulSoup(notebook_page(Notebook("a", cells), {"a", "b"}, "en"), "html.parser")
    assert [part.text for part in page.mfrac.children] == ["1", "6"] and page.details.em.text == "so"
    assert [link["href"] for link in page.select("p a")] == ["b.html#X"] and "off" in page.p.text
    assert [each.text.strip() for each in page("pre")] == ["a < b", "<b>said"]


def test_the_users_files_are_kept_and_ours_are_renewed(monkeypatch, capsys):
    def written(path, text):
        path.write_text(text, encoding="utf-8")
        return path

    def exported(*flags):
        before = set(Path().glob("*.pdf"))
        assert main(["export", ".", *flags]) == 0
        return sorted(path.name for path in set(Path().glob("*.pdf")) - before)

    monkeypatch.setattr(export, "print_kreuz", lambda path, *_: written(path.with_suffix(".pdf"), ""))
    monkeypatch.setattr(export, "handout_files", lambda lang: {})
    monkeypatch.setattr(
        export,
        "exported_pages",
        lambda lang, papers, *_: [(name, str(papers)) for name in ("index.html", "page.html")],
    )
    mine = [written(Path(name), "mine") for name in ("index.html", "notes.txt")]
    first = {name: Path(name).read_bytes() for name in exported("--topics", "distance")}
    town = Syllabus("distance", 0, TOWN)
    assert exported("--topics", "distance", "--board", str(TOWN)) == [
        f"answers-{town.code}.pdf",
        f"kreuz-und-quer-{town.own_board}.pdf",
        *(f"worksheet-{town.code}-{variant}.pdf" for variant in "AB"),
    ]
    assert len(first) == 4 and first == {name: Path(name).read_bytes() for name in first}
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

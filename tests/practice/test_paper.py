import re
from itertools import combinations

import matplotlib as mpl
import numpy as np
import pytest
from pypdfium2 import PdfDocument
from pypdfium2.raw import FPDF_PAGEOBJ_TEXT

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.classroom.practice import worksheet
from kq_notebooks.classroom.practice.syllabus import Syllabus
from kq_notebooks.drawing import document as paper
from kq_notebooks.drawing.document import BODY, MM, Paper
from kq_notebooks.drawing.sketch import Box, Sketch, moved
from kq_notebooks.kreuz.drawing.layout import layout_of
from kq_notebooks.kreuz.drawing.symbols import SQUARES
from kq_notebooks.kreuz.teaching import paper_game
from kq_notebooks.kreuz.teaching.topics.common import IN_PRINT, close_up, name_spots
from kq_notebooks.screens.topic import LETTERS

from ..driving import Driver
from ..helpers import board_of
from ..kreuz.legibility import faults, names_in_print
from ..kreuz.maps import underground
from .helpers import LONG, ODD, odd_board, questions


def squeezed(words):
    """Without what a break between rows changes."""
    return "".join(words.split())


def text(file):
    return squeezed("".join(page.get_textpage().get_text_range() for page in PdfDocument(file)))


def grey(page):
    picture = PdfDocument(paper.pdf([page], "", IN_PRINT))[0].render().to_pil()
    return np.asarray(picture.convert("L"), float)[::-1]


def assert_tidy(file):
    """No words leave the printable area, or run into other words."""
    for page in PdfDocument(file):
        words = page.get_textpage()
        boxes = [Box(*words.get_rect(n)).inset(0.5) for n in range(words.count_rects())]
        for box in boxes:
            assert BODY.left - 1 < box.left and box.right < BODY.right + 1 and box.bottom > BODY.bottom - 21
        for a, b in combinations(boxes, 2):
            assert a.right <= b.left or b.right <= a.left or a.top <= b.bottom or b.top <= a.bottom


def test_worksheets_ask_the_quizs_questions_and_only_the_key_answers_them(lang="de"):
    paths = kq.worksheets("sheets", ["price", "distance"], seed=4, lang=lang, board=odd_board())
    first, second, key = map(text, paths)
    assert first != second
    code = paths[-1].stem.removeprefix("loesungen-")
    quiz = Driver(kq.quiz(code=code, board=odd_board()))
    for number in range(1, 9):
        question = quiz.screen._now.exercise.question
        prompt, why = (squeezed(each.say(lang)) for each in (question.prompt, question.answer.why))
        assert prompt in first and why in key and why not in first
        assert f"{number}{LETTERS[question.right]}" in key[:50]
        quiz.click(f"{number}:A", f"{number}:next")
    for path in paths:
        assert code in text(path)
        assert_tidy(path)


def test_a_worksheet_on_the_rules_fits_on_the_two_sides_of_a_sheet():
    sheet, key = kq.worksheets("sheets", lang="de", variants=1)
    assert len(PdfDocument(sheet)) == 2
    assert_tidy(sheet)
    assert_tidy(key)


@pytest.mark.parametrize("level", [1, 2, 3])
def test_open_questions_come_with_the_speed_table_and_are_worked_in_the_key(level):
    *sheets, key = kq.worksheets("sheets", "maths", level, "de", level=level)
    assert [len(PdfDocument(sheet)) for sheet in sheets] == [2, 2]
    first, answers = text(sheets[0]), text(key)
    assert "FaktortabelleRotBlauGrünExpress321Eilzug221Güterzug111" in first and "☐" not in first
    for exercise in worksheet.on_the_sheet(Syllabus("maths", level, None, level), 0):
        for step in exercise.question.task.steps:
            assert squeezed(step.ask.say("de")) in first
            if step.working and "/" not in (working := squeezed(step.working.say("de"))):
                assert working in answers and working not in first


def test_the_experiments_sheets_are_blank_and_their_answers_are_apart():
    files = {name: text(each.data) for name, each in worksheet.handout_files("en").items()}
    assert list(files) == [
        "tally-sheet.pdf",
        "braking-table.pdf",
        "matrix-4-pounds.pdf",
        "answers-experiments.pdf",
    ]
    assert "You↓Other→£0£1£2£3£4£0£1£2£3£4" in files["matrix-4-pounds.pdf"]
    assert "£131−1−1−1£2" in files["answers-experiments.pdf"]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_printed_game_has_every_card(germany, lang):
    words = text(game := kq.print_kreuz("game", lang=lang))
    for event in germany.events:
        assert squeezed(event.story.say(lang) + event.order.say(lang)) in words
    for duty in kreuz.duty_cards(germany):
        for train in duty.trains:
            assert squeezed("→☐".join([train.at.ahead, *train.stops[:-1]]) + f"→★{train.stops[-1]}") in words
    labels = (label for page in PdfDocument(game) for label in page.get_objects([FPDF_PAGEOBJ_TEXT]))
    assert min(label.get_font_size() for label in labels) > 6.5
    assert_tidy(game)


def test_odd_names_are_printed_in_full():
    game = kq.print_kreuz("game", odd_board(), "de")
    assert squeezed(ODD) in text(game) and squeezed(LONG) in text(game)
    assert_tidy(game)
    layout = layout_of(odd_board())
    assert all(spot.box.left >= 0 and spot.box.right <= layout.width for spot in name_spots(layout).values())


def test_the_tiles_cover_the_board_with_room_for_pieces_and_agree_where_they_overlap(germany):
    layout = layout_of(germany)
    tiling = paper_game.Tiling.of(layout)
    views = tiling.tiles.values()
    for x, y in layout.way(layout.squares):
        assert any(view.left < x < view.right and view.bottom < y < view.top for view in views)
    steps = [
        np.hypot(*np.diff(layout.way(t.places), axis=0).T).mean() for t in germany.network.tracks.values()
    ]
    assert np.median(steps) * tiling.scale > 10 * MM
    sheets = dict(zip(tiling.tiles, tiling.sheets("en"), strict=True))
    left, bottom, right, top = (round(edge) for edge in BODY)
    across, down = (round(step) for step in paper_game._STEP)
    under, beside, below = (grey(sheets[name]) < 128 for name in ("B2", "B3", "C2"))
    for ours, theirs in [
        (under[bottom:top, left + across : right][2:-2, 2:-2], beside[bottom:top, left : right - across]),
        (under[bottom : top - down, left:right][2:-2, 2:-2], below[bottom + down : top, left:right]),
    ]:
        assert (ours & theirs[2:-2, 2:-2]).sum() > 0.75 * ours.sum() > 100


def test_the_three_colours_differ_in_grey():
    sketch, page = Sketch(300, 100), paper.FixedPage("")
    for n, (path, fill, edge) in enumerate(SQUARES.values()):
        sketch.add(moved(path, (50 + 100 * n, 50), 8), fill, edge)
    page.place(sketch, 0, 100, 1)
    assert np.diff(grey(page)[50, [50, 150, 250]]).min() > 60


def test_worksheets_and_the_game_are_printed_in_those_colours(monkeypatch):
    used = []
    monkeypatch.setattr(Paper, "sketch", lambda *arguments: used.append(arguments[-1]))
    kq.worksheets("sheets", ["cargo", "distance"], variants=1)
    kq.print_kreuz("game", odd_board())
    assert len(used) > 16 and all(each == IN_PRINT for each in used)


def test_a_board_that_would_take_a_ream_is_refused(tmp_path):
    with pytest.raises(kq.KqError, match="sheets, and the limit is 64"):
        kq.print_kreuz("game.pdf", board_of([("A", "B", "red", 900), ("B", "C", "red", 900)]))
    assert not list(tmp_path.iterdir())


def test_a_pdf_is_a4_and_the_same_whatever_the_users_plot_style():
    def make():
        page = paper.FixedPage("Αθήνα $x^$")
        page.place(next(questions("cargo")).position.picture("en", solved=True), 40, 700, 0.4)
        return paper.pdf([page, paper.FixedPage("2")], "Title", {})

    plain = make()
    assert plain.startswith(b"%PDF") and plain.count(b"/MediaBox [ 0 0 595.27") == 2
    with mpl.rc_context({"savefig.bbox": "tight", "figure.facecolor": "black", "text.usetex": True}):
        assert make() == plain


def test_no_file_is_overwritten_and_a_set_is_numbered_together(tmp_path, monkeypatch):
    files = dict.fromkeys(["sheet.pdf", "key.pdf"], worksheet.Printed(None, b"ours"))
    monkeypatch.setattr(worksheet, "worksheet_files", lambda *_: files)

    def names():
        return [path.name for path in kq.worksheets(tmp_path / "a/b")]

    assert names() == names() == ["sheet.pdf", "key.pdf"]
    (mine := tmp_path / "a/b/key.pdf").write_bytes(b"mine")
    assert names() == ["sheet (2).pdf", "key (2).pdf"]
    assert mine.read_bytes() == b"mine"
    monkeypatch.setattr(paper_game, "kit", lambda board, lang, rules: b"game")
    assert kq.print_kreuz(mine).name == "key (3).pdf" and mine.read_bytes() == b"mine"
    assert kq.print_kreuz(tmp_path) == tmp_path / "kreuz-und-quer.pdf"
    assert kq.print_kreuz("notes.txt").name == "notes.txt.pdf"


def test_bad_places_and_counts_are_named(tmp_path):
    (tmp_path / "file").touch()
    for call, message in [
        (lambda: kq.worksheets("file", "cargo", variants=1), "cannot be written"),
        (lambda: kq.worksheets(None), "folder"),
        (lambda: kq.worksheets("sheets", variants=27), "variants"),
        (lambda: kq.print_kreuz("x" * 300, odd_board()), "cannot be written"),
        (lambda: kq.print_kreuz(3), "path"),
        (lambda: kq.print_kreuz("game", lang="fr"), "language"),
    ]:
        with pytest.raises(kq.KqError, match=message):
            call()


def test_germanys_printed_names_are_clear(germany):
    names = names_in_print(close_up(layout_of(germany), "en"))
    assert len(names) == 58 and faults(names, layout_of(germany)) == []


def test_a_map_like_the_underground_is_printed_with_an_index_and_every_name_clear():
    layout = layout_of(underground())
    tiling = paper_game.Tiling.of(layout)
    assert len(tiling.tiles) < tiling.rows * tiling.columns and tiling.pitch == paper_game.SMALL_PITCH
    names = [shape for shape in close_up(layout, "en").shapes if shape.label and shape.label.halo]
    assert len(names) == 300 and min(name.label.size for name in names) * tiling.scale >= 9
    assert faults(names_in_print(close_up(layout, "en")), layout) == []
    views, squares = np.array(list(tiling.tiles.values())), layout.way(layout.squares)[:, None]
    assert ((views[:, :2] < squares) & (squares < views[:, 2:])).all(axis=2).any(axis=1).all()
    assert_tidy(overview := paper.pdf(list(tiling.overview("en"))[-1:], "", IN_PRINT))
    last = max(layout.stations)
    (x, y), view = (
        layout.stations[last],
        tiling.tiles[re.search(rf"([A-Z]\d+){squeezed(last)}", text(overview))[1]],
    )
    assert view.left < x < view.right and view.bottom < y < view.top

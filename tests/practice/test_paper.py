from itertools import combinations

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.classroom.practice import worksheet
from kq_notebooks.drawing import paper
from kq_notebooks.drawing.sketch import Box, Sketch, moved
from kq_notebooks.kreuz.drawing.layout import layout_of
from kq_notebooks.kreuz.drawing.symbols import SQUARES
from kq_notebooks.kreuz.practice import kit, tiles
from kq_notebooks.kreuz.practice.pictures import IN_PRINT, name_boxes
from kq_notebooks.screens.question import LETTERS

from ..driving import Driver
from ..helpers import board_of
from .helpers import LONG, ODD, odd_board, questions


@pytest.fixture
def printed(monkeypatch):
    """The pages of each document, which is not rendered."""
    documents = []

    def keep(pages, title, in_print):
        documents.append(list(pages))
        return title.encode()

    for module in kit, worksheet:
        monkeypatch.setattr(module, "pdf", keep)
    return documents


def text(pages):
    return " ".join(words for page in pages for words, *_ in page._words).replace("\u00a0", " ")


def grey(page):
    canvas = FigureCanvasAgg(page.figure(IN_PRINT))
    canvas.figure.set_dpi(72)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[::-1, :, :3] @ (0.299, 0.587, 0.114)


def assert_tidy(pages):
    """No words leave the printable area, or run into other words."""
    for page in pages:
        boxes = [
            Box(x, y, x + paper.width_of(words, size, bold), y + 0.75 * size)
            for words, x, y, size, bold, _ in page._words
        ]
        for box in [*boxes, *(box for _, box in page._pictures)]:
            assert paper.BODY.left - 1 < box.left and box.right < paper.BODY.right + 1
            assert box.bottom > paper.BODY.bottom - 1
        for a, b in combinations(boxes, 2):
            assert a.right <= b.left or b.right <= a.left or a.top <= b.bottom or b.top <= a.bottom


def test_worksheets_ask_the_quizs_questions_and_only_the_key_answers_them(printed, lang="de"):
    paths = kq.worksheets("sheets", ["price", "distance"], seed=4, lang=lang, board=odd_board())
    first, second, key = printed
    assert len(paths) == 3 and text(first) != text(second)
    quiz = Driver(kq.quiz(["price", "distance"], seed=4, board=odd_board()))
    for number in range(1, worksheet.QUESTIONS + 1):
        question = quiz.screen._question
        assert question.prompt.say(lang) in text(first)
        assert question.answer.why.say(lang) in text(key) and question.answer.why.say(lang) not in text(first)
        assert f"{number}{LETTERS[question.right]}" in key[0]._words[1][0].split()
        quiz.click(f"{number}:A", f"{number}:next")
    assert_tidy([*first, *second, *key])


def test_a_mixed_worksheet_fits_on_the_two_sides_of_a_sheet(printed):
    kq.worksheets("sheets", lang="de", variants=1)
    assert len(printed[0]) == 2
    assert_tidy(printed[0] + printed[1])


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_printed_game_has_every_card(printed, germany, lang):
    kq.print_kreuz("game", lang=lang)
    words = text(printed[0])
    for event in germany.events:
        assert f"{event.story.say(lang)} {event.order.say(lang)}" in words
    for duty in kreuz.duty_cards(germany):
        for train in duty.trains:
            assert " → ☐ ".join([train.at.ahead, *train.stops[:-1]]) + f" → ★ {train.stops[-1]}" in words
    assert min(size for page in printed[0] for _, _, _, size, *_ in page._words) > 6.5
    assert_tidy(printed[0])


def test_odd_names_are_printed_in_full(printed):
    kq.print_kreuz("game", odd_board(), "de")
    assert ODD in text(printed[0]) and LONG in text(printed[0])
    assert_tidy(printed[0])
    layout = layout_of(odd_board())
    assert all(box.left >= 0 and box.right <= layout.width + 0.01 for box in name_boxes(layout).values())
    assert paper.pdf(printed[0], ODD, {}).count(b"/MediaBox") == len(printed[0])


def test_the_tiles_cover_the_board_with_room_for_pieces_and_agree_where_they_overlap(germany):
    layout = layout_of(germany)
    tiling = tiles.Tiling.of(layout)
    for x, y in layout.way(layout.squares):
        assert any(
            view.left < x < view.right and view.bottom < y < view.top for view in tiling.tiles.values()
        )
    steps = [
        np.hypot(*np.diff(layout.way(t.places), axis=0).T).mean() for t in germany.network.tracks.values()
    ]
    assert np.median(steps) * tiling.scale > 10 * paper.MM
    sheets = dict(zip(tiling.tiles, tiling.sheets("en"), strict=True))
    left, bottom, right, top = (round(edge) for edge in paper.BODY)
    across, down = (round(step) for step in tiles._STEP)
    under, beside, below = (grey(sheets[name]) < 128 for name in ("B2", "B3", "C2"))
    for ours, theirs in [
        (under[bottom:top, left + across : right][2:-2, 2:-2], beside[bottom:top, left : right - across]),
        (under[bottom : top - down, left:right][2:-2, 2:-2], below[bottom + down : top, left:right]),
    ]:
        assert (ours & theirs[2:-2, 2:-2]).sum() > 0.75 * ours.sum() > 100


def test_the_three_colours_differ_in_grey():
    sketch, page = Sketch(300, 100), paper.Page("")
    for n, (path, fill, edge) in enumerate(SQUARES.values()):
        sketch.add(moved(path, (50 + 100 * n, 50), 8), fill, edge)
    page.place(sketch, 0, 100, 1)
    assert np.diff(grey(page)[50, [50, 150, 250]]).min() > 60


def test_worksheets_and_the_game_are_printed_in_those_colours(monkeypatch):
    used = []
    for module in kit, worksheet:
        monkeypatch.setattr(module, "pdf", lambda pages, title, in_print: used.append(in_print) or b"")
    kq.worksheets("sheets", ["cargo", "distance"], variants=1)
    kq.print_kreuz("game", odd_board())
    assert used == [IN_PRINT] * 3


def test_a_board_that_would_take_a_ream_is_refused(tmp_path):
    with pytest.raises(kq.KqError, match="sheets, and the limit is 64"):
        kq.print_kreuz("game.pdf", board_of([("A", "B", "red", 900), ("B", "C", "red", 900)]))
    assert not list(tmp_path.iterdir())


def test_a_pdf_is_a4_and_the_same_whatever_the_users_plot_style():
    def make():
        page = paper.Page("東京 $x^$")
        page.place(next(questions("cargo")).position.picture("en", solved=True), 40, 700, 0.4)
        return paper.pdf([page, paper.Page("2")], "Title", {})

    plain = make()
    assert plain.startswith(b"%PDF") and plain.count(b"/MediaBox [ 0 0 595.27") == 2
    with mpl.rc_context({"savefig.bbox": "tight", "figure.facecolor": "black", "text.usetex": True}):
        assert make() == plain


def test_no_file_is_overwritten_and_a_set_is_numbered_together(tmp_path, monkeypatch):
    files = dict.fromkeys(["sheet.pdf", "key.pdf"], b"ours")
    monkeypatch.setattr(worksheet, "worksheet_files", lambda *_: files)

    def names():
        return [path.name for path in kq.worksheets(tmp_path / "a/b")]

    assert names() == names() == ["sheet.pdf", "key.pdf"]
    (mine := tmp_path / "a/b/key.pdf").write_bytes(b"mine")
    assert names() == ["sheet (2).pdf", "key (2).pdf"]
    assert mine.read_bytes() == b"mine"
    monkeypatch.setattr(kit, "kit", lambda board, lang: b"game")
    assert kq.print_kreuz(mine).name == "key (3).pdf" and mine.read_bytes() == b"mine"
    assert kq.print_kreuz(tmp_path) == tmp_path / "kreuz-und-quer.pdf"
    assert kq.print_kreuz("notes.txt").name == "notes.txt.pdf"


def test_bad_places_and_counts_are_named(printed, tmp_path):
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

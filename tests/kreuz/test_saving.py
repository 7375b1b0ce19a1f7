"""Boards written to a folder, with their bends and backgrounds."""

import csv
import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.files import backgrounds
from kq_notebooks.kreuz.drawing.layout import layout_of
from kq_notebooks.kreuz.drawing.railway import background
from kq_notebooks.kreuz.rules.board import Background
from kq_notebooks.kreuz.rules.network import Place

pytestmark = pytest.mark.quick


def picture(size=(300, 200), mode="RGB", paint="red", kind="PNG", **options):
    file = io.BytesIO()
    Image.new(mode, size, paint).save(file, kind, **options)
    return file.getvalue()


def board_of(folder, **tables):
    folder.mkdir()
    for name, text in tables.items():
        (folder / f"{name}.csv").write_text(text, encoding="utf-8")
    return kreuz.load_board(folder)


LINES = "from,to,colour,squares\nA,B,red,9\nB,=C,blue,3\n=C,A,green,4"
STATIONS = "name,x,y\nA,0,0\nB,100,0\n=C,50.1250,-40"


@pytest.fixture
def traced(tmp_path):
    bends = "from,to,x,y\nB,A,70,30\nB,A,30,30"
    board = board_of(tmp_path / "plain", lines=LINES, stations=STATIONS, bends=bends)
    jpeg = backgrounds.as_jpeg(picture(paint="blue"), "plan.png")
    return replace(board, background=Background(jpeg, (-20, -50, 130, 50), shown=True))


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_saved_board_loads_as_it_was(germany, town, traced, tmp_path, lang):
    for board in germany, town, traced:
        kreuz.save_board(board, tmp_path / "saved" / board.name, lang=lang)
        assert kreuz.load_board(tmp_path / "saved" / board.name) == board


def test_a_name_does_not_become_a_formula(traced, tmp_path):
    kreuz.save_board(traced, tmp_path / "saved")
    rows = csv.reader((tmp_path / "saved/lines.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [cell for row in rows for cell in row if "=" in cell] == ["\u2060=C"] * 2


def test_a_board_is_replaced_only_when_asked_and_then_kept(traced, town, tmp_path):
    folder = tmp_path / "plain"
    before = {file.name: file.read_bytes() for file in folder.iterdir()}
    with pytest.raises(kq.KqError, match="holds a board already"):
        kreuz.save_board(town, folder)
    kreuz.save_board(town, folder, overwrite=True)
    assert kreuz.load_board(folder) == town
    assert {file.name: file.read_bytes() for file in (folder / ".replaced/1").iterdir()} == before


def test_a_line_passes_its_bends_in_order_from_either_end(traced):
    assert traced.bends == ((("A", "B"), ((30, 30), (70, 30))),)
    layout = layout_of(traced)
    for bend in layout.bends["A", "B"]:
        assert np.hypot(*(layout.curves[0] - bend).T).min() < 0.01
    assert layout.points[Place("A", "B", 5)][1] > layout.bends["A", "B"][0][1]


def test_a_saved_game_keeps_bends_and_a_shown_background(traced, tmp_path):
    kq.Match("kreuz", seed=1, board=traced, short=True).save(tmp_path / "game.json")
    board = kq.load(tmp_path / "game.json").state.board
    assert (board.bends, board.background) == (traced.bends, traced.background)


@pytest.mark.parametrize("shown", [True, False])
def test_the_background_lies_under_the_map_if_wanted(traced, shown):
    board = replace(traced, background=traced.background._replace(shown=shown))
    sketch = background(layout_of(board), "en")
    pixels = np.asarray(Image.open(io.BytesIO(sketch.render("png", 1))).convert("RGB"), int)
    assert ((pixels[..., 2] - pixels[..., 0] > 60).mean() > 0.3) == shown == ("<image" in sketch.svg())


def test_a_phones_photo_is_turned_upright_and_made_small():
    exif = Image.Exif()
    exif[0x0112] = 6
    jpeg = backgrounds.as_jpeg(picture((4000, 3000), kind="JPEG", exif=exif), "photo.jpg")
    assert backgrounds.size_of(jpeg) == (1500, 2000) and backgrounds.as_jpeg(jpeg, "again") == jpeg


@pytest.mark.parametrize(
    ("mode", "paint", "grey"), [("RGBA", (0, 0, 0, 0), 255), ("I;16", 128 * 256, 128), ("1", 0, 0)]
)
def test_a_plan_keeps_its_shades(mode, paint, grey):
    jpeg = backgrounds.as_jpeg(picture(mode=mode, paint=paint), "plan.png")
    assert Image.open(io.BytesIO(jpeg)).getpixel((9, 9)) == pytest.approx([grey] * 3, abs=2)


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        pytest.param(b"%PDF-1.4", "no picture", id="pdf"),
        pytest.param(picture(kind="JPEG")[:700], "no picture", id="cut off"),
        pytest.param(picture((9500, 9500), "1", 0), "80 million pixels", id="huge"),
    ],
)
def test_a_picture_that_cannot_be_used_is_refused(data, fault):
    with pytest.raises(kq.KqError, match=fault):
        backgrounds.as_jpeg(data, "plan")


@pytest.mark.parametrize(
    ("table", "text", "fault"),
    [
        ("bends", "from,to,x,y\nA,D,1,1", r"bends\.csv, row 2: .*no station"),
        ("background", "picture,left,bottom,right,top,shown\n../a.png,0,0,1,1,yes", "own folder"),
        ("background", "picture,left,bottom,right,top,shown\na.png,0,0,1,1,yes", r"row 2: .*a\.png"),
    ],
)
def test_faulty_scenery_is_named(tmp_path, table, text, fault):
    with pytest.raises(kq.KqError, match=fault):
        board_of(tmp_path / "board", lines=LINES, stations=STATIONS, **{table: text})

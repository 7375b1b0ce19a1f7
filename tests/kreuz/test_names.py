"""Names on crowded maps, and the room that is made for them."""

import io
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from matplotlib.path import Path
from PIL import Image
from pypdfium2 import PdfDocument
from scipy.spatial import KDTree

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.drawing.sketch import Box
from kq_notebooks.kreuz.drawing import railway
from kq_notebooks.kreuz.drawing.arranging import arranged
from kq_notebooks.kreuz.drawing.layout import layout_of, squeeze_of
from kq_notebooks.kreuz.rules.board import Background

from ..helpers import DATA, board_of
from ..practice.helpers import odd_board
from .legibility import Written, faults, names_in, squeezed
from .maps import lattice, underground


def over_a_photo(board):
    Image.new("RGB", (8, 8)).save(file := io.BytesIO(), "jpeg")
    box = Box.around([point for _, point in board.positions], 1)
    return replace(board, background=Background(file.getvalue(), box, shown=True))


BOARDS = {
    "germany": kreuz.load_board,
    "labels": lambda: kreuz.load_board(DATA / "boards/labels"),
    "dense_board": lambda: kreuz.load_board(DATA / "boards/dense_board"),
    "odd names": odd_board,
    "underground": underground,
    "underground without positions": lambda: underground(positions=False),
    "underground over a photo": lambda: over_a_photo(underground()),
    "star": lambda: board_of([("Hauptbahnhof", f"Gleis {n}", "red", 2) for n in range(30)]),
    "chain": lambda: board_of([(f"Halt {n}", f"Halt {n + 1}", "red", 3) for n in range(80)]),
    "nearly on one spot": lambda: board_of(
        [("A", "B", "red", 3), ("B", "C", "red", 3)], stations="name,x,y\nA,0,0\nB,0,0.0001\nC,1,0"
    ),
}


@cache
def laid_out(name):
    return layout_of(BOARDS[name]())


def shown(layout, growth=1):
    return names_in(railway.background(layout, "en"), growth)


@pytest.mark.parametrize("name", BOARDS)
def test_every_name_is_shown_and_none_hides_anything_or_can_be_mistaken(name):
    layout = laid_out(name)
    assert sorted(squeezed(each.words) for each in shown(layout)) == sorted(map(squeezed, layout.stations))
    for growth in 1, 1.3, 2, 7:
        assert faults(shown(layout, growth), layout) == [], growth


def test_the_measure_finds_each_kind_of_fault():
    layout = laid_out("germany")
    kiel, ulm = layout.stations["Kiel"], layout.stations["Ulm"]
    square = layout.points[layout.network.place("Kiel>Hamburg:2")]
    names = [
        Written("Kiel", Box.around(square, 4), None),
        Written("Hof", Box.around(ulm + np.array([0, 12]), 2), None),
        Written("Ulm", Box.around(ulm + np.array([0, 13]), 2), np.array([kiel, ulm])),
        Written("Emden", Box(-5, 400, 5, 410), None),
    ]
    assert set(faults(names, layout)) >= {
        "Kiel hides a square",
        "Hof is nearer to another station",
        "Ulm has a leader that misses",
        "Hof lies on Ulm",
        "Emden is cut off",
    }


def test_hubs_come_first_and_more_names_appear_as_one_zooms():
    layout = laid_out("underground")
    far, nearer, near = ({squeezed(each.words) for each in shown(layout, growth)} for growth in (4, 2, 1))
    assert set() < far < nearer < near
    hubs = {squeezed(name) for name, tracks in layout.network.leaving.items() if len(tracks) > 2}
    assert len(hubs & far) / len(hubs) > len(far - hubs) / len(near - hubs)


def test_needed_names_show_at_every_size_and_on_no_other_name():
    layout = laid_out("underground")
    left_out = set(map(squeezed, layout.stations)) - {squeezed(each.words) for each in shown(layout, 4)}
    needed = tuple(name for name in layout.stations if squeezed(name) in left_out)[:6]
    railway.draw_needed_names(layer := railway.blank(layout), layout, needed)
    for growth in 1, 2, 4, 7:
        names = names_in(layer, growth)
        assert len(names) == 6
        found = faults(names + shown(layout, growth), layout)
        assert [fault for fault in found if "hides a square" not in fault] == []


def distortion(board):
    """How far stations lie from where the board puts them, after moving and scaling it as a whole."""
    given = np.array([point for _, point in board.positions]) * squeeze_of(board)
    drawn = np.array([layout_of(board).stations[name] for name, _ in board.positions])
    given, drawn = given - given.mean(axis=0), drawn - drawn.mean(axis=0)
    return np.abs(given * drawn.std() / given.std() - drawn).max()


def test_only_a_crowded_map_without_a_photo_is_distorted(germany):
    assert (layout_of(germany).width, layout_of(germany).height) == (507, 620)
    for board in germany, BOARDS["labels"](), over_a_photo(underground()):
        assert distortion(board) < 1e-6
    assert laid_out("underground").width < 0.5 * laid_out("underground over a photo").width


def test_a_crowded_centre_gets_room_and_the_lines_keep_their_directions():
    layout, given = laid_out("underground"), {n: np.array(point) for n, point in underground().positions}
    assert KDTree(points := list(layout.stations.values())).query(points, 2)[0][:, 1].min() > 28
    assert KDTree(points := layout.way(layout.squares)).query(points, 2)[0][:, 1].min() > 5.5
    before, after = (
        np.array([at[b] - at[a] for a, b in layout.network.lines]) @ (1, 1j)
        for at in (given, layout.stations)
    )
    assert (np.percentile(np.abs(np.angle(after / before, deg=True)), [50, 90]) < (15, 35)).all()


def test_outline_and_bends_swell_with_the_stations():
    board, given = underground(), {name: np.array(point) for name, point in underground().positions}
    ring = [(5 * np.cos(angle), 3.6 * np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 90)]
    bends = tuple(((a, b), (tuple((given[a] + given[b]) / 2),)) for a, b in board.network.lines)
    layout = layout_of(replace(board, outline=(tuple(ring),), bends=bends))
    inland = Path(ring).contains_points(list(given.values()))
    assert (Path(layout.outline[0]).contains_points([layout.stations[n] for n in given]) == inland).all()
    for (a, b), (bend,) in layout.bends.items():
        start, end = layout.stations[a], layout.stations[b]
        assert np.hypot(*(bend - (start + end) / 2)) < 0.25 * np.hypot(*(end - start))


def test_a_large_network_without_positions_is_unfolded():
    network = lattice(20, positions=False).network
    points = arranged(network)
    lines = {ends: Path([points[ends[0]], points[ends[1]]]) for ends in network.lines}
    middles = KDTree([line.vertices.mean(axis=0) for line in lines.values()])
    ends, paths = list(lines), list(lines.values())
    near = [(a, b) for a, b in middles.query_pairs(12) if not set(ends[a]) & set(ends[b])]
    assert len(near) > 1000 and not any(paths[a].intersects_path(paths[b], filled=False) for a, b in near)
    assert min(np.hypot(*(points[a] - points[b])) for a, b in combinations(network.stations, 2)) > 3


def test_a_long_chain_is_coiled():
    assert max(laid_out("chain").width, laid_out("chain").height) < 1000


def test_a_large_map_is_reduced_for_a_cell_and_exported_whole():
    assert max(Image.open(io.BytesIO(underground()._repr_png_())).size) <= 1251
    kq.Match("kreuz", seed=1, board=underground()).export("map.pdf")
    assert PdfDocument("map.pdf")[0].get_height() == pytest.approx(laid_out("underground").height)

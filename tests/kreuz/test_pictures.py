"""nbval passes a wrong picture, so these look at the geometry and the pixels."""

import io

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.drawing.sketch import PAINT, text_width
from kq_notebooks.kreuz.drawing.layout import layout_of
from kq_notebooks.kreuz.drawing.symbols import SQUARES

from ..helpers import board_of

pytestmark = pytest.mark.quick


def colour_at(picture, layout, place, aside=(0, 0)):
    x, y = (layout.points[place] + aside) * len(picture) / layout.height
    return pytest.approx(picture[int(len(picture) - y), int(x), :3], abs=0.06)


@pytest.fixture(params=["germany", "town"])
def board(request):
    return request.getfixturevalue(request.param)


def test_no_square_lies_on_another(board):
    layout = layout_of(board)
    points = layout.way(layout.squares)
    gaps = np.hypot(*(points[:, None] - points).T) + np.eye(len(points)) * 99
    assert gaps.min() > 5.5 * layout.unit


def test_squares_show_their_colours_on_an_opaque_picture(board):
    picture, layout = imread(io.BytesIO(board._repr_png_())), layout_of(board)
    squares = [place for place in layout.squares if place.square]
    right = [to_rgb(SQUARES[board.network.colour(p)].fill) == colour_at(picture, layout, p) for p in squares]
    assert all(right)
    assert picture[..., 3].min() == 1


def test_trains_are_drawn_on_their_squares():
    match = kq.Match("kreuz", ["bot:greedy"] * 2, seed=3)
    match.run(max_turns=6)
    picture, layout = imread(io.BytesIO(match.state._repr_png_())), layout_of(match.state.board)
    for player, colour in zip(match.state.players, ["yellow", "violet"], strict=True):
        assert any(train.at.square for train in player.trains)
        for train in (train for train in player.trains if train.at.square):
            ring = [
                colour_at(picture, layout, train.at, aside) for aside in [(6, 0), (0, 6), (-6, 0), (0, -6)]
            ]
            assert to_rgb(PAINT[colour]) in ring
            assert to_rgb(SQUARES[layout.network.colour(train.at)].fill) == colour_at(
                picture, layout, train.at
            )


def test_a_move_draws_itself(germany):
    first, second = kreuz.moves(germany, germany.train("express", "Kiel", ["Ulm"]), 4)[:2]
    assert len({first._repr_png_(), second._repr_png_(), germany._repr_png_()}) == 3


def test_names_are_never_read_as_mathematics():
    assert text_width("$x$", 10) > 2.5 * text_width("x", 10)
    match = kq.Match("kreuz", ["$x^$", "<b>Ann</b> 李"], 1, board=board_of([("$\\bad$", "B", "red", 9)]))
    match.run()
    assert match._repr_png_().startswith(b"\x89PNG")

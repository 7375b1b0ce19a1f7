"""Small networks of our own, each with a quirk that published files have. None needs an option."""

import numpy as np
import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.kreuz.drawing.layout import layout_of
from kq_notebooks.kreuz.importing import imported

from ...helpers import DATA
from .helpers import colours, said, sound, squares, written

pytestmark = pytest.mark.filterwarnings("error::kq_notebooks.files.warnings.TableWarning")

CASES = DATA / "networks"
THREE = "Aue-Berg Berg-Chor"
FOUR = f"{THREE} Chor-Damm"
LINES = {
    "geojson-retraced": FOUR,
    "geojson-foreign-stop": f"{FOUR} Chor-Eck",
    "geojson-missed-stop": "Aue-Berg Berg-Hauptbahnhof Damm-Hauptbahnhof Damm-Eck",
    "geojson-four-numbers": THREE,
    "overpass-unnamed-stops": FOUR,
    "overpass-odd-tag": FOUR,
    "graphml-nested": f"{THREE} Aue-Damm",
    "graphml-no-namespace": THREE,
    "graphml-mixed": THREE,
    "gtfs-express-on-curve": FOUR,
    "gtfs-missing-parent": f"{FOUR} Berg-Eck",
    "gtfs-repeated-id": FOUR,
    "gtfs-bad-unused-stop": FOUR,
    "gtfs-latin1": f"{THREE} Chor-Mühle",
    "gtfs-nested-folder": FOUR,
    "gtfs-padded-id": FOUR,
    "short-encoding": "Café-Markt Café-Zoo Markt-Zoo",
}
SQUARES = {
    "yed": {"Nord-West": 9, "Nord-Ost": 2, "Süd-West": 3, "Ost-Süd": 12},
    "graphml-default-all": {"Aue-Berg": 2, "Berg-Chor": 7},
    "gephi-unit-weights": {"Aue-Berg": 3, "Berg-Chor": 10, "Chor-Damm": 5},
    "overpass-odd-tag": {"Aue-Berg": 5, "Berg-Chor": 6, "Chor-Damm": 5},
    "gtfs-far-stop": {"Aue-Berg": 5, "Berg-Chor": 5, "Chor-Damm": 5},
    "gtfs-bare-quotes": {"Aue-Berg": 5, "Berg-Chor": 6, 'Chor-Damm "Ost"': 5},
    "thousands-with-unit": {
        "Hamburg-Kiel": 1,
        "Hamburg-Rom": 12,
        "Rom-Wien": 8,
        "Prag-Wien": 2,
        "Kiel-Prag": 5,
    },
}
REPORTED = {
    "overpass-odd-tag": '"duration_hints" was not used',
    "gtfs-far-stop": "could reach in its time were not used (1): Chor.",
    "gtfs-repeated-id": 'stops.txt has ids more than once, and the first row of each counts (1): "b".',
    "gtfs-bad-unused-stop": "The first is stops.txt, row 6: ",
    "positions-json": "Not used: city_locations.json.",
    "misspelt-colour": 'net.csv, row 5: "balu" is not red, blue or green, and was read as blue.',
    "thousands-with-unit": 'row 5: "1.650" is read as 1650',
    "misspelt-station": '"Munchen" is on one line only, and much like "München" in row 2. Is one of them',
}


def case(name):
    (source,) = (CASES / name).iterdir()
    return sound(source)


@pytest.mark.parametrize("name", LINES)
def test_the_lines(name):
    assert set(squares(case(name))) == set(LINES[name].split())


@pytest.mark.parametrize("name", SQUARES)
def test_the_squares(name):
    assert squares(case(name)) == SQUARES[name]


@pytest.mark.parametrize("name", REPORTED)
def test_the_report(name):
    assert REPORTED[name] in said(case(name))


@pytest.mark.parametrize("flip", [False, True])
def test_yed_counts_y_downwards(flip):
    points = dict(sound(CASES / "yed/net.graphml", flip=flip).board.positions)
    assert points["Nord"][1] > points["West"][1] > points["Süd"][1]


def test_a_misspelt_colour_costs_no_other_line_its_own():
    assert list(colours(case("misspelt-colour")).values()) == [
        *("red", "red", "green", "blue"),
        *("green", "blue", "red", "green"),
    ]


def test_western_names():
    with pytest.warns(UserWarning, match='read with "Orléans"'):
        board = kreuz.load_board(CASES / "western-names")
    assert board.stations == case("western-names").board.stations == ("Orléans", "Paris", "Tours")


def test_a_line_passes_clear_of_a_station_where_it_does_not_stop(germany):
    layout = layout_of(case("line-through-station").board)
    curves = dict(zip(layout.network.lines, layout.curves, strict=True))
    gaps = np.hypot(*(curves["Aue", "Berg"] - layout.stations["Eck"]).T)
    assert gaps.min() > 12 * layout.unit
    assert not layout_of(germany).bends


def test_of_several_subfolders_none_is_guessed():
    for name in "bus", "rail":
        written(f"download/{name}/lines.csv", "from,to|Ulm,Hof")
    with pytest.raises(kq.KqError, match=r"several folders or zips \(bus, rail\)"):
        imported("download")

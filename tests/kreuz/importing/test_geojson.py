import json

import pytest

import kq_notebooks as kq
from kq_notebooks.kreuz.importing import imported

from .helpers import colours, said, sound, squares, written

pytestmark = pytest.mark.quick


def feature(kind, coordinates, **properties):
    return {
        "type": "Feature",
        "properties": properties,
        "geometry": {"type": kind, "coordinates": coordinates},
    }


def line(*points, **properties):
    return feature("LineString", points, **properties)


def collection(*features, name="map.geojson"):
    return written(name, json.dumps({"type": "FeatureCollection", "features": features}))


A, B, C, D = (0, 1), (1, 1), (2, 1), (1, 2)
POINTS = [feature("Point", point, name=name) for name, point in zip("ABCD", (A, B, C, D), strict=True)]


def test_a_line_is_cut_at_the_stations_on_it_or_close_by():
    found = sound(collection(*POINTS, line((0.02, 1.03), (2, 0.98), km=8), line(D, B, km=3)), per_square=1)
    assert squares(found) == {"A-B": 4, "B-C": 4, "B-D": 3}
    assert found.board.geographic and dict(found.board.positions)["D"] == D and not found.board.bends


def test_shapes_become_a_few_bends_and_polygons_land():
    wiggly = [(1 - step / 50, 2 + step % 2 / 500) for step in range(51)]
    land = feature("Polygon", [[(-1, 0), (50, 0), (50, 2.2), (-1, 2.2), (-1, 0)]])
    collection(*POINTS, land, name="map/stations.geojson")
    collection(line(*wiggly, A), line(A, C), name="map/lines.json")
    board = sound("map").board
    assert board.bends == ((("D", "A"), ((0, 2),)),)
    assert set(board.outline[0]) == {(-0.5, 0.5), (2.5, 0.5), (2.5, 2.2), (-0.5, 2.2)}


def test_pieces_of_track_are_joined_and_a_fork_becomes_a_station():
    pieces = line(A, (0.5, 1)), line(B, (0.5, 1)), line(B, C), line((1.5, 1), D), line(C, (3, 1))
    found = sound(collection(*POINTS, *pieces))
    assert set(squares(found)) == {"A-B", "B-J1", "C-J1", "D-J1"} and "(1): J1" in said(found)


def test_lines_that_name_their_ends_stop_nowhere_else():
    lines = [
        line(C, (1, 0), A, **{"from": "A", "to": "C", "type": "ICE"}),
        line(A, C, **{"from": "A", "to": "B", "type": "bus"}),
        line(B, D, **{"from": "B", "to": "D", "type": "tram"}),
    ]
    assert colours(sound(collection(*POINTS, *lines))) == {"A-C": "red", "A-B": "green", "B-D": "blue"}
    assert sound(collection(*lines[1:])).board.stations == ("A", "B", "D")


def test_without_points_lines_meet_at_shared_corners():
    found = sound(
        collection(line((0, 5e6), (900, 5e6), (2700, 5e6)), line((900, 4999100), (900, 5e6), (900, 5000900)))
    )
    assert sorted(squares(found).values()) == [5, 5, 5, 10] and not found.board.geographic


def test_a_ring_closes_and_the_parts_of_a_line_share_its_length():
    assert set(squares(sound(collection(*POINTS, line(A, C, D, A))))) == {"A-B", "B-C", "C-D", "A-D"}
    star = feature("MultiLineString", [[A, B], [B, C], [B, D]], length=12)
    assert set(squares(sound(collection(*POINTS, star))).values()) == {4}


def test_a_line_that_comes_back_on_the_other_track_closes_no_ring():
    found = sound(collection(*POINTS[:3], line(A, C, (2, 1.01), (0, 1.01))))
    assert set(squares(found)) == {"A-B", "B-C"}


def crossing(heading, lists, labels):
    """One line runs from A by B to C, and another from C over B, without a stop there, to D."""
    points = [
        feature("Point", point, name=name, **{heading: own})
        for name, point, own in zip("ABCD", (A, B, C, D), lists, strict=True)
    ]
    return collection(*points, line(A, C, **labels[0]), line(C, (1.5, 0), (1, 0), D, **labels[1]))


@pytest.mark.parametrize(
    "heading, lists, labels",
    [
        ("LINE", ["RED", "RED", "RED/BLUE", "BLUE"], [{"LINE": "Red"}, {"LINE": "Blue"}]),
        ("lignes", [[1], [1], [1, 11], [11]], [{"name": "Ligne 1"}, {"name": "Ligne 11"}]),
        ("line", ["A", "A-C", "A-C-7", "7"], [{"name": "A-C"}, {"name": "7"}]),
        (
            "@relations",
            [[{"rel": n, "role": "stop"} for n in each] for each in ([5], [5], [5, 6], [6])],
            [{"@id": "relation/5", "ref": "U6"}, {"@id": "relation/6", "ref": "U5"}],
        ),
    ],
)
def test_stations_list_their_lines_in_many_ways(heading, lists, labels):
    assert set(squares(sound(crossing(heading, lists, labels)))) == {"A-B", "B-C", "C-D"}


def test_where_no_station_lists_two_lines_the_map_shows_the_interchanges():
    found = sound(crossing("line", "1112", [{"line": "1"}, {"line": "2"}]))
    assert set(squares(found)) == {"A-B", "B-C", "B-D"}


@pytest.mark.parametrize(
    "text, message",
    [
        ("{", "not GeoJSON"),
        ('{"type": "Topology"}', "not GeoJSON"),
        (json.dumps(line(A, (float("nan"), 1))), "not GeoJSON"),
        (json.dumps(line(A)), "not GeoJSON"),
        (json.dumps(POINTS[0]), "has no lines"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(kq.KqError, match=message):
        imported(written("map.geojson", text))

import random
import re
from pathlib import Path

import pytest

import kq_notebooks as kq
from kq_notebooks.kreuz.importing import feeds, imported

from .helpers import colours, said, sound, squares, written, zipped

pytestmark = pytest.mark.quick

# From Ost by Mitte to West is 10 km each, and from Mitte to Nord 5 km.
FEED = {
    "stops.txt": "\ufeffstop_id,stop_name,stop_lat,stop_lon,location_type,parent_station"
    "|m,Mitte,1,0,1,|m:1,Gleis 1,1,0.001,0,m|m:2,Gleis 2,1,0.002,0,m|m:2a,,,,4,m:2"
    '|o,Ost,1,0.09,,|w,"West, Markt",1,-0.09,,|n1,Nord,1.045,0,,|n2,Nord,1.0451,0,,|z,Zoo,1.1,0,,',
    "routes.txt": "route_id,route_short_name,route_long_name,route_type"
    "|r,S1,Ost-West,109|b,7,,3|x,,Express,2",
    "trips.txt": "route_id,service_id,trip_id|r,s,out|r,s,back|b,s,up|b,s,down|x,s,fast",
    "stop_times.txt": "trip_id,arrival_time,departure_time,stop_id,stop_sequence"
    "|out,23:58:00,23:58:00,o,9|out,24:02:00,24:30:00,m:1,10|out,24:38:00,24:38:00,w,100"
    "|back,9:50:00,9:50:00,w,1|back,9:58:00,9:58:00,m:2a,2|back,10:02:00,10:02:00,o,3"
    "|up,8:00:00,8:00:00,m:2,0|up,8:20:00,8:20:00,n1,1|down,9:00:00,9:00:00,n2,0|down,9:20:00,9:20:00,m:2,1"
    "|fast,7:00:00,7:00:00,o,1|fast,7:09:00,7:09:00,w,2",
}


def changed(name, old, new):
    assert old in FEED[name]
    return zipped("feed.zip", FEED | {name: FEED[name].replace(old, new)})


def test_a_feed_by_its_specification():
    found = sound(zipped("feed.zip", FEED))
    assert squares(found) == {"Mitte-Ost": 5, "Mitte-West, Markt": 5, "Mitte-Nord": 3}
    assert colours(found) == {"Mitte-Ost": "red", "Mitte-West, Markt": "blue", "Mitte-Nord": "green"}
    assert found.routes == ["7", "S1", "Express"] and dict(found.board.positions)["Mitte"] == (0, 1)
    assert "left out (1): Ost – West, Markt" in said(found) and "left out (1): Zoo" in said(found)


def test_neither_the_order_of_rows_and_columns_nor_the_packing_matters():
    rng, expected = random.Random(1), imported(zipped("feed.zip", FEED)).board
    shuffled = {}
    for name, text in FEED.items():
        header, *rows = text.split("|")
        rows = [header, *rng.sample(rows, len(rows))]
        if name != "stops.txt":
            rows = [",".join(row.split(",")[::-1]) for row in rows]
        shuffled[f"feed/{name}"] = "\r|".join(rows)
        written(f"feed/{name}", "|".join(rows))
    assert imported(zipped("other.zip", shuffled)).board == imported("feed").board == expected


@pytest.mark.parametrize(
    "routes, stations", [("s1", "MOW"), (["Ost-West", 7], "MNOW"), (["bus"], "MN"), (["Express"], "OW")]
)
def test_routes_can_be_chosen(routes, stations):
    found = sound(zipped("feed.zip", FEED), routes=routes)
    assert "".join(name[0] for name in found.board.stations) == stations and len(found.routes) == 3


def test_missing_times_are_found_by_distance():
    calls = "|up,8:00:00,,w,1|up,,,m,2|up,8:30:00,,n1,3|up,,8:32:00,z,4"
    feed = FEED | {"stop_times.txt": FEED["stop_times.txt"].partition("|")[0] + calls}
    found = sound(zipped("feed.zip", feed))
    assert colours(found) == {"Mitte-West, Markt": "green", "Mitte-Nord": "green", "Nord-Zoo": "red"}


def test_a_transfer_joins_what_would_be_separate():
    transfers = {"transfers.txt": "from_stop_id,to_stop_id,transfer_type|o,n1,3|w,n1,2|z,o,2"}
    found = sound(zipped("feed.zip", FEED | transfers), routes=["7", "Express"])
    assert set(squares(found)) == {"Mitte-Nord", "Ost-West, Markt", "Nord-West, Markt"}


def test_a_stop_without_an_id_is_nobodys_parent():
    assert len(sound(changed("stops.txt", "|o,Ost", "|,(text),,,,|o,Ost")).board.stations) == 4


def test_unknown_ids_are_reported():
    assert "left out (1): ghost" in said(sound(changed("stop_times.txt", "n2,0", "ghost,0")))


@pytest.mark.parametrize(
    "name, old, new, message",
    [
        ("stop_times.txt", "24:02:00", "noon", "stop_times.txt, row 3: .*noon"),
        ("stop_times.txt", "stop_sequence", "order", "lacks the columns stop_sequence"),
        ("stops.txt", "1.045,0", "145,0", "stops.txt, row 8"),
        ("stops.txt", '"West, Markt"', "West, am, Markt, 1", "stops.txt, row 7: .* 9 cells"),
        ("stop_times.txt", FEED["stop_times.txt"].partition("|")[2], "", "no connection"),
    ],
)
def test_faults_are_named(name, old, new, message):
    with pytest.raises(kq.KqError, match=message):
        imported(changed(name, old, new))


@pytest.mark.parametrize(
    "name, old, new",
    [
        ("stops.txt", "Zoo,1.1,0", "Zoo,north,0"),
        ("stops.txt", "Gleis 1,1,0.001", "Gleis 1,91,0.001"),
        ("stops.txt", "z,Zoo,1.1,0,,", "z,Zoo, Tor, Ost,1.1,0,,"),
        ("routes.txt", "|b,7", "|y,9,Hin, her,3|b,7"),
        ("trips.txt", "|b,s,up", "|b,s,never,again|b,s,up"),
        ("stop_times.txt", "|fast,7:00:00", "|ghost,noon,,o,1,2|fast,7:00:00"),
    ],
)
def test_a_bad_row_that_nothing_uses_is_only_reported(name, old, new):
    found = sound(changed(name, old, new))
    assert f"passed over (1). The first is {name}, row" in said(found)
    assert found.board == imported(zipped("feed.zip", FEED)).board


@pytest.mark.parametrize(
    "old, new", [("stop_sequence", "Stop_Sequence"), ("m:1,10", " m:1 ,10.0"), ("8:20:00", "8:20")]
)
def test_a_feed_that_a_spreadsheet_has_saved_gives_the_same_board(old, new):
    assert imported(changed("stop_times.txt", old, new)).board == imported(zipped("feed.zip", FEED)).board


def test_a_bad_time_counts_only_on_a_chosen_route():
    assert len(sound(changed("stop_times.txt", "8:20:00", "noon"), routes="S1").board.stations) == 3


def test_an_open_quotation_mark_swallows_no_rows():
    assert set(squares(sound(changed("stops.txt", "o,Ost", 'o,"Ost')))) == {
        '"Ost-Mitte',
        "Mitte-West, Markt",
        "Mitte-Nord",
    }


def test_a_row_in_another_encoding_spoils_no_other():
    for name, text in FEED.items():
        written(f"feed/{name}", text.replace("Nord", "Süd"))
    stops = Path("feed/stops.txt")
    data = stops.read_bytes().replace(b"Ost", "Košice".encode("cp1252"))
    stops.write_bytes(data.replace(b"West", "Žilina".encode("cp1252")))
    found = sound("feed")
    assert {"Süd", "Košice", "Žilina, Markt"} < set(found.board.stations)
    assert len(re.findall('was read with "(Košice|Žilina)"', said(found))) == 1


def test_a_parent_that_all_stops_name_merges_none():
    stops = "stop_id,stop_name,stop_lat,stop_lon,parent_station|o,Ost,1,0.09,0|w,West,1,-0.09,0"
    assert sound(zipped("feed.zip", FEED | {"stops.txt": stops})).board.stations == ("Ost", "West")


TRAINS = FEED | {
    "routes.txt": "route_id,route_type|r,109|b,102|x,101",
    "stop_times.txt": "trip_id,stop_id,stop_sequence|out,o,1|out,m,2|up,m,1|up,n1,2|fast,m,1|fast,w,2",
}


def test_extended_route_types_tell_trains_apart():
    feed = zipped("feed.zip", TRAINS)
    assert colours(sound(feed)) == {"Mitte-Ost": "green", "Mitte-Nord": "blue", "Mitte-West, Markt": "red"}
    for kind, stations in {"highspeed": "MW", "ICE": "MW", "S-Bahn": "MO", "rail": "MNOW"}.items():
        assert "".join(name[0] for name in sound(feed, routes=kind).board.stations) == stations


SQUARE = {"a": "0,1", "b": "0,1.02", "c": "0.02,1.02", "d": "0.02,1"}


@pytest.mark.parametrize(
    "calls, shapes, lines",
    [
        (["abcd", "ad"], ["abcd", "abcd"], "ab bc cd"),
        (["abcd", "ad"], ["abcd", "ad"], "ab ad bc cd"),
        (["abcda"], ["abcda"], "ab ad bc cd"),
        (["abcd", "da"], ["abcd", "dcba"], "ab bc cd"),
    ],
    ids=["express", "short cut", "ring", "express back"],
)
def test_shapes_tell_an_express_from_a_line_of_its_own(calls, shapes, lines):
    rows = {
        "stops.txt": ["stop_id,stop_lon,stop_lat", *(f"{stop},{at}" for stop, at in SQUARE.items())],
        "routes.txt": ["route_id,route_type", "r,2"],
        "trips.txt": ["route_id,trip_id,shape_id", *(f"r,{n},{n}" for n in range(len(calls)))],
        "stop_times.txt": ["trip_id,stop_sequence,stop_id"]
        + [f"{n},{place},{stop}" for n, trip in enumerate(calls) for place, stop in enumerate(trip)],
        "shapes.txt": ["shape_id,shape_pt_sequence,shape_pt_lon,shape_pt_lat", "0,9,east,"]
        + [f"{n},{place},{SQUARE[at]}" for n, shape in enumerate(shapes) for place, at in enumerate(shape)],
    }
    found = sound(zipped("feed.zip", {name: "|".join(each) for name, each in rows.items()}))
    assert sorted(line.replace("-", "") for line in squares(found)) == lines.split()


def test_other_refusals(monkeypatch):
    with pytest.raises(kq.KqError, match='no route "S2"'):
        imported(zipped("feed.zip", FEED), routes=["S2"])
    with pytest.raises(kq.KqError, match=r"lacks trips\.txt"):
        imported(zipped("part.zip", {name: text for name, text in FEED.items() if name != "trips.txt"}))
    monkeypatch.setattr(feeds, "MAX_ROWS", 10)
    with pytest.raises(kq.KqError, match=r"stop_times\.txt has more than 10 rows"):
        imported("feed.zip")

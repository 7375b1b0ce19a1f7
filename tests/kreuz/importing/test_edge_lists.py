import os

import openpyxl
import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.cli import main
from kq_notebooks.files.disk import shipped
from kq_notebooks.kreuz.importing import UnclearColumns, imported

from .helpers import colours, said, sound, squares, written, zipped

pytestmark = pytest.mark.quick

TRIANGLE = {"Hof-Ulm": 3, "Hof-Kiel": 7, "Kiel-Ulm": 5}
ROUTES = "from,to,km|Ulm,Hof,3|Hof,Kiel,7|Kiel,Ulm,5"
BY_ID = '"station1","station2","line","time"|1,2,9,3|2,3,9,7|3,1,8,5|2,1,8,4'
LISTED = "id,latitude,longitude,name,zone|1,48.4,10,Ulm,1|2,50.3,11.9,Hof,2|3,54.3,10.1,Kiel,3|4,52,8,Bonn,1"


@pytest.mark.parametrize(
    "text",
    [
        ROUTES,
        "City A,City B,Distance,Color|Ulm,Hof,3,X|Ulm,Hof,3,R|Hof,Kiel,7,B|Kiel,Ulm,5,G",
        "Weight;Target;Source|3,0;Ulm;Hof|7;Kiel;Hof|5;Ulm;Kiel|3;hof;ULM",
        "Cities,,Values|City A,City B,Distance|Ulm,Hof,3|Hof,Kiel,7|Kiel,Ulm,5",
        "Ulm,Hof,3|Hof,Kiel,7|Kiel,Ulm,5",
        "# my lines|Ulm  Hof  3|Hof  Kiel 7|Kiel Ulm  5",
        "ici\tlà\tcombien|Ulm\tHof\t3|Hof\tKiel\t7|Kiel\tUlm\t5",
        ",Ort,Nachbar,Schritte|0,Ulm,Hof,3|1,Hof,Kiel,7|2,Kiel,Ulm,5",
        "My map,,|,,|von,nach,Fahrzeit|Ulm,Hof,3 min|Hof,Kiel,7 min||Kiel,Ulm,5 min|Total,,15",
        "from,to,duration|Ulm,Hof,0:03|Hof,Kiel,00:07:00|Kiel,Ulm,0:05|Ulm,Ulm,0:01",
        "from_id,to_id,from_name,to_name,length|1,2,Ulm,Hof,3|2,3,Hof,Kiel,7|3,1,Kiel,Ulm,5",
        "from,to,km|Ulm,Hof,3|Hof,Kiel,7|from,to,km|Kiel,Ulm,5|Rom,Bari,2",
    ],
)
def test_the_usual_lists_need_no_keywords(text):
    found = sound(written("routes.csv", text))
    assert squares(found) == TRIANGLE
    assert imported("routes.csv", **found.guess).board == found.board


def test_a_route_that_is_listed_twice_counts_once_but_sections_add_up():
    rows = "Alder,Birch,red,3|Alder,Birch,red,3|Birch,Cedar,blue,2|Birch,Cedar,rot,4|Cedar,Alder,green,9"
    found = sound(written("lines.csv", f"from,to,colour,squares|{rows}"))
    assert [section[2:] for section in found.board.sections] == [
        ("red", 3),
        ("blue", 2),
        ("red", 4),
        ("green", 9),
    ]
    assert "(1): Alder – Birch" in said(found) and "(1): Birch – Cedar" in said(found)


def test_our_own_tables_come_in_as_they_are(germany):
    folder = shipped("board_data") / "kreuz"
    assert imported(folder).board == germany
    assert imported(folder / "lines.csv").board.sections == germany.sections
    thinned = sound(folder, hubs=20).board
    assert len(thinned.stations) == 20 and thinned.outline and thinned.geographic


@pytest.mark.parametrize("packed", [False, True])
def test_stations_are_found_by_their_ids(packed):
    files = {"net/a.csv": BY_ID, "net/b.csv": LISTED, "net/c.csv": "line,name|8,Circle|9,Central"}
    for name, text in files.items():
        written(name, text)
    found = sound(zipped("net.zip", files | {"__MACOSX/._a.csv": "\0"}) if packed else "net")
    assert squares(found) == TRIANGLE and found.board.geographic and found.board.name == "net"
    assert dict(found.board.positions)["Kiel"] == (10.1, 54.3)
    assert found.columns == ["station1", "station2", "line", "time"]
    assert found.guess == {"start": "station1", "end": "station2", "time": "time"}
    assert colours(found) == {
        "Hof-Ulm": "blue",
        "Hof-Kiel": "green",
        "Kiel-Ulm": "red",
    }  # 84, 65 and 131 km a minute
    assert "Not used: c.csv" in said(found) and "left out (1): Bonn" in said(found)


def test_a_workbook_can_hold_both_tables():
    book = openpyxl.Workbook()
    for title, text in ("Orte", LISTED), ("Netz", BY_ID.replace('"', "")):
        sheet = book.create_sheet(title)
        for row in text.split("|"):
            sheet.append([float(cell) if cell[0].isdigit() else cell for cell in row.split(",")])
    book.save("net.xlsx")
    assert squares(sound("net.xlsx")) == TRIANGLE


def test_tickets_are_not_taken_for_the_lines():
    written("net/routes.csv", ROUTES)
    written("net/destinations.csv", "from,to,points|Ulm,Hof,9|Hof,Kiel,9|Kiel,Ulm,9|Ulm,Kiel,9")
    assert squares(sound("net")) == TRIANGLE


def test_bare_numbers_with_kinds_of_transport():
    written("yard/connections.txt", "1 2 taxi|2 3 taxi|2 3 bus|3 4 taxi|1 4 underground")
    written("yard/stations.txt", "1 0 0 taxi,underground|2 300 0 taxi|3 300 400 taxi,bus|4 0 400 taxi")
    found = sound("yard", flip=True)
    assert colours(found) == {"1-2": "green", "2-3": "blue", "3-4": "green", "1-4": "red"}
    assert squares(found) == {"1-2": 4, "2-3": 6, "3-4": 4, "1-4": 6}
    assert dict(found.board.positions)["3"] == (300, -400)


@pytest.mark.parametrize(
    "header, keywords", [("", {}), ("Station,X,Y|", {"lat": "X", "lon": "y"}), ("Station,y,x|", {})]
)
def test_degrees_are_recognised(header, keywords):
    written("places.csv", f"{header}Ulm,48.401,9.987|Hof,50.313,11.912|Kiel,54.323,10.123")
    board = sound(written("routes.csv", ROUTES), stations="places.csv", **keywords).board
    assert board.geographic and dict(board.positions)["Ulm"] == (9.987, 48.401)


def test_positions_may_stand_beside_each_connection():
    text = "from,from_lat,from_lon,to,to_lat,to_lon|Ulm,48,10,Hof,50,10|Hof,50,10,Kiel,54,10"
    found = sound(written("routes.csv", text))
    assert dict(found.board.positions) == {"Ulm": (10, 48), "Hof": (10, 50), "Kiel": (10, 54)}
    assert squares(found) == {"Hof-Ulm": 3, "Hof-Kiel": 7}


def test_keywords_overrule_the_guess():
    path = written("routes.csv", "from,to,via,km,toll|Ulm,X,Hof,90,3|Hof,Y,Kiel,80,7|Kiel,Z,Ulm,70,5")
    assert squares(sound(path, end="via", length="Toll")) == TRIANGLE
    assert set(squares(sound(path, end="via", length="")).values()) == {4}
    assert squares(sound(path, end="via", per_square=10)) == {"Hof-Ulm": 9, "Hof-Kiel": 8, "Kiel-Ulm": 7}


def test_other_lengths_are_scaled_around_the_middling_line():
    found = sound(written("routes.csv", "from,to,km|A,B,1|B,C,60|C,D,100|D,E,200|E,F,5000|F,G,"))
    assert list(squares(found).values()) == [1, 3, 5, 10, 30, 5]
    assert "per_square=20" in said(found) and "30 squares (1): E – F" in said(found)


@pytest.mark.parametrize(
    "heading, cells, expected",
    [
        ("colour", "grün red blue", "green red blue"),
        ("colour", "red yellow green", "green red blue"),  # by length: these are no speeds
        ("speed", "200 50 80", "red green blue"),
        ("speed", "200 200 80", "red red green"),
        ("minutes", "1 70 5", "red green blue"),
        ("Zug", "ICE RB IC", "red green blue"),
        ("type", "bus tram other", "green red blue"),
    ],
)
def test_colours(heading, cells, expected):
    rows = map(",".join, zip(ROUTES.split("|"), [heading, *cells.split()], strict=True))
    assert list(colours(sound(written("routes.csv", "|".join(rows)))).values()) == expected.split()


def test_thousands_are_read_where_they_are_clear_and_noted_where_not():
    found = sound(written("routes.csv", "von;nach;km|A;B;1.200|B;C;2.400,5|C;D;600"), per_square=200)
    assert list(squares(found).values()) == [6, 12, 3]
    for other in "950", "130.5":
        assert "row 2: " in said(imported(written("routes.csv", f"von;nach;km|A;B;1,200|B;C;{other}")))


def test_odd_names_and_positions_still_make_a_board():
    written("net/edges.csv", "source,target|1,2|2,3|3,4|4,5|5,6|5,1|6,7")
    written("net/nodes.csv", "id,name,x,y|1,A->B,0,0|2,Gate: 1,8,0|3,Zoo,8,0|4,zoo,8,8|5,Dom,,|6,=Ende,NULL,")
    found = sound("net")
    assert found.board.stations == ("7", "=Ende", "A-B", "Dom", "Gate- 1", "Zoo", "zoo (2)")
    points = dict(found.board.positions)
    assert points["Dom"] == pytest.approx((4, 4)) and len(set(points.values())) == 7


def test_the_report_has_a_line_for_each_kind_and_not_for_each_row():
    rows = [f"S{n},S{n + step},2" for n in range(100) for step in (1, 1, 0)]
    found = sound(written("routes.csv", "|".join(["from,to,km", *rows])))
    assert len(found.report) == 7 and said(found).count("(100)") == 2


@pytest.mark.parametrize(
    "text, keywords, message",
    [
        ("name,lat,lon|Ulm,48,10|Hof,50,48", {}, "unclear which columns .* name, lat, lon"),
        (",Ulm,Hof|Ulm,0,3|Hof,3,0", {}, "grid of distances"),
        (ROUTES, {"length": "kn"}, 'no column "kn"'),
        (ROUTES, {"start": "to", "end": "to"}, "unclear"),
        (ROUTES + "|Ulm,Rom,far", {}, 'row 5: .*"far"'),
        (ROUTES + "|Ulm,Rom,-2", {}, 'row 5: "-2" in "km"'),
        (ROUTES + "|Ulm,Rom,2,5", {}, "row 5: .* 4 cells"),
        (ROUTES + "|Ulm,Rom,2 km|Rom,Bari,800 m", {}, "row 6: .* km, m"),
        (ROUTES + "|Ulm,#REF!,2", {}, "row 5: .*#REF!"),
        (ROUTES, {"stations": os.devnull}, "No table was found"),
        (ROUTES, {"lat": "y"}, "No table was found"),
    ],
)
def test_a_table_that_is_in_doubt_is_refused_with_its_columns(text, keywords, message):
    with pytest.raises(UnclearColumns, match=message) as error:
        imported(written("routes.csv", text), **keywords)
    assert error.value.columns[1:] == text.split("|")[0].split(",")[1:]
    assert error.value.say("de") != error.value.say("en")


@pytest.mark.parametrize(
    "name, text, keywords, message",
    [
        ("a.csv", "", {}, "holds no network"),
        ("a.csv", "from,to|Ulm,Ulm", {}, "no connection between two"),
        ("a.csv", 'from,to,km|Ulm,"Hof,3|Hof,Kiel,7|Kiel,Ulm,5', {}, "row 2"),
        pytest.param("a.csv", "a," * 2_000 + "b", {}, "more than 2000 columns", id="wide"),
        ("a.kml", "<kml/>", {}, "holds no network"),
        ("a.zip", "no zip", {}, "damaged"),
        ("a.csv", ROUTES, {"hubs": 1}, "hubs"),
        ("a.csv", ROUTES, {"per_square": 0}, "above 0"),
        ("a.csv", ROUTES, {"per_square": 1e-4}, "more than 50000 squares"),
        ("a.csv", ROUTES, {"routes": ["S1"]}, "routes does not apply"),
        ("a.csv", ROUTES, {"start": 1}, "start"),
    ],
)
def test_other_refusals(name, text, keywords, message):
    with pytest.raises(kq.KqError, match=message):
        imported(written(name, text), **keywords)


def test_a_zip_bomb_is_refused_unread():
    with pytest.raises(kq.KqError, match="over 100 times its size"):
        imported(zipped("bomb.zip", {"stop_times.txt": "0" * 21 * 2**20}))


def test_import_board_prints_the_report_and_the_board_can_be_played(capsys):
    board = kreuz.import_board(written("routes.csv", ROUTES + "|Ulm,Rom,6|Rom,Bari,4|Bari,Hof,8"), lang="de")
    assert capsys.readouterr().out.endswith("Bahnhöfe: 5; Strecken: 6; Felder: 33.\n")
    assert kq.Match("kreuz", ["bot:greedy"] * 2, seed=1, board=board, short=True).run() == "over"


def test_the_command_never_overwrites_unasked(capsys):
    written("routes.csv", ROUTES)
    assert main(["import", "routes.csv", "mine"]) == 0
    first = kreuz.load_board("mine")
    assert first == imported("routes.csv").board and 'length="km"' in capsys.readouterr().out
    again = ["import", "routes.csv", "mine", "--per-square", "0.5", "--lang", "de"]
    assert main(again) == 1 and "ergänze --overwrite" in capsys.readouterr().err
    assert kreuz.load_board("mine") == first
    assert main([*again, "--overwrite"]) == 0 and "Felder: 30" in capsys.readouterr().out
    assert kreuz.load_board("mine/.replaced/1") == first


def test_what_the_board_doubts_is_in_the_report():
    written("net/edges.csv", "source,target|A,B|B,C|C,D")
    written("net/nodes.csv", "name,lat,lon|A,50,8|B,50.1,8|C,50,8.2|D,8.1,50.2")
    assert "net: D lies far from the rest" in said(imported("net"))

"""Tables that were once misread without a word. Each now gives the right result, an error or a note."""

import csv
import json
import os
import shutil
import warnings
from dataclasses import replace
from itertools import permutations

import openpyxl
import pytest

import kq_notebooks as kq
from kq_notebooks import ale, kairo, kreuz
from kq_notebooks.check import examine, faults
from kq_notebooks.cli import main
from kq_notebooks.files.disk import shipped
from kq_notebooks.files.warnings import collected
from kq_notebooks.kreuz.files.components import from_components, to_components
from kq_notebooks.kreuz.files.saving import board_files

from .driving import Driver
from .helpers import DATA, board_of, write_board

pytestmark = pytest.mark.filterwarnings("error::kq_notebooks.files.warnings.TableWarning")

INPUTS = DATA / "inputs"
HEAD = "from,to,colour,squares"
CHAIN = f"{HEAD}\nA,B,red,5\nB,C,red,4\nC,D,red,3"
STATIONS = "name,x,y\nA,0,0\nB,1,0\nC,2,1\nD,3,1"
DUTIES = "card,train,from,via,to\n1,express,A,B,D\n2,express,D,,A"
CARDS = "terrain,tracks,pounds,count\nriver,0,9,20"


def noted(load, path):
    with collected() as notes:
        loaded = load(path)
    return loaded, [str(note) for note in notes]


def ours(name):
    return (shipped("board_data") / name).read_text(encoding="utf-8")


def stops(board):
    return [duty.trains[0].stops for duty in board.printed_duties]


def save_book(path, merged=(), hidden=(), **tabs):
    """Each worksheet is given as CSV or as rows. ``merged`` is for the first."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in csv.reader(rows.splitlines()) if isinstance(rows, str) else rows:
            sheet.append(row)
    for cells in merged:
        book.worksheets[0].merge_cells(cells)
    path.parent.mkdir(exist_ok=True)
    book.save(path)
    return path


@pytest.fixture
def load(tmp_path):
    """A board, by default of four stations in a row, and its notes."""
    return lambda **sheets: noted(kreuz.load_board, write_board(tmp_path, **{"lines": CHAIN} | sheets))


# Notes reach the user

NOTES = {
    "double_route": "lines.csv, row 3: This row repeats the one above, so the line from Alder to Birch has 6",
    "miss_twice": 'events.csv, row 2: "2" in the column "Punkte" is not used',
    "misnamed": "stations (1).csv is not read. To use it, call it stations.csv",
    "thousands": 'stations.csv, row 3: "1.200" is read as a number with decimals. If 1200 is meant',
    "swapped_position": "stations.csv, row 5: West lies far from the rest",
}


@pytest.mark.parametrize("case", NOTES)
def test_a_note_is_one_warning_and_a_line_of_kq_check_but_no_fault(case, capsys):
    with pytest.warns(UserWarning) as caught:
        kreuz.load_board(INPUTS / case)
    (warning,) = caught
    assert str(warning.message).startswith(NOTES[case]) and warning.filename == __file__
    assert main(["check", str(INPUTS / case)]) == main(["check", str(INPUTS / case), "--lang", "de"]) == 0
    printed = capsys.readouterr()
    assert printed.out.count(NOTES[case]) == printed.out.count("Hinweis: ") == 1 and not printed.err
    assert faults(INPUTS / case) == []


@pytest.mark.parametrize(
    "use",
    [
        lambda board: kq.Match("kreuz", board=board),
        lambda board: kq.play("kreuz", ["A", "B"], board=board),
        lambda board: kq.tournament("kreuz", ["bot:greedy", "bot:random"], 2, board=board),
    ],
    ids=["match", "play", "tournament"],
)
def test_whatever_loads_a_board_warns_once_at_the_users_line(tmp_path, use):
    write_board(tmp_path / "board", lines=CHAIN + "\nC,D,red,3", duties=DUTIES)
    with warnings.catch_warnings(record=True, action="always") as caught:
        use("board")
    assert [each.filename for each in caught if "repeats" in str(each.message)] == [__file__]


def test_a_saved_game_opens_without_notes(load):
    board, notes = load(lines=CHAIN + "\nC,D,red,3", duties=DUTIES)
    kq.Match("kreuz", board=board).save("game.json")
    assert len(notes) == 1 and kq.load("game.json").state.board == board


def test_other_commands_tell_notes_in_their_language_beside_their_output(capsys):
    assert main(["route", "Alder", "Birch", "--board", str(INPUTS / "double_route"), "--lang", "de"]) == 0
    printed = capsys.readouterr()
    assert printed.err.startswith("Hinweis: lines.csv, Zeile 3") and printed.err.count("\n") == 1
    assert "Hinweis" not in printed.out


def test_kq_check_tells_notes_beside_faults(tmp_path):
    found = examine(write_board(tmp_path, lines=f"{HEAD}\nA,B,pink,1", station=STATIONS))
    assert (len(found.faults), len(found.notes)) == (1, 1)


@pytest.mark.parametrize(
    ("game", "field", "table", "sound", "heading"),
    [
        ("kreuz", "board", "lines", f"{HEAD},remark\nA,B,red,5,blue", "colour <b>"),
        ("kairo", "cards", "cards", "terrain,tracks,pounds,count,remark\nriver,0,9,20,1", "pounds <b>"),
        ("ale", "board", "numbers", "name,value,remark\nducats,30,31", "value <b>"),
    ],
)
def test_the_form_shows_notes_until_the_file_is_mended(tmp_path, game, field, table, sound, heading):
    folder = write_board(tmp_path / "mine", **{table: sound.replace("remark", heading)})
    file = folder / f"{table}.csv"
    form = Driver(kq.play(game))
    form.set(f"{game}.{field}", str(file if game == "kairo" else folder))
    assert f'"{heading}" is not read' in form.words("table-notes") and "<b>" not in form.html("table-notes")
    file.write_text(sound, encoding="utf-8")
    os.utime(file, (1, 1))
    form.send("tick")
    form.wait()
    assert "is not read" not in form.words()


def test_the_form_offers_a_workbook_and_starts_on_it_without_a_warning(tmp_path):
    book = save_book(tmp_path / "town.xlsx", lines=CHAIN + "\nC,D,red,3", duties=DUTIES)
    save_book(tmp_path / "poems.xlsx", lines="Roses are red")
    form = Driver(kq.play("kreuz"))
    assert form.control("kreuz.board").values == ["", str(book)]
    form.set("kreuz.board", str(book))
    assert "repeats the one above" in form.words("table-notes")
    form.press("start")
    assert not form.has_error and "control:start" not in form.parts


@pytest.mark.parametrize("game", ["kreuz", "kairo", "ale"])
def test_our_own_tables_have_no_notes(game):
    assert examine(shipped("board_data") / game).notes == []


@pytest.mark.parametrize("lang", ["en", "de"])
def test_what_is_saved_has_no_notes(load, germany, tmp_path, lang):
    painted, notes = load(lines=CHAIN + "\nC,D,red,3", stations=STATIONS.replace("3,1", "3.125,950"))
    assert len(notes) == 2
    for name, board in {"painted": painted, "germany": germany}.items():
        kreuz.save_board(board, tmp_path / name, lang=lang)
        assert noted(kreuz.load_board, tmp_path / name) == (board, [])


# Cells


@pytest.mark.parametrize(("case", "names"), [("mac", ("Gie§en", "Kšln")), ("dos", ("Gieáen", "K”ln"))])
def test_a_table_from_an_old_mac_or_dos_opens_with_a_name_as_read_and_the_remedy(case, names):
    board, (note,) = noted(kreuz.load_board, INPUTS / case)
    assert board.stations == names and any(f'"{name}"' in note for name in names) and "CSV UTF-8" in note


@pytest.mark.parametrize(
    ("rows", "row"),
    [
        ('A,B,red,5,"new\nB,C,red,4,\nC,D,blue,3,', 2),
        ('A,B,red,5,"two\nlines"\nB,C,red,4,"new\nC,D,blue,3,"old"', 3),
        ('A,B,red,5,"new\n' + "B,C,red,4,\n" * 20_000, 2),
    ],
    ids=["never closed", "closed by the next", "long"],
)
@pytest.mark.parametrize("delimiter", ",;")
def test_an_unclosed_quotation_mark_is_an_error_with_its_row(load, rows, row, delimiter):
    with pytest.raises(kq.KqError, match=f"^lines.csv, row {row}: A quotation mark"):
        load(lines=f"{HEAD},note\n{rows}".replace(",", delimiter))


@pytest.mark.parametrize(
    "lines",
    [
        f'{HEAD},note\nA,B,red,5,"one,\ntwo, three"\nB,C,red,4',
        f'{HEAD},note\n"A" , "B" ,red,5,5" gauge\nB,C,red,4,"open\n',
        'from;to;colour;squares;note\nA;B;red;5;so, "new\nB;C;red;4;a, b',
    ],
)
def test_harmless_quotation_marks_stay_harmless(load, lines):
    board, notes = load(lines=lines)
    assert (board.stations, notes) == (("A", "B", "C"), [])


def test_ditto_marks_that_swallow_a_row_get_a_note(load):
    _, (note,) = load(lines=f'{HEAD},note\nA,B,red,5,"\nB,C,red,4,"')
    assert note.startswith("lines.csv, row 2: Quotation marks make one row of 2 lines")


@pytest.mark.parametrize(
    "stations", ["name,lat,lon,,\nA,50,94,6,96", "name,lat,,lon,\nA,50,94,-6,96", "name,x,y,note,\nA,1,5,2,5"]
)
def test_decimal_commas_that_spill_under_no_heading_are_an_error(load, stations):
    with pytest.raises(kq.KqError, match=r"stations\.csv, row 2: .* under no heading"):
        load(stations=stations)


@pytest.mark.parametrize(
    ("sheets", "expected"),
    [
        ({"lines": f"{HEAD},\nA,B,red,2,5"}, 1),
        ({"duties": "card,train,from,to,via,\n1,express,A,D,B,C"}, 1),
        ({"lines": f",{HEAD},\n0,A,B,red,2,a remark"}, 0),
        ({"stations": STATIONS.replace("\n", ",\n", 1).replace("A,0,0", "A,0,0.5,1200")}, 0),
    ],
)
def test_other_cells_under_no_heading_get_a_note_if_they_may_belong_to_their_neighbour(
    load, sheets, expected
):
    _, notes = load(**sheets)
    assert ["under no heading" in note for note in notes] == [True] * expected


@pytest.mark.parametrize(
    ("a", "b", "x", "has_note"),
    [
        ("950;10", "1,200;20", 1.2, True),
        ("950,5;10", "1.200;20", 1.2, True),
        ("0.5;10", "1.200;20", 1.2, False),
        ("3.000;1.000", "1.200;2.000", 1.2, False),
        ("2.400,5;10", "1.200;20", 1200, False),
        ("950;10", "1 200;20", 1200, False),
    ],
)
def test_the_other_numbers_decide_what_a_point_means(load, a, b, x, has_note):
    board, notes = load(lines=f"{HEAD}\nA,B,red,5", stations=f"name;x;y\nA;{a}\nB;{b}")
    assert (dict(board.positions)["B"][0], bool(notes)) == (x, has_note)


def test_a_workbooks_numbers_are_in_no_doubt_but_its_texts_are(tmp_path):
    for x, expected in (1.125, 0), ("1.125", 1):
        stations = [["name", "x", "y"], ["A", 950, 1], ["B", x, 2]]
        book = save_book(tmp_path / "town.xlsx", lines=f"{HEAD}\nA,B,red,5", stations=stations)
        assert len(noted(kreuz.load_board, book)[1]) == expected


def test_merged_cells_have_their_value(tmp_path):
    lines = f"Town\n{HEAD}\n\nA,B,red,5\n,,blue,2\nB,C,,4\n\nC,D,green,1"
    merged = ["A1:D1", "A4:A5", "B4:B5", "C5:C6", *(f"{column}2:{column}3" for column in "ABCD")]
    board = kreuz.load_board(save_book(tmp_path / "town.xlsx", merged, a=lines))
    assert board.sections == (
        ("A", "B", "red", 5),
        ("A", "B", "blue", 2),
        ("B", "C", "blue", 4),
        ("C", "D", "green", 1),
    )
    cards = save_book(
        tmp_path / "cards.xlsx", ["A1:B1", "A2:B2", "C2:D2"], a="terrain,,tracks,pounds\nriver,,2"
    )
    assert kairo.load_cards(cards) == (("river", 2, 2),)


def test_excels_code_for_a_line_break_leaves_a_name(tmp_path):
    book = save_book(tmp_path / "town.xlsx", a=f"{HEAD}\nBad_x000D_Ems,Ulm_x000D_,red,5")
    assert kreuz.load_board(book).stations == ("Bad Ems", "Ulm")


@pytest.mark.parametrize("failure", ["#SPILL!", "#ÜBERLAUF!", "#CALC!", "#NAME?", "Err:502", "Fehler:522"])
def test_a_failed_formula_is_an_error_with_its_cell(tmp_path, failure):
    events = f"count,effect,points,text_de\n1,miss,,{failure}"
    book = save_book(tmp_path / "town.xlsx", lines=f"{HEAD}\nA,{failure},red,5", events=events)
    in_lines, in_events = faults(book)
    assert in_lines.startswith("town.xlsx, row 2") and f"{failure} in cell B2" in in_lines
    assert in_events.startswith("town.xlsx [events], row 2") and f"{failure} in cell D2" in in_events


def test_a_game_that_was_saved_with_such_a_station_still_opens(load):
    board, _ = load(duties=DUTIES)
    stored = json.loads(json.dumps(to_components(board)).replace('"D"', '"#SPILL!"'))
    assert "#SPILL!" in from_components(stored).stations


# Columns


def test_via_stations_in_several_columns_or_in_words():
    assert stops(kreuz.load_board(INPUTS / "via2")) == [("B", "D", "C"), ("C", "A", "B")]
    assert stops(kreuz.load_board(INPUTS / "via_words")) == [("B", "C", "D"), ("C", "B", "A")]


@pytest.mark.parametrize(
    ("headings", "cells", "via"),
    [
        ("über 2;Über 1;", "B;C;", "CB"),
        ("via;via;via3;", "C;;B;", "CB"),
        ("Zwischenhalt;", "B;", "B"),
        ("via;", "C, B, and C;", "CBC"),
        ("via;", "B - C>B;", "BCB"),
        ("via;", "-;", ""),
        ("", "", ""),
    ],
)
def test_via_stations_as_people_list_them(load, headings, cells, via):
    board, notes = load(duties=f"card;train;from;{headings}to\n1;express;A;{cells}D")
    assert (stops(board), notes) == ([(*via, "D")], [])


def test_a_via_station_may_have_a_comma_or_und_in_its_name(load):
    lines = f'{HEAD}\nA,"Halle, Saale",red,1\nA,Halle,red,1\nA,Berg und Tal,red,1'
    board, _ = load(
        lines=lines, duties="card;train;from;via;to\n1;express;A;Halle, Saale und Berg und Tal, Halle;A"
    )
    assert stops(board) == [("Halle, Saale", "Berg und Tal", "Halle", "A")]


def test_a_column_of_text_serves_where_a_language_has_none(load):
    assert [event.story.say("de") for event in kreuz.load_board(INPUTS / "events_text").events] == [
        "Kuh auf dem Gleis"
    ] * 2
    board, notes = load(events="Anzahl,Wirkung,Text,Text (EN)\n1,GWB,Prämie,Bonus")
    assert (board.events, notes) == ((("gwb", 0, "Bonus", "Prämie"),), [])


def test_cards_are_counted(tmp_path):
    assert len(kairo.load_cards(INPUTS / "cards_count")) == 45
    write_board(tmp_path, cards="terrain,tracks,pounds,Stück\nriver,0,9,2\ndesert,1,5,\nvillage,1,5,0")
    assert [card.terrain for card in kairo.load_cards(tmp_path)] == ["river", "river", "desert"]
    with pytest.raises(kq.KqError, match=r"500.*600"):
        kairo.load_cards(write_board(tmp_path, cards=CARDS + "\nriver,0,9,290" * 2))


@pytest.mark.parametrize("header", ["Name,Breitengrad,Längengrad", "name,lat,lng", "Stadt,Breite (°),Long."])
def test_other_headings_for_a_position(load, header):
    board, notes = load(lines=f"{HEAD}\nA,B,red,5", stations=f"{header}\nA,50,7\nB,51,8")
    assert (board.geographic, board.positions[0], notes) == (True, ("A", (7, 50)), [])


def test_a_usual_heading_comes_before_those(load):
    board, (note,) = load(
        lines=f"{HEAD}\nA,B,red,5", stations="Ort,name,lat,lng,x,y\nX,A,50,7,1,2\nY,B,51,8,3,4"
    )
    assert board.positions[0] == ("A", (1, 2)) and "not read: Ort, lat, lng." in note


@pytest.mark.parametrize(
    ("heading", "has_note"),
    [("colour 2", True), ("Farben", True), ("sqaures", True), ("form", True), ("note", False), ("km", False)],
)
def test_an_unread_column_gets_a_note_if_its_name_is_near_ours(load, heading, has_note):
    assert bool(load(lines=f"{HEAD},{heading}\nA,B,red,5,x")[1]) == has_note
    assert load(lines=f"{HEAD},{heading}\nA,B,red,5,")[1] == []


def test_any_unread_column_may_be_the_missing_via(load):
    _, (note,) = load(duties="card,train,from,passing,to\n1,express,A,B,D")
    assert '"passing" is not read' in note


def test_two_columns_that_disagree_are_an_error(load):
    with pytest.raises(kq.KqError, match='two columns "squares"'):
        load(lines=f"{HEAD},Felder\nA,B,red,5,6")


# Rows


def test_repeated_routes_load_as_before_with_one_note_for_all(load):
    board, (note,) = load(lines=f"{HEAD}\n" + "".join(f"S{n},S{n + 1},red,3\n" * 2 for n in range(20)))
    assert (
        len(board.sections) == 40 and "The same goes for 19 more rows: 5, 7, " in note and note.endswith("….")
    )
    assert load(lines=f"{HEAD}\nA,B,red,3\nA,B,blue,3\nA,B,red,3")[1] == []


def test_numbers_that_a_row_has_no_use_for_get_a_note(load, tmp_path):
    _, (note,) = load(events="count,effect,points\n1,miss,1\n1,miss,-\n1,gwb,0\n1,gwb,3")
    assert note.startswith('events.csv, row 5: "3"')
    track = ours("ale/track.csv").replace("\n1,resource,,,", "\n1,resource,2,A,")
    road = ours("ale/road.csv").replace("\n1,house,1,,", "\n1,house,1,4,")
    board, notes = noted(ale.load_board, write_board(tmp_path / "ale", track=track, road=road))
    assert board == ale.load_board() and [note.split('"')[1] for note in notes] == ["2", "A", "4"]


def test_a_far_station_is_not_taken_for_a_swapped_one_but_a_swapped_bend_is(load):
    stations = "name,lat,lon\nA,50,7\nB,51,8\nC,52,7\nD,40.7,-74"
    _, (note,) = load(stations=stations, bends="from,to,lat,lon\nA,B,50.5,7.5\nB,C,7.5,51.5")
    assert note.startswith("bends.csv, row 3: B – C lies far")


def test_bends_in_other_coordinates_than_the_stations_are_refused(load):
    with pytest.raises(kq.KqError, match="same columns as the stations: x, y"):
        load(stations=STATIONS, bends="from,to,lat,lon\nA,B,1,1")


# Files and worksheets


@pytest.mark.parametrize(
    "name", ["station", "Bahnhöfe", "stations - Kopie", "My town - stations", "statoins"]
)
def test_a_misnamed_file_gets_a_note_with_the_name_to_use(load, name):
    assert load(**{name: STATIONS, "marks": "a,b"})[1] == [
        f"{name}.csv is not read. To use it, call it stations.csv."
    ]


def test_a_second_file_for_a_table_gets_a_note(load):
    assert load(strecken=CHAIN)[1] == ["strecken.csv is not read. That table is taken from lines.csv."]


@pytest.mark.parametrize(
    ("loader", "name", "right"),
    [
        (kreuz.load_board, "strecken", "lines"),
        (kairo.load_cards, "Karten", "cards"),
        (ale.load_board, "Zahlen", "numbers"),
    ],
)
def test_if_the_misnamed_file_is_needed_the_error_gives_the_name(tmp_path, loader, name, right):
    write_board(tmp_path, **{name: "a,b"})
    for read in loader, faults:
        with pytest.raises(kq.KqError, match=f"call it {right}.csv"):
            read(tmp_path)


def test_further_lists_of_cards_are_checked_and_not_called_misnamed(tmp_path):
    found = examine(write_board(tmp_path, **{"cards": CARDS, "cards 7b": CARDS}))
    assert (len(found.sound), found.faults, found.notes) == (2, [], [])


def test_the_other_worksheets_are_read():
    board = kreuz.load_board(INPUTS / "tabs")
    assert (board.positions, stops(board)) == ((("A", (0, 0)), ("B", (1, 1))), [("B",), ("A",)])


@pytest.mark.parametrize(
    ("game", "loader"), [("kreuz", kreuz.load_board), ("kairo", kairo.load_cards), ("ale", ale.load_board)]
)
def test_one_workbook_holds_all_of_a_games_tables(tmp_path, game, loader):
    tabs = {file.stem.title(): ours(file) for file in (shipped("board_data") / game).glob("*.csv")}
    book = save_book(tmp_path / "box.xlsx", Remarks="Class 7b", **tabs)
    expected = replace(loader(), outline=()) if game == "kreuz" else loader()
    assert loader(book) == loader(tmp_path) == expected
    assert [len(part) for part in examine(tmp_path)] == [1, 0, 0]


def test_a_workbook_stands_alone_unless_it_is_named_after_a_table(tmp_path):
    folder = write_board(tmp_path / "mine", stations=STATIONS)
    alone = kreuz.load_board(save_book(folder / "town.xlsx", Tabelle1=CHAIN))
    whole = kreuz.load_board(save_book(folder / "lines.xlsx", Tabelle1=CHAIN))
    assert (alone.name, len(alone.positions), whole.name, len(whole.positions)) == ("town", 0, "mine", 4)


def test_another_boards_workbook_is_left_alone(load, tmp_path):
    for name in "a", "b":
        save_book(tmp_path / f"{name}.xlsx", lines=CHAIN, stations=STATIONS)
    with pytest.raises(kq.KqError, match=r"both a\.xlsx and b\.xlsx"):
        kreuz.load_board(tmp_path)
    board, notes = load()
    assert (board.positions, notes, board_files(tmp_path)) == ((), [], [tmp_path / "lines.csv"])


@pytest.mark.parametrize(
    ("tabs", "note"),
    [
        ({"Tabelle2": STATIONS}, '[Tabelle2] is not read. To use this worksheet, call it "stations"'),
        ({"Bahnhöfe": "A\nB"}, 'call it "stations"'),
        ({"stations": STATIONS, "hidden": ["stations"]}, "this worksheet is hidden"),
        ({"stations": "name\nA"}, "[stations] needs a header row"),
        ({"stations": "name,x,y", "duties": ""}, None),
    ],
)
def test_a_worksheet_that_is_skipped_gets_a_note_unless_it_is_empty(tmp_path, tabs, note):
    save_book(tmp_path / "lines.xlsx", lines=CHAIN, **tabs)
    board, notes = noted(kreuz.load_board, tmp_path)
    assert not board.positions and [note in each for each in notes] == [True] * bool(note)


def test_a_tables_own_file_comes_before_a_worksheet(tmp_path):
    save_book(tmp_path / "lines.xlsx", lines=CHAIN, stations=STATIONS.replace("A,0,0", "A,9,9"))
    board, notes = noted(kreuz.load_board, write_board(tmp_path, stations=STATIONS))
    assert board.positions[0] == ("A", (0, 0))
    assert notes == ["lines.xlsx [stations] is not read. That table is taken from stations.csv."]


@pytest.mark.parametrize("name", ["lines.xlsx", "town.xlsx"])
def test_saving_over_a_workbook_keeps_it_and_leaves_none_of_its_tables_in_force(tmp_path, town, name):
    shutil.copy(INPUTS / "tabs/lines.xlsx", tmp_path / name)
    with pytest.raises(kq.KqError, match="holds a board already"):
        kreuz.save_board(town, tmp_path)
    kreuz.save_board(town, tmp_path, overwrite=True)
    assert kreuz.load_board(tmp_path) == town and (tmp_path / ".replaced/1" / name).exists()


# Positions

NAMES = "Back to School", "Look at Me", "Back", "Home, to Bed", "Late, arrived"


def position(train):
    return f"player: A\ntrain: {train}\nplayer: B\ntrain: freight at Zoo, to Back"


def test_a_position_is_read_back_whatever_the_stations_are_called():
    board = board_of(
        [("Zoo", f'"{name}"', "red", 5) for name in NAMES],
        duties="card,train,from,to\n1,express,Zoo,Back\n2,express,Back,Zoo",
    )
    for start, end in permutations(NAMES, 2):
        for at in start, f"{start}>Zoo:2", f"Zoo>{start}":
            train = board.train("express", at, ["Zoo", end])
            match = kq.Match("kreuz", board=board, position=position(train))
            assert match.state.players[0].trains == (train,)
    match = kq.Match("kreuz", board=board, position=position("express at Back to School to Zoo"))
    assert str(match.state.players[0].trains[0]) == "express at Back to School, to Zoo"


def test_a_train_with_two_readings_is_refused():
    board = board_of(
        [("Zoo", name, "red", 5) for name in ("Back", "Back to School", "School to Zoo")],
        duties="card,train,from,to\n1,express,Zoo,Back\n2,express,Back,Zoo",
    )
    with pytest.raises(kq.KqError, match='could stand at "Back" or at "Back to School"'):
        kq.Match("kreuz", board=board, position=position("express at Back to School to Zoo"))

"""Importing from the editor."""

from pathlib import Path

import pytest

from kq_notebooks import kreuz

from ..kreuz.importing.test_gtfs import FEED
from .driving import Editing

pytestmark = pytest.mark.quick

EDGES = b"station1,station2,time,km\n1,2,3,9\n2,3,4,5\n3,1,5,7\n3,4,2,2\n"
STATIONS = b"id,name,x,y\n1,Ost,90,0\n2,West,0,0\n3,Nord,40,60\n4,Pol,40,90\n"


def importing(files):
    editor = Editing.of()
    editor.take("importing")
    editor.upload("importing", files, piece_bytes=20)
    return editor


def squares(board):
    return {"".join(sorted(ends)): len(colours) for ends, colours in board.network.lines.items()}


def test_two_files_become_a_board_and_another_column_can_be_chosen():
    editor = importing({"net.csv": EDGES, "stations.csv": STATIONS})
    assert squares(editor.board)["OstWest"] == 9 and 'length="km"' in editor.words("report")
    editor.set("importing.length", "")
    editor.press("importing.again")
    assert squares(editor.board)["OstWest"] == 3 and len(list(Path("board_drafts").iterdir())) == 1
    editor.set("importing.flip", True)
    editor.set("importing.thin", True)
    editor.set("importing.hubs", 3)
    editor.press("importing.again")
    positions = dict(editor.board.positions)
    assert len(positions) == 3 and Editing.of().board == editor.board
    assert all(y <= 0 for _, y in positions.values())


def test_degrees_in_the_wrong_order_can_be_swapped():
    places = (
        b"id,name,x,y\n1,Ulm,48.401,9.987\n2,Hof,50.313,11.912\n3,Kiel,54.323,10.123\n4,Bonn,50.732,7.097\n"
    )
    editor = importing({"net.csv": EDGES, "stations.csv": places})
    assert "the option swap" in editor.words("report")
    editor.set("importing.swap", True)
    editor.press("importing.again")
    assert editor.board.geographic and dict(editor.board.positions)["Ulm"] == (9.987, 48.401)


def test_a_swap_that_leaves_the_globe_is_refused():
    places = b"id,name,lat,lon\n1,Cairns,-17,146\n2,Perth,-32,116\n3,Darwin,-12,131\n4,Hobart,-43,147\n"
    editor = importing({"net.csv": EDGES, "stations.csv": places})
    editor.set("importing.swap", True)
    editor.press("importing.again")
    assert "cannot be swapped" in editor.notice and dict(editor.board.positions)["Perth"] == (116, -32)


def test_an_import_that_was_worked_on_is_not_lost_by_another():
    editor = importing({"net.csv": EDGES})
    editor.place(Neu=(5, 5))
    editor.take("importing")
    editor.press("importing.again")
    assert len(list(Path("board_drafts").iterdir())) == 2


def test_unclear_columns_are_offered():
    editor = importing({"net.csv": b"p,q,r\nUlm,Hof,x\nKiel,Bonn,y\n"})
    assert "unclear" in editor.notice
    editor.set("importing.start", "p")
    editor.set("importing.end", "q")
    editor.press("importing.again")
    assert len(editor.board.stations) == 2


def test_a_file_that_is_no_network_or_names_another_folder_changes_nothing():
    for name in "holiday.pdf", "../net.csv":
        editor = importing({name: EDGES})
        assert editor.has_error and name in editor.notice and not editor.state.draft.stations
        assert f"/{name}" not in editor.notice


def test_several_files_name_the_board_by_what_their_names_share():
    assert importing({"isle.links.csv": EDGES, "isle.list.csv": STATIONS}).board.name == "isle"
    assert importing({"cities.csv": STATIONS, "connections.csv": EDGES}).board.name == "My board"


def test_a_forgotten_list_of_stations_is_asked_for():
    assert "choose both files" in importing({"net.csv": EDGES}).notice
    assert not importing({"net.csv": EDGES, "stations.csv": STATIONS}).notice


def test_a_cell_can_name_the_file():
    Path("net.csv").write_bytes(EDGES)
    editor = Editing.of("net.csv")
    assert editor.board == kreuz.import_board("net.csv") and "net.csv" in editor.words("report")
    editor.save_as("net")
    assert kreuz.load_board("net") == editor.board


def test_undo_takes_back_another_import():
    editor = importing({"net.csv": EDGES, "stations.csv": STATIONS})
    editor.take("stations")
    editor.tap("Pol")
    editor.set("stations.name", "Kap")
    mended = editor.board
    editor.take("importing")
    editor.set("importing.length", "")
    editor.press("importing.again")
    assert "Undo brings them back" in editor.notice and squares(editor.board)["OstWest"] == 3
    editor.press("undo_edit")
    assert editor.board == mended


def test_flip_and_swap_work_on_a_list_without_positions():
    editor = importing({"net.csv": EDGES})
    before = editor.state.draft.stations
    editor.set("importing.flip", True)
    editor.press("importing.again")
    assert dict(editor.board.positions) == {name: (x, -y) for name, (x, y) in before.items()}
    editor.set("importing.flip", False)
    editor.set("importing.swap", True)
    editor.press("importing.again")
    assert dict(editor.board.positions) == {name: (y, x) for name, (x, y) in before.items()}


def test_a_misspelt_station_is_merged_with_the_right_one():
    rows = "Von;Nach;km\nUlm;München;150\nMunchen;Passau;190\nPassau;Hof;290\nHof;Ulm;330\nMünchen;Hof;280\n"
    editor = importing({"net.csv": rows.encode()})
    before = squares(editor.board)
    editor.take("stations")
    editor.tap("Munchen")
    editor.set("stations.name", "München")
    assert "Merge with" in editor.notice
    editor.set("stations.merge", "München")
    assert not editor.has_error and editor.value("stations.name") == "München"
    assert squares(editor.board) == {ends.replace("Munchen", "München"): n for ends, n in before.items()}
    editor.press("undo_edit")
    assert squares(editor.board) == before


def test_a_refused_route_stays_in_its_field():
    editor = importing({name: text.replace("|", "\n").encode() for name, text in FEED.items()})
    board = editor.board
    editor.set("importing.routes", "S99")
    editor.press("importing.again")
    editor.set("importing.thin", True)
    assert "S99" in editor.notice and editor.value("importing.routes") == "S99" and editor.board == board
    editor.click("show:discard")
    assert not editor.notice and not editor.value("importing.routes")

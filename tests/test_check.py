import csv
import re

import pytest

import kq_notebooks as kq
from kq_notebooks.check import faults
from kq_notebooks.cli import main
from kq_notebooks.files.disk import shipped

from .helpers import DATA, TOWN, write_board

pytestmark = pytest.mark.quick

FAULTY = DATA / "boards/faulty"
HEAD = "from,to,colour,squares\n"
TRIANGLE = HEAD + "Markt,Schule,red,5\nSchule,Burg,red,4\nBurg,Markt,blue,3\n"
DUTIES = "card,train,from,via,to\n"


def assert_faults(folder, *patterns):
    found = faults(folder)
    assert len(found) == len(patterns), found
    for fault, pattern in zip(found, patterns, strict=True):
        assert re.search(pattern, fault), fault


def ours(name):
    return (shipped("board_data") / name).read_text(encoding="utf-8")


def test_all_faults_come_at_once_with_file_row_and_fix():
    assert_faults(
        FAULTY,
        "^duties.csv, row 2: Freibad cannot be reached from Markt",
        '^duties.csv, row 3: .*"Schuhle". Did you mean "Schule"',
        '^lines.csv, row 3: .*"rde". Did you mean "red"',
        "^lines.csv, row 4: squares must be a whole number",
        '^lines.csv, row 5: "Mrakt" .* "Markt" in row 2',
        "^lines.csv, row 7: .*separate parts.*Burg, Freibad",
    )


def test_the_command_prints_them_and_fails(capsys):
    assert main(["check", str(FAULTY), "--lang", "de"]) == 1
    printed = capsys.readouterr()
    assert printed.out.splitlines() == faults(FAULTY, "de") != faults(FAULTY)
    assert "6 Fehler" in printed.err


@pytest.mark.parametrize(
    "folder", [TOWN, *(shipped("board_data") / game for game in ("kreuz", "kairo", "ale"))]
)
def test_sound_folders_pass(folder, capsys):
    assert main(["check", str(folder)]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 1


@pytest.mark.parametrize("slip", ["Schle", "Shcule", "Schulle", "Schula", "Brug"])
def test_a_slip_within_the_lines_is_found(tmp_path, slip):
    assert_faults(
        write_board(tmp_path, lines=TRIANGLE + f"Zoo,Markt,red,1\nZoo,{slip},red,2"), f'6: "{slip}"'
    )


@pytest.mark.parametrize(
    "rows",
    [
        "Markt,Berg,red,1",
        "Markt,Gleis 1,red,1\nMarkt,Gleis 2,red,1",
        "Markt,Tor A,red,1\nMarkt,Tor B,red,1",
        "Markt,Ostbahnhof,red,1\nMarkt,Westbahnhof,red,1",
        "Schule,Schulen,red,1",
        "Markt,Schulen,red,1\nBurg,Schulen,red,1",
    ],
)
def test_names_that_differ_on_purpose_are_no_slips(tmp_path, rows):
    assert_faults(write_board(tmp_path, lines=TRIANGLE + rows))


def test_no_station_of_germany_is_taken_for_a_slip(tmp_path):
    assert_faults(write_board(tmp_path, lines=ours("kreuz/lines.csv")))


def test_one_fault_does_not_cause_others(tmp_path):
    write_board(
        tmp_path,
        lines=HEAD + "Markt,Schule,pink,0\nSchle,Burg,red,4",
        stations="name,x,y\nMarkt,0,0\nSchule,one,1\nBurg,2,0",
        duties=DUTIES
        + "1,express,Markt,,Burg\n1,Güterzug,Burg,,Mark\n2,expres,Burg,,Markt\n2,freight,Burg,,Markt",
        events="effect\nmiss",
    )
    assert_faults(
        tmp_path,
        'duties.csv, row 3: .*"Mark"',
        'duties.csv, row 4: .*"expres"',
        'lines.csv, row 2: .*"pink"',
        "lines.csv, row 2: squares",
        'lines.csv, row 3: .*"Schle". Did you mean "Schule"',
        "stations.csv, row 3: x must be a number",
        "events.csv needs a header",
    )


def test_a_row_that_cannot_be_read_does_not_cut_the_network(tmp_path):
    write_board(tmp_path, lines=HEAD + "A,B,red,1\nB,C,red,2,5\nC,D,pink,1")
    assert_faults(tmp_path, "row 3: It has 5 cells", 'row 4: .*"pink"')


def test_a_flood_of_faults_is_cut_short(tmp_path):
    write_board(tmp_path, lines=HEAD + "".join(f"S{n},S{n + 1},pink,1\n" for n in range(500)))
    assert len(found := faults(tmp_path)) == 101 and "stopped after 100" in found[-1]
    with pytest.raises(kq.KqError, match=r"row 11: [^\n]*\nAnd 91 more"):
        kq.kreuz.load_board(tmp_path)


def test_too_few_cards_for_any_game(tmp_path):
    write_board(
        tmp_path,
        lines=TRIANGLE,
        duties=DUTIES + "1,express,Markt,,Burg",
        cards="terrain,tracks,pounds\nriver,1,8",
    )
    assert_faults(tmp_path, "^duties.csv: 2 players need 2 duty cards", "^cards.csv: .*at least 18")


def test_a_german_table_gets_german_suggestions(tmp_path):
    write_board(tmp_path, lines="von;nach;Farbe;Felder\nA;B;grn;2\nB;C;Red;1")
    assert_faults(tmp_path, 'row 2: .*Did you mean "grün"')


def test_kairo_cards(tmp_path):
    write_board(tmp_path, **{"cards 7b": ours("kairo/cards.csv") + "rivr,1,8\nriver,4,8"})
    assert_faults(tmp_path, '^cards 7b.csv, row 52: .*Did you mean "river"', "row 53: tracks")


def test_ale_numbers(tmp_path):
    write_board(
        tmp_path,
        numbers="name,value\ndukats,5\nhay,many",
        road=ours("ale/road.csv").replace("9,inn", "9,house"),
        track=ours("ale/track.csv").replace("14,barrel", "14,barel").replace("\n3,monk,4", "\n3,monk,"),
    )
    assert_faults(
        tmp_path,
        'row 2: .*mean "ducats"',
        "row 3: hay",
        "track.csv, row 4",
        "track.csv, row 15",
        "three inns",
    )


@pytest.mark.parametrize(
    ("folder", "message"),
    [(".", "no table to check.*strecken.csv"), ("strecken.csv", "not a folder"), (3, "Path")],
)
def test_what_is_no_folder_of_tables_is_refused(tmp_path, folder, message):
    write_board(tmp_path, strecken=TRIANGLE)
    with pytest.raises(kq.KqError, match=message):
        faults(folder)


def test_a_name_like_a_formula_is_read_and_exported_as_text(tmp_path):
    write_board(tmp_path / "board", lines=HEAD + "=Markt,Mühle,red,5")
    assert main(["route", "=Markt", "Mühle", "--board", "board", "--lang", "de", "--csv", "out.csv"]) == 0
    text = (tmp_path / "out.csv").read_bytes().decode()
    assert text.startswith("\ufeff") and text.endswith("\r\n")
    assert next(csv.DictReader(text.splitlines(), delimiter=";"))["Weg"].startswith("'=Markt")

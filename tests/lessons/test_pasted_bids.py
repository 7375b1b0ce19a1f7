import csv
import io
import random
from pathlib import Path

import pytest

from kq_notebooks.kairo.files.bids import NO_COLUMNS, read_bids
from kq_notebooks.kairo.lessons import class_experiment

from ..driving import Driver
from ..kairo.benches import summary

pytestmark = pytest.mark.quick

CASES = {
    path.stem: path.read_text(encoding="utf-8")
    for path in (Path(__file__).parents[1] / "data/bids").iterdir()
}
RIGHT = {
    "round_column": ([("", 5), ("", 7), ("", 9)], []),
    "seat_column": ([("", 5), ("", 7), ("", 9)], []),
    "name_round_bid": ([("Ada", 3), ("Bo", 7), ("Cy", 4)], []),
    "decimal_commas": ([("Cy", 7)], ["whole pounds", "whole pounds"]),
    "sent_twice": ([("Ada Elm", 3), ("Bo Fir", 0), ("Ada Elm", 4)], []),
    "absent_and_mean": ([("Ada", 6), ("Cy", 4), ("Di", 9)], ["no bid", "a mean"]),
    "two_rounds": ([("Ada", 6), ("Bo", 0), ("Cy", 7)], []),
    "chat": ([("Ada", 6), ("Bo", 0), ("Cy", 7)], []),
}
GERMAN = {
    "Timestamp": "Zeitstempel",
    "Round": "Runde",
    "Bid": "Dein Gebot (in £)",
    "Seat": "Platz",
    "First Name": "Vorname",
    "Last Name": "Nachname",
}


def read(text, **chosen):
    reading = read_bids(text, **chosen)
    return reading.entries, [str(note) for note in reading.skipped]


def assert_read(text, entries, reasons):
    counted, notes = read(text)
    assert counted == entries, text
    assert all(reason in note for reason, note in zip(reasons, notes, strict=True)), notes


def variants(text):
    """The same paste as other programs would give it."""
    yield from (text, "\ufeff" + text.replace("\n", "\r\n"), text.replace(" ", "\u00a0"))
    if not text[0].isalpha() or text.startswith("Ada"):
        return
    rows = list(csv.reader(io.StringIO(text), delimiter="\t" if "\t" in text else ","))
    german = [[GERMAN.get(cell, cell) for cell in row] for row in rows]
    padded = [[f"{cell}\u00a0" for cell in row] + [""] for row in rows]
    for table in rows, german, padded:
        for delimiter in ",;\t":
            for quoting in csv.QUOTE_MINIMAL, csv.QUOTE_ALL:
                written = io.StringIO()
                csv.writer(written, delimiter=delimiter, quoting=quoting).writerows(table)
                yield written.getvalue()


@pytest.mark.parametrize("case", sorted(CASES))
def test_real_pastes_in_every_form(case):
    for text in variants(CASES[case]):
        assert_read(text, *RIGHT[case])


@pytest.mark.parametrize(
    "text",
    [
        "3, 7, 12",
        "3,7,12,",
        "3 7 12",
        "£3; £7; £12",
        "3\r\n7\r\n\r\n12\r\n",
        "3\t7\t12",
        "£3.00\n£ 7\n12£",
        "3,00 £\n7,00 £\n12,00 £",
        "Bids: 3, 7, 12.",
        "Bid\n3\n7\n12",
        "1, £3\n2, £7\n3, £12",
        "1. 3\n2. 7\n3. 12",
        "1\t3\n2\t7\n3\t12",
        "3 pounds, 7 pounds\n12\u00a0GBP",
    ],
)
def test_bids_without_names(text):
    assert read(text) == ([("", 3), ("", 7), ("", 12)], [])


@pytest.mark.parametrize(
    "text",
    [
        "Anna 3\nJean-Luc 7\nZoë B. 12",
        "Anna: £3, Jean-Luc: £7, Zoë B.: £12",
        "Anna 3 Jean-Luc 7 Zoë B. 12",
        "Anna,3\nJean-Luc,7\nZoë B.,12",
        "Anna, 3, Jean-Luc, 7, Zoë B., 12",
        "Anna - 3\nJean-Luc – 7\nZoë B.=12",
        "Anna (3), Jean-Luc (£7), Zoë B. (12)",
        "Anna£3\nJean-Luc£7\nZoë B.£12",
        "3 Anna\n7 Jean-Luc\n£12 Zoë B.",
        "\ufeffName\tRound 1\nAnna\t3\t\nJean-Luc\t7\nZoë B.\t12\n\t\n",
        "Wer;Gebot\nAnna;3,00\nJean-Luc;7,00 €\nZoë B.;12",
        '"Pupil","Bid (£)"\n"Anna","3"\n"Jean-Luc","7"\n"Zoë B.","12"',
        "Anna\tJean-Luc\tZoë B.\n3\t7\t12",
        "1) Anna 3\n2) Jean-Luc 7\n3) Zoë B. 12",
        "1\tAnna\t3\n2\tJean-Luc\t7\n3\tZoë B.\t12",
        "25.12.26, 10:03 - Anna: 3\n[25.12.26, 10:04:11] Jean-Luc: 7\n[1/9/26, 9:04\u202fAM] Zoë B.: 12",
        "1/9/2026 9:03:11,Anna,3\n1/9/2026 9:04:00,Jean-Luc,7\n1/9/2026 9:05:00,Zoë,B.,12",
        "ID;Startzeit;Dein Name;Wie viel bietest du?\n7;1.9.26 9:03;Anna;3\n8;;Jean-Luc;7\n9;;Zoë B.;12",
        "| Name | Bid |\n|---|---|\n| Anna | 3 |\n| Jean-Luc | 7 |\n| Zoë B. | 12 |",
        "Timestamp\tName\tBid\n1/9/2026 9:03:11\tAnna\t3\n1/9/2026 9:04:00\tJean-Luc\t7\n\tZoë B.\t12",
        "[10:03] Anna: 3\n[10:04] Jean-Luc: 7\n10:04 AM Zoë B.: 12",
    ],
)
def test_bids_with_names(text):
    assert read(text) == ([("Anna", 3), ("Jean-Luc", 7), ("Zoë B.", 12)], [])


@pytest.mark.parametrize(
    "text",
    ["Table 1: 5\nTable 2: 0", "Table 1\t5\nTable 2\t0"],
)
def test_a_number_can_be_part_of_a_name(text):
    assert read(text) == ([("Table 1", 5), ("Table 2", 0)], [])


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Ben 7.5", "whole pounds"),
        ("Ben 7,5", "whole pounds"),
        ("Ben -2", "from £0 to £100"),
        ("Ben -£2", "from £0 to £100"),
        ("Ben 101", "from £0 to £100"),
        ("9" * 5000, "from £0 to £100"),
        ("Ben\t", "no bid"),
        ("Ben seven", "no bid"),
        ("Ben\t7\t9", "not clear"),
        ("Ben 50p", "not clear"),
        ("Ben: 7 please", "not clear"),
        ("2\tBen", "not clear"),
        ("Table 1,5", "whole pounds"),
        ("Ben 1.000", "whole pounds"),
        ("1. 3, 2. 0", "not clear"),
        ("10,0", "two bids"),
        ("Gebote Klasse 9", "heading"),
        ("Total\t8", "total"),
    ],
    ids=lambda value: value[:12],
)
def test_what_is_no_bid_is_reported_and_the_rest_counts(line, why):
    entries, (skipped,) = read(f"Anna 3\n\n{line}\nCem 5")
    assert entries == [("Anna", 3), ("Cem", 5)]
    assert skipped.startswith("Line 3") and why in skipped


@pytest.mark.parametrize(
    ("text", "entries", "reasons"),
    [
        ("Name,Bid\nAda,4,5\nBo,3", [("Bo", 3)], ["more cells"]),
        ("Name\tRound 1\nZoë\tB.\t12\nBo\t3", [("Bo", 3)], ["more cells"]),
        ("Klasse 9b\t\nName\tGebot\nAda\t4\n\t4", [("Ada", 4)], ["above", "no name"]),
        ("Name;Gebot\nAda;4 oder 5\nBo;#NV\nCy;2", [("Cy", 2)], ["one number", "no bid"]),
        ("Nr.;Name;Gebot\n1;Ada;\n2;Bo;", [], ["no bid", "no bid"]),
        ("Name,Round,Bid\nAda,1,3\nBo,,7", [("Ada", 3)], ["no round"]),
        ("Ada 3, Bo, Cy 5, ada 4", [("Ada", 3), ("Cy", 5), ("ada", 4)], ["no bid"]),
        ("1\tAda\t6\n2\tBo\n3\tCy\t4", [("Ada", 6), ("Cy", 4)], ["no bid"]),
    ],
)
def test_a_doubtful_row_gets_a_note(text, entries, reasons):
    assert_read(text, entries, reasons)


@pytest.mark.parametrize(
    "text",
    [
        "14\tAda\t3\n9\tBo\t7",
        "Name;Alter;Zahl\nAda;14;3\nBo;9;7",
        "Name,Old bid,New bid\nAda,14,3\nBo,9,7",
    ],
)
def test_an_unclear_column_is_asked_for(text):
    bench = Driver(class_experiment(text))
    assert "which column" in bench.words("understood") and "yet to be chosen" in summary(bench)
    bench.set("column", 2)
    assert "Ada £3Bo £7" in bench.words("understood")
    bench.set("bids", text.replace("7", "8"))
    assert "Ada £3Bo £8" in bench.words("understood")
    bench.set("bids", "Name,Bid,Age\nAda,5,14")
    assert "Ada £5" in bench.words("understood")


@pytest.mark.parametrize("text", ["3, 7, 12\n4, 5, 6", "Seat Bid\n3 7\n12 4\n5 6"])
def test_a_block_of_numbers_can_be_all_bids(text):
    assert read_bids(text).paste.is_open
    assert [bid for _, bid in read_bids(text, NO_COLUMNS).entries] == [3, 7, 12, 4, 5, 6]


@pytest.mark.parametrize(
    ("headings", "row"),
    [
        ("ID,Start time,Email,Your bid", "{n},1/9/26 9:03,anonymous,{bid}"),
        ("ID,Email,Name,Your bid", "{n},anonymous,,{bid}"),
        ("Name;Gebot", "Anonym;{bid}"),
        ("Name;Gebot", ";{bid}"),
        ("", "Anonymous: {bid}"),
    ],
)
def test_every_bid_of_an_anonymous_form_counts(headings, row):
    bids = 6, 0, 6, 11, 3
    text = "\n".join([headings, *(row.format(n=n, bid=bid) for n, bid in enumerate(bids, 1))])
    assert read(text, only_last=True) == read(text) == ([("", bid) for bid in bids], [])


def test_two_pupils_of_one_name_both_count_unless_the_teacher_says_that_they_are_one():
    bench = Driver(class_experiment("Anna 3\nBo 7\nAnna 5"))
    assert "Anna £3Bo £7Anna £5" in bench.words("understood") and "counted: 3; left out: 0" in summary(bench)
    assert "More than one bid stands under Anna" in bench.words("repeated")
    bench.set("only_last", True)
    assert "counted: 2; left out: 1" in summary(bench) and "again in line 3" in bench.words("skipped")


def test_rounds_side_by_side():
    bench = Driver(class_experiment(CASES["two_rounds"]))
    assert "2 rounds" in bench.words("understood") and bench.control("column").values == [1, 2]
    bench.set("column", 2)
    assert '"Runde 2", the names from "Schüler"' in bench.words("understood")
    assert "Ada £9Bo £3Cy £10" in bench.words("understood")


@pytest.mark.parametrize(
    "text",
    ["Name,Round,Bid\nAda,1,3\nAda,2,4\nBo,1,7\nBo,2,0", "Runde 1\nAda 3\nBo 7\nRunde 2: Ada 4, Bo 0"],
)
def test_rounds_under_each_other(text):
    bench = Driver(class_experiment(text))
    assert "Ada £3Bo £7" in bench.words("understood") and "one of 2 rounds" in summary(bench)
    bench.set("round", "2")
    assert "Ada £4Bo £0" in bench.words("understood") and not bench.words("skipped")


def test_names_and_headings_stay_text_and_out_of_what_is_saved():
    widget = class_experiment("Name,<i>Bid\n<i>Ada,3\nBo,7")
    bench, other = Driver(widget), class_experiment("3, 7")
    assert "<i>Ada £3" in bench.words("understood") and "<i>" not in bench.html()
    for kind in "text/plain", "image/png":
        assert widget._repr_mimebundle_()[kind] == other._repr_mimebundle_()[kind]


def test_any_text_is_read_without_an_error():
    rng = random.Random(1)
    bits = [*',;\t\n\n :"|-−£.()²', "Ada", "Name", "Bid", "Runde", "3", "12", "00", "10:15", " pounds"]
    for _ in range(3000):
        reading = read_bids("".join(rng.choices(bits, k=rng.randrange(25))), rng.choice([None, -1, 0, 1]))
        assert all(0 <= bid <= 100 for _, bid in reading.entries)
        assert all(words.say("de") for words in (reading.paste.how, *reading.skipped))


@pytest.mark.parametrize("text", ["a," + "b" * 200_000, "Name," * 1000 + "\n1" * 1000], ids=["cell", "table"])
def test_too_much_is_refused(text):
    assert "too much text" in str(read_bids(text).paste.how)


@pytest.mark.parametrize("mark", ["\t", ";", ", "])
def test_a_column_with_the_class_needs_no_heading(mark):
    assert_read("Ada|9b|3\nBo|10a|5".replace("|", mark), [("Ada 9b", 3), ("Bo 10a", 5)], [])


def test_an_unclosed_quotation_mark_costs_no_bid():
    assert read('Name,Bid\n"Ada,3\nBo,7\nCy,4')[0] == [("Ada", 3), ("Bo", 7), ("Cy", 4)]

"""The component files: each number counts, odd ones still make a game, and bad ones are named."""

import csv
import random

import pytest

import kq_notebooks as kq
from kq_notebooks import ale
from kq_notebooks.ale.files.components import _LIMITS, COLUMNS
from kq_notebooks.ale.rules.board import Numbers
from kq_notebooks.ale.rules.pieces import Cargo
from kq_notebooks.ale.rules.state import State

from ..helpers import ROOT, read_json, write_board
from .helpers import (
    NAMES,
    busy_game,
    coach,
    enclosing,
    garden,
    lay,
    legal,
    play,
    rich_board,
    round_ended,
    steps,
    table,
)

pytestmark = pytest.mark.quick

OURS = {name: (ROOT / f"board_data/ale/{name}.csv").read_text(encoding="utf-8") for name in COLUMNS}


def edited(name, old, new):
    assert OURS[name].count(old) == 1
    return {name: OURS[name].replace(old, new)}


def numbers(**values):
    return {"numbers": "name,value\n" + "".join(f"{name},{value}\n" for name, value in values.items())}


def track(*rows):
    """These rows, over and over."""
    lines = (f"{space},{rows[space % len(rows)]}\n" for space in range(1, 28))
    return {"track": "space,kind,price,letters,second_disc\n" + "".join(lines)}


@pytest.fixture
def load(tmp_path):
    return lambda sheets: ale.load_board(write_board(tmp_path / "mine", **sheets))


def test_a_folder_needs_only_what_differs(load, tmp_path):
    ours, mine = ale.load_board(), load(numbers(start_wood=0, start_brewmaster=-10))
    assert mine.numbers == ours.numbers._replace(start_wood=0, start_brewmaster=-10)
    assert (mine.track, mine.road) == (ours.track, ours.road)
    for given in mine, tmp_path / "mine", "mine":
        assert kq.Match("ale", NAMES, board=given).state.player.brewmaster == -10


def test_a_german_spreadsheet_is_read(load):
    german = OURS["road"].replace(",", ";").replace("wood", "Wäldchen").replace("inn", "Wirtshaus")
    with pytest.warns(UserWarning, match='read with "Wäldchen"'):
        assert load({"road": german.replace("\n", "\r\n").encode("cp1252")}) == ale.load_board()


def test_a_saved_game_keeps_its_own_components(load, tmp_path):
    board = load(numbers(ducats=40) | edited("road", "11,inn,0,8", "11,inn,0,9"))
    kq.Match("ale", NAMES, board="mine").save("game.json")
    write_board(tmp_path / "mine", **numbers(ducats=1))
    assert kq.load("game.json").state.board == board
    assert ["ducats", 40] in read_json("game.json")["components"]["numbers"]


def plays_differently(match, board):
    """Whether the same actions are refused on this board, or lead to other holdings or another score."""
    state = State.opening(match.state.setup._replace(board=board))
    for _, action, after in steps(match):
        try:
            state = state.apply(action)
        except kq.IllegalAction:
            return True
        if (state.players, state.lots, state.phase) != (after.players, after.lots, after.phase):
            return True
    return any(state.score(seat) != match.state.score(seat) for seat in range(len(match.names)))


def rich_games():
    return [busy_game(seed, 2 + seed % 3, True, rich_board()) for seed in (5, 4, 3)]


def test_the_same_numbers_play_the_same_game(load):
    assert not plays_differently(rich_games()[0], load(numbers(**rich_board().numbers._asdict())))


@pytest.mark.parametrize("name", Numbers._fields)
def test_each_number_changes_the_game(load, name):
    values = rich_board().numbers._asdict()
    least = _LIMITS.get(name, (0,))[0]
    values[name] = 19 if values[name] == 1 else max(least, 1)
    board = load(numbers(**values))
    assert any(plays_differently(match, board) for match in rich_games())


def test_the_track_file_sets_kinds_prices_letters_and_second_discs(load):
    board = load(track("barrel,,,", "monk,7,,", "disc,,b/a,4", "resource,,,"))
    state = table(4, board=board, garden=garden({0: "wood 1", 2: "monk 1"}), brewmaster=1)
    assert play(lay(state, 1, "monk 2"), "go 1", "plant monk 2 on 1").players[0].ducats == 25 - 7
    assert legal(state.apply("go 2"), "score") == ["score fertility 1", "score monk 1"]
    assert state.lots[3].tiles[0].fertility and "claim" in legal(state.apply("go 4"))
    assert round_ended(state.changed(round=5)).lots[2].discs == 2


def test_the_sheds_file_sets_the_sums_and_the_steps(load):
    ann = enclosing(table(board=load(edited("sheds", "1,8,3", "1,6,9"))), 16, ["wood 1"] * 6).players[0]
    assert (ann.sheds[0].type, ann.brewmaster) == (1, 0)


def test_the_exchange_file_sets_the_rates_and_the_multipliers(load):
    board = load({"exchange": "brewmaster,rate,multiplier\n-5,9,1\n-2,1,7\n"})
    states = (table(board=board, markers=(11, 1, 1, 1, 1), ducats=0, brewmaster=n) for n in (-9, -3, -2))
    assert [state.score(0).total for state in states] == [1, 1, 3 * 7]


def test_the_road_file_sets_the_places_and_their_points(load):
    rows = "0,monastery,0,\n1,inn,0,10\n2,house,50,\n3,inn,0,20\n4,inn,0,30\n"
    board = load({"road": "place,kind,cart_points,keg_points\n" + rows})
    for value, points in (2, 10 + 2 * 50), (5, 10 + 20 + 30):
        state = coach((14, value), board=board, places=6, stored=Cargo(3, 3))
        assert play(state, "go 14", "drive", "load 3").score(0).total == points


def extreme(choose):
    """Every number at an end of its range, but for a short game."""
    values = {name: choose(_LIMITS.get(name, (0, 99))) for name in Numbers._fields}
    return numbers(**values | {name: min(values[name], 2) for name in values if name.startswith("rounds")})


SHORT_ROAD = {"road": "place,kind,cart_points,keg_points\n0,monastery,9,\n1,inn,9,0\n2,inn,9,0\n3,inn,9,0\n"}
ODD = {
    "the least of everything": extreme(min) | SHORT_ROAD,
    "the most of everything": extreme(max) | SHORT_ROAD,
    **{f"a mix of both, {seed}": extreme(random.Random(seed).choice) for seed in range(3)},
    "only barrels": track("barrel,,,"),
    "only discs": track("disc,,A,2 3 4"),
    "more free monks than the box has": track("monk,0,,"),
    "more resources than the box has": track("resource,,,") | numbers(resource_copies=1),
    "many laps in a drive": SHORT_ROAD | numbers(die_faces=12, free_places=5),
}


@pytest.mark.parametrize("name", ODD)
def test_odd_components_still_make_a_game_that_ends_is_told_and_is_saved(load, name):
    match = busy_game(1, 2, True, load(ODD[name]))
    assert match.state.winners and all(match.log("de"))
    assert all(
        player.ducats >= 0 and min(step.after.supply) >= 0
        for step in steps(match)
        for player in step.after.players
    )
    match.save("game.json")
    assert kq.load("game.json").state == match.state


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        (numbers(ducats=5, dukats=5), 'numbers.csv, row 3: .*"dukats". Did you mean "ducats"'),
        (numbers(ducats="many"), "numbers.csv, row 2: ducats must be a whole number from 0 to 99"),
        (numbers(ducats=2.5), "numbers.csv, row 2: ducats must be a whole number"),
        (numbers(ducats=""), 'numbers.csv, row 2: The column "value" is empty'),
        (numbers(ducats_a_step=0), "numbers.csv, row 2: ducats_a_step must be .* from 1"),
        (numbers(free_places=1), "numbers.csv, row 2: free_places must be .* from 2"),
        ({"numbers": "name,value\nhay,9\nhay,8\n"}, 'numbers.csv, row 3: "hay" is given twice'),
        ({"numbers": "hay,9\n"}, "numbers.csv needs a header row"),
        (edited("track", "27,resource,,,\n", ""), "track.csv needs 27 rows under its header, not 26"),
        (edited("track", "\n2,resource,,,", ""), "track.csv, row 3: .* space is 2 here, not 3"),
        (edited("track", "14,barrel", "14,barel"), 'track.csv, row 15: .*Did you mean "barrel"'),
        (edited("track", "monk,4", "monk,"), 'track.csv, row 4: The column "price" is empty'),
        (edited("track", ",A,", ",D,"), 'track.csv, row 5: letters .* not "D"'),
        (edited("track", "B,2 3", "B,23"), 'track.csv, row 8: second_disc .* not "23"'),
        (edited("sheds", "0,0,6", "0,1,6"), "sheds.csv, row 2: least_sum"),
        (edited("sheds", "2,12", "2,8"), "sheds.csv, row 4: least_sum must be .* from 9"),
        (edited("sheds", "4,24,0\n", ""), "sheds.csv needs 5 rows"),
        (edited("exchange", "9,3,4", "5,3,4"), "exchange.csv, row 5: brewmaster must be .* from 6"),
        (edited("exchange", "20,1", "20,0"), "exchange.csv, row 9: rate must be .* from 1"),
        (edited("road", "0,monastery", "0,house"), "road.csv, row 2: Place 0 is the monastery"),
        (edited("road", "3,wood", "3,monastery"), "road.csv, row 5: Place 0 is the monastery"),
        (edited("road", "9,inn", "9,house"), "road.csv needs three inns, not 2"),
        (edited("road", "9,inn,0,3", "9,inn,0,"), 'road.csv, row 11: The column "keg_points" is empty'),
        ({"road": OURS["road"] + "".join(f"{n},wood,0\n" for n in range(13, 17))}, "4 to 16 rows"),
        ({"rode": OURS["road"]}, "not a folder with any of these files: numbers.csv"),
    ],
)
def test_a_bad_file_is_named_with_its_row(load, sheets, message):
    with pytest.raises(kq.KqError, match=message) as caught:
        load(sheets)
    assert caught.value.reason.say("de") != str(caught.value)


@pytest.mark.parametrize("options", [{"board": 5}, {"board": "nowhere"}, {"expansion": "no"}])
def test_a_bad_option_is_named(options):
    with pytest.raises(kq.KqError, match=r"board|nowhere|expansion"):
        kq.Match("ale", NAMES, **options)


def test_the_manual_lists_every_unconfirmed_number():
    manual = (ROOT / "docs/ale.md").read_text(encoding="utf-8")
    unconfirmed = [
        row["name"] for row in csv.DictReader(OURS["numbers"].splitlines()) if row["confirmed"] == "no"
    ]
    assert unconfirmed and all(f"`{name}`" in manual for name in unconfirmed)

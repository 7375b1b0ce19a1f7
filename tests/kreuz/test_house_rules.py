"""Every field of ``Rules`` reaches every place that has to know it. A new field is tested by itself."""

import json
from dataclasses import asdict
from pathlib import Path

import pypdfium2
import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.cli import main
from kq_notebooks.core.house_rules import changed_rules, rules_in_words

from ..driving import Driver
from ..explorer.driving import Exploring
from ..helpers import TOWN, board_of, played, race, read_json
from .strategies import EACH_RULE, named

each_house_rule = pytest.mark.parametrize("rules", EACH_RULE[1:], ids=named)


def choose(screen, prefix, rules):
    for rule, value in changed_rules(rules).items():
        screen.set(prefix + rule.name, True if rule.is_flag else value)


@each_house_rule
def test_saved_games_and_positions_keep_it(rules):
    match = kq.Match("kreuz", ["bot:greedy"] * 2, seed=1, rules=rules)
    match.run(20)
    match.save("game.json")
    assert kq.load("game.json").state == match.state
    assert kq.Match("kreuz", position=match.position()).state.rules == rules


@each_house_rule
def test_the_form_offers_it_and_the_table_names_it(rules):
    widget = kq.play("kreuz", lang="de")
    table = Driver(widget)
    choose(table, "kreuz.", rules)
    table.press("start")
    assert widget.match.state.rules == rules
    assert rules_in_words(rules)[0].say("de") in table.words()


@each_house_rule
def test_the_explorer_and_kq_route_solve_under_it(rules, town, capsys):
    explorer = Exploring(town)
    choose(explorer, "", rules)
    train = explorer.screen.current.study.train
    turns = f"{kreuz.solve(town, train, rules=rules).expected_turns:.2f}"
    assert explorer.screen.current.study.rules == rules and turns in explorer.words()

    ((rule, value),) = changed_rules(rules).items()
    option = rule.name.replace("_", "-")
    option = f"--{option}={value}" if not rule.is_flag else f"--{option}" if value else f"--no-{option}"
    assert main(["route", train.at.ahead, *train.stops, "--board", str(TOWN), option]) == 0
    printed = capsys.readouterr().out
    assert turns in printed and str(rule.words(value)) in printed


def test_the_paper_game_prints_them(town):
    rules = kreuz.Rules(reversing_points=1, block_distance=3, exact_arrival=False, must_move=True)
    with pypdfium2.PdfDocument(kq.print_kreuz("game", town, rules=rules)) as pdf:
        page = " ".join(pdf[0].get_textpage().get_text_range().split())
    assert all(str(words) in page for words in rules_in_words(rules))
    assert "It costs 1 point before" in page and "2 points before" not in page


def test_a_saved_game_without_a_rule_has_its_default_and_an_unknown_rule_is_named():
    kq.Match("kreuz", seed=1).save("game.json")
    saved = read_json("game.json")
    del saved["checksum"]

    def opened(rules):
        saved["options"]["rules"] = rules
        Path("game.json").write_text(json.dumps(saved), encoding="utf-8")
        return kq.load("game.json").state.rules

    assert asdict(opened({"must_move": True})) == asdict(kreuz.Rules()) | {"must_move": True}
    with pytest.raises(kq.KqError, match='no house rule "double_sixes"'):
        opened({"double_sixes": True})


@pytest.mark.parametrize(
    "line", ["reversing_points 0, exact_arrival no", "Reversing_Points = 0, exact_arrival=False"]
)
def test_a_position_takes_rules_as_they_are_typed(line):
    trains = "player: Ann\n train: express at Kiel, to Ulm\nplayer: Bob\n train: express at Ulm, to Kiel"
    state = kq.Match("kreuz", position=f"rules: {line}\n{trains}").state
    assert state.rules == kreuz.Rules(reversing_points=0, exact_arrival=False)


@pytest.mark.parametrize(
    "wrong", [{"reversing_points": 7}, {"block_distance": -1}, {"block_distance": True}, {"exact_arrival": 0}]
)
def test_a_value_out_of_range_is_named(wrong):
    with pytest.raises(kq.KqError, match=next(iter(wrong))):
        kreuz.Rules(**wrong)


def test_reversing_costs_what_the_rule_says():
    board = board_of([("A", "B", "green", 9)])
    train = board.train("freight", "A>B", ["A"])
    for cost in range(7):
        moves = kreuz.moves(board, train, 6, rules=kreuz.Rules(reversing_points=cost))
        assert [len(move.path) for move in moves] == ([6 - cost] if cost < 6 else [])


@pytest.mark.parametrize(
    ("distance", "furthest", "reason"),
    [(0, 5, "That square is taken"), (1, 4, "one square must stay free"), (3, 2, "3 squares must stay free")],
)
def test_the_block_distance_and_its_reason(distance, furthest, reason):
    match = race(train="freight", rules=kreuz.Rules(block_distance=distance))
    played(match, "roll 6 pink", "freight x1 to A>B:6")
    assert match.state.apply(f"roll {furthest} pink").moves()
    match.play(f"roll {furthest + 1} pink")
    with pytest.raises(kq.IllegalAction, match=reason):
        match.play(f"freight x1 to A>B:{furthest + 1}")


def test_without_the_exact_arrival_the_squares_left_over_are_lost():
    match = played(race([("A", "B", "red", 4)], rules=kreuz.Rules(exact_arrival=False)), "roll 4 pink")
    table = Driver(kq.play(match))
    assert [(move.multiplier, len(move.path)) for move in match.state.moves()] == [(1, 4), (2, 5), (3, 5)]
    said = table.point(f"do:{match.state.moves()[2]}")
    assert "4 points × 3 = 12 squares" in said and "7 squares are left over" in said
    match.play("express x3 to B")
    assert match.state.winners == (0,)

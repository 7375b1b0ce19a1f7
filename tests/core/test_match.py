import sys
from collections import Counter

import pytest

import kq_notebooks as kq
from kq_notebooks.kreuz.rules.actions import Roll

from ..helpers import race

pytestmark = pytest.mark.quick


def rolls(match):
    return [action for action in match.history if isinstance(action, Roll)]


def test_undo_goes_back_to_the_persons_decision_and_redo_returns():
    match = race(players=["Ann", "bot:greedy"])
    assert match.run() == "person" and not match.undo()
    first = match.state
    match.play("pass")
    match.run()
    second = match.state
    assert match.undo() and match.state == first
    assert match.redo() and match.state == second
    assert not match.redo()


def test_playing_on_leaves_nothing_to_redo():
    match = race()
    match.run()
    match.play("pass")
    match.undo()
    match.play(match.legal_actions()[0])
    assert not match.redo() and "pass" not in map(str, match.history)


def test_among_bots_undo_takes_back_one_decision():
    match = race(players=["bot:greedy"] * 2)
    match.run()
    end = match.ply
    assert match.undo() and match.ply == end - 1


def test_the_dice_do_not_depend_on_the_moves_or_on_undoing():
    idle, busy = (race([("A", "B", "green", 200)], events="3,lose,1") for _ in range(2))
    for _ in range(30):
        idle.run(), busy.run()
        idle.play("pass"), busy.play("pass")
        busy.run(), busy.undo()
        busy.play(busy.legal_actions()[0])
    assert len(rolls(busy)) == 30 and rolls(idle) == rolls(busy)


def test_the_dice_are_fair():
    match = race(players=[lambda state, rng: "pass"] * 2)
    assert match.run(max_turns=7200) == "limit"
    counts = Counter(rolls(match))
    assert len(counts) == 36
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 66.6  # χ² at 35 degrees, p = 0.001


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda state, rng: 1 / 0, "<lambda> failed with ZeroDivisionError"),
        (lambda state, rng: sys.exit(3), "failed with SystemExit"),
        (lambda state: "pass", "failed with TypeError"),
        (lambda state, rng: None, "chose an illegal action. None is not an action"),
        (lambda state, rng: "trade", "no GWB card"),
    ],
)
def test_a_failing_bot_is_named_and_the_game_stays(bot, message):
    match = race(players=[bot, "Bob"])
    match.play("roll 3 pink")
    before = match.state
    with pytest.raises(kq.KqError, match=message):
        match.run()
    assert match.state is before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "kruez"}, 'Did you mean "kreuz"'),
        ({"players": list("ABCDEFG")}, "2 to 6 players, not 7"),
        ({"players": ["Ann"]}, "2 to 6 players, not 1"),
        ({"players": "Ann"}, "players must be of type list"),
        ({"players": ["Ann", 3]}, "A player is a name"),
        ({"players": ["Ann", " "]}, "A name has 1 to 60"),
        ({"players": ["Ann", "\ud800"]}, "A name has 1 to 60"),
        ({"players": ["Ann", "bot:gredy"]}, 'Did you mean "greedy"'),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"playon": True}, 'Did you mean "play_on"'),
        ({"play_on": "no"}, "play_on must be of type bool"),
        ({"rules": {"must_move": True}}, "rules must be of type Rules"),
        ({"colours": ["pink", "pink"]}, "a colour of their own"),
        ({"colours": ["pink", "red"]}, "Choose from: yellow"),
        ({"tail_lamp": 2}, "from 0 to 1"),
        ({"board": "nowhere"}, "nowhere is not a folder"),
        ({"board": 5}, "board must be of type"),
    ],
)
def test_bad_arguments_name_their_cause(arguments, message):
    with pytest.raises(kq.KqError, match=message):
        kq.Match(**{"game": "kreuz", "players": ["Ann", "Bob"], **arguments})


def test_bots_of_one_name_are_numbered():
    assert kq.Match("kreuz", ["bot:greedy", "Ann", "bot:greedy"]).names == (
        "Greedy bot 1",
        "Ann",
        "Greedy bot 2",
    )

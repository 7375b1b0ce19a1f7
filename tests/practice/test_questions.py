"""Each answer is found again through the games' own ways in, and not through the quiz's."""

from collections import Counter
from dataclasses import replace
from itertools import islice, pairwise

import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.ale.rules.pieces import RING
from kq_notebooks.ale.rules.state import cargo_spread
from kq_notebooks.ale.teaching import cargo
from kq_notebooks.classroom.practice.syllabus import Syllabus
from kq_notebooks.games import GAMES
from kq_notebooks.kairo.rules.actions import Build
from kq_notebooks.kairo.teaching import price
from kq_notebooks.kreuz.teaching.topics import best_move, distance

from ..helpers import board_of
from .helpers import odd_board, questions


@pytest.fixture(params=["germany", "town", "odd", "tiny"])
def board(request):
    made = {"odd": odd_board, "tiny": lambda: board_of([("A", "B", "green", 1)])}
    return made[request.param]() if request.param in made else request.getfixturevalue(request.param)


def seeds_for(board, seeds):
    """Small boards have few questions, and take long to find that they lack a case."""
    return seeds if len(board.stations) > 20 else seeds // 3 if len(board.stations) > 4 else 1


def test_the_distance_is_the_longest_legal_move_along_the_line_on_the_real_board(board):
    for question in questions("distance", board, range(seeds_for(board, 18)), each=1):
        stretch = question.position
        lines = dict.fromkeys(section[:2] for section in stretch.sections)
        at, *ahead = [at for ends in lines for at in board.network.tracks[ends].places][stretch.square - 1 :]
        train = board.train(stretch.kind, at, [ahead[-1].ahead])
        paths = [list(move.path) for move in kreuz.moves(board, train, stretch.roll)]
        lengths = {len(path) for path in paths if path[-1:] == ahead[len(path) - 1 : len(path)]}
        assert question.answer.value == max(lengths)
        for choice in question.choices:
            assert (f"= {choice.value} square" in str(choice.why)) == (choice.value in lengths)


def test_the_best_move_is_the_solvers_and_the_others_are_clearly_worse(board):
    for question in questions("best_move", board, range(seeds_for(board, 6)), each=1):
        _, train, roll, *_ = question.position
        legal = {move.after for move in kreuz.moves(board, train, roll)} | {train}
        turns = {
            end: kreuz.solve(board, end, events=False).expected_turns if end.stops else 0 for end in legal
        }
        ends = [choice.value.after if choice.value else train for choice in question.choices]
        best = turns[ends.pop(question.right)]
        assert best == pytest.approx(min(turns.values()))
        assert min(turns[end] for end in ends) >= best + best_move.CLEAR_LEAD - 1e-9
        assert not best or f"{best:.2f} more turns" in str(question.answer.why)


def test_the_price_is_what_the_cheapest_legal_build_takes_from_the_purse():
    for question in questions("price", seeds=range(20), each=4):
        state = question.position.state
        before, builds = state.players[0], [each for each in state.legal_actions() if isinstance(each, Build)]
        paid = min(before.cash + before.row[0].pounds - state.apply(each).players[0].cash for each in builds)
        assert question.answer.value == paid and len(question.choices) > 1
        assert (f"= £{paid}." if paid else "= free") in str(question.answer.why)


def test_the_cargo_lies_where_the_game_spreads_it():
    empty = kq.Match("ale", ["bot:random"] * 2, seed=1).state
    for question in questions("cargo", seeds=range(20), each=4):
        die, piece = question.position
        lots = cargo_spread(replace(empty, die=die)).lots
        lying = Counter({space: lots[space].cargo.of(piece) for space in range(RING)})
        assert Counter(question.answer.value) == +lying
        assert all(
            Counter(choice.value) != +lying for choice in question.choices if choice != question.answer
        )


@pytest.mark.parametrize(
    ("topic", "module"),
    [("distance", distance), ("best_move", best_move), ("price", price), ("cargo", cargo)],
)
def test_every_variant_meets_each_hard_case_with_other_numbers(topic, module):
    first, second = (list(questions(topic, each=len(module.TOPIC.cases), variant=n)) for n in (0, 1))
    for asked in first, second:
        assert tuple(question.position.case for question in asked) == module.TOPIC.cases
    assert all(one.position != other.position for one, other in zip(first, second, strict=True))


def test_the_cases_are_what_they_are_called():
    why = {question.position.case: str(question.answer.why) for question in questions("distance")}
    assert "already applies" in why["braking"] and "already applies" in why["early_braking"]
    assert "stands on" in why["speeding_up"] and "came into the station" in why["station"]
    assert "hit exactly" in why["destination"] and "top speed" in why["full_speed"]
    held_back = next(questions("best_move"))
    saved = [choice.value.squares_saved if choice.value else 0 for choice in held_back.choices]
    assert saved[held_back.right] < max(saved)
    kegs = next(questions("cargo"))
    assert any(later < earlier for earlier, later in pairwise(kegs.position.walk))
    assert any("skips the start area" in str(choice.why) for choice in kegs.choices)


@pytest.mark.parametrize("topic", ["distance", "price", "cargo"])
def test_choices_differ_and_no_letter_is_a_safe_guess(topic):
    asked = list(questions(topic, each=30))
    for question in asked:
        for lang in "en", "de":
            assert len({choice.label.say(lang) for choice in question.choices}) == len(question.choices) > 1
            assert all(choice.why.say(lang) for choice in question.choices)
    assert max(Counter(question.right for question in asked).values()) < 0.55 * len(asked)


def test_a_seed_repeats_and_a_topics_questions_do_not_depend_on_the_other_topics():
    mixed = list(islice(Syllabus(None, 5, None).exercises(), 8))
    assert [each.topic for each in mixed] == ["distance", "best_move", "price", "cargo"] * 2
    assert [each.question for each in mixed[2::4]] == list(questions("price", None, [5], 2))
    assert list(questions("price", None, [5], 2)) != list(questions("price", None, [9], 2))


def test_a_topic_that_a_game_registers_is_asked_under_that_games_title(monkeypatch):
    monkeypatch.setattr(GAMES["ale"], "topics", lambda: {"new": price.TOPIC})
    *_, last = islice(Syllabus(None, 0, None).exercises(), 4)
    assert (str(last.game), last.topic) == ("Heaven & Ale", "new")

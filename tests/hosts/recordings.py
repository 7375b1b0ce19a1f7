"""The lessons' benches and the quiz, each recorded once for all tests."""

from functools import cache, partial

from kq_notebooks.classroom.practice.screens import MarkedQuiz
from kq_notebooks.classroom.practice.syllabus import Syllabus
from kq_notebooks.games import GAMES
from kq_notebooks.hosts.page import recorded

QUESTIONS = 4
MAKERS = {name: partial(make, lang="de") for game in GAMES.values() for name, make in game.lessons().items()}
BY_CHANCE = "rolling", "dispatcher", "duel", "falling_price"
MAKERS["quiz"] = lambda: MarkedQuiz(Syllabus(None, 0, None), QUESTIONS, "de")
UNRECORDABLE = "class_experiment", "score_calculator"
RECORDABLE = [name for name in MAKERS if name not in UNRECORDABLE]


def made(name):
    """With a seed that its viewer has not given, but that is the same in every test."""
    screen = MAKERS[name](seed=0) if name in BY_CHANCE else MAKERS[name]()
    screen.repeats = False
    return screen


@cache
def element(name):
    return recorded(partial(made, name))

"""The lessons' benches and the quiz, each recorded once for all tests."""

from functools import cache, partial

from kq_notebooks.classroom.practice.marked import MarkedQuiz
from kq_notebooks.classroom.practice.syllabus import Syllabus
from kq_notebooks.games import GAMES
from kq_notebooks.hosts.page import recorded

QUESTIONS = 4
MAKERS = {name: partial(make, lang="de") for game in GAMES.values() for name, make in game.lessons().items()}
MAKERS["quiz"] = lambda: MarkedQuiz(Syllabus(None, 0, None), QUESTIONS, "de")
UNRECORDABLE = "class_experiment", "score_calculator"
RECORDABLE = [name for name in MAKERS if name not in UNRECORDABLE]


@cache
def element(name):
    return recorded(MAKERS[name])

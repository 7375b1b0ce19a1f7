import pytest

from kq_notebooks.kreuz import Rules
from kq_notebooks.kreuz.rules.movement import Drive
from kq_notebooks.kreuz.rules.reasons import why, why_not

from ..helpers import DATA, board_of, read_json

pytestmark = pytest.mark.quick

BOARDS = read_json(DATA / "kreuz_moves.json")["boards"]


def drive_of(board, kind, at, stops, points, others=(), **more):
    board = board_of(BOARDS[board])
    traffic = tuple(map(board.network.place, others))
    return Drive(board.network, board.train(kind, at, stops.split()), points, traffic=traffic, **more)


@pytest.mark.parametrize(
    ("position", "target", "words", "culprit"),
    [
        (
            ("red-blue", "express", "A>B:1", "B", 4),
            "A>B:13",
            "×3 is not allowed. At ×3, 12 squares would reach the blue line, which begins 10 squares ahead,"
            " so blue's ×2 already applies.",
            "A>B:11",
        ),
        (
            ("red-green", "express", "A>B:1", "B", 4),
            "A>B:9",
            "×2 is not allowed. At ×3, 12 squares",
            "A>B:11",
        ),
        (("red", "eilzug", "A>B:1", "B", 4), "A>B:13", "×2 is the top speed of the Eilzug", "A>B:1"),
        (("green-red", "express", "A>B:2", "C", 5), "B>C:8", "stands on green, which allows ×1", "A>B:2"),
        (("green-red", "express", "A>B", "C", 4), "B>C:8", "came into the station on green", "A>B"),
        (("chain", "freight", "A>B:3", "B", 5), "B>C:3", "3 squares beyond B", "A>B"),
        (
            ("red", "express", "A>B:26", "B", 2),
            "B",
            "must be hit exactly. There is no part move",
            None,
        ),
        (("red", "express", "A>B:1", "B", 3, ["A>B:6"]), "A>B:10", "takes a GWB card", "A>B:6"),
        (("green", "freight", "A>B:1", "B", 4, ["A>B:6"]), "A>B:5", "Block distance", "A>B:6"),
        (("red", "express", "A>B:1", "B", 4), "A>B:6", "That is 5 squares away. There is no part move", None),
        (
            ("red", "freight", "A>B:1", "B", 4),
            "A>B:30",
            "Too far: the train cannot go more than 4 × 1 = 4",
            None,
        ),
        (
            ("chain", "eilzug", "A>B", "A", 2),
            "A>B:4",
            "reverse in B. That costs 2 points and needs one more",
            None,
        ),
        (("chain", "express", "A>B:3", "B", 5), "A", "lies beyond the destination, B", "A>B"),
        (
            ("chain", "freight", "A>B:4", "D", 4),
            "A>B:2",
            "reverse in B, which costs 2 of its 4 points. ×2 is not",
            "A>B:4",
        ),
        (("ring", "freight", "C", "B", 5), "C>D:4", "That is 4 squares away. There is no part move", None),
        (("red", "express", "A>B:1", "B", -1), "A>B:2", "No points are left", None),
    ],
)
def test_why_not_names_the_rule_and_marks_the_culprit(position, target, words, culprit):
    drive = drive_of(*position)
    reason = why_not(drive, drive.network.place(target))
    assert words in str(reason.text)
    assert (reason.culprit and str(reason.culprit)) == culprit


@pytest.mark.parametrize(
    ("position", "more", "end", "words"),
    [
        (("red", "express", "A>B:1", "B", 4), {}, "A>B:13", "4 points × 3 = 12 squares. ×3 is the top speed"),
        (
            ("red", "express", "A>B:1", "B", 4),
            {},
            "A>B:5",
            "The speed limit here is ×3, but a driver may always go slower",
        ),
        (("red-blue", "express", "A>B:1", "B", 4), {}, "A>B:9", "blue's ×2 already applies"),
        (
            ("red-green", "express", "A>B:1", "B", 4),
            {"rules": Rules(lenient_braking=True)},
            "A>B:9",
            "So ×2 is the limit",
        ),
        (
            ("chain", "eilzug", "A>B", "A", 5),
            {},
            "B>A:3",
            "(5 points − 2 for reversing in B) × 1 = 3 squares",
        ),
        (
            ("red", "express", "A>B:1", "B", 3, ["A>B:6"]),
            {"gwb": 1},
            "A>B:10",
            "overtakes a train with a GWB card",
        ),
        (
            ("chain", "eilzug", "A", "B C", 5),
            {},
            "B>C",
            "It reaches B, as its duty card asks. It arrives exactly in C.",
        ),
    ],
)
def test_why_gives_the_sum_and_the_limit(position, more, end, words):
    drive = drive_of(*position, **more)
    (route,) = (route for route in drive.legal_routes() if str(route.path[-1]) == end)
    assert words in str(why(drive, route).text)

"""The planner against the engine: every line of play on small cases, and its policy on larger ones."""

import random
from collections import Counter
from functools import cache
from statistics import fmean

import pytest

import kq_notebooks as kq
from kq_notebooks import ale
from kq_notebooks.ale.rules.delivery import Die
from kq_notebooks.ale.rules.pieces import Cargo, Goal, Storage
from kq_notebooks.ale.rules.position import Phase
from kq_notebooks.ale.rules.state import with_lot

from ..helpers import python
from .helpers import coach, legal, play, player, winning

SPACE, RICH = 4, 100
"""With an empty garden, this disc space offers nothing but cargo and the die."""


class Engine:
    """The planner's model, played through states. It uses nothing of the planner."""

    def __init__(self, offer=(1, 1), paid_place=None, barrel=0, board=None, **position):
        self.offer, self.paid_place, self.barrel = Cargo(*offer), paid_place, barrel
        self.table = coach(board=board)
        numbers = self.table.board.numbers
        self.rolls = range(1, numbers.die_faces + 1)
        shown = {numbers.small_value: Storage.SMALL_VALUE, numbers.large_value: Storage.LARGE_VALUE}
        values = (*map(shown.get, position.pop("value_tiles", (None, None))), None)
        stored = Cargo(*position.pop("stored", (1, 1)))
        self.start = self.table.player.delivery._replace(values=values, stored=stored, **position)
        self.best, self.outcomes = cache(self.best), cache(self.outcomes)

    def holding(self, delivery):
        return player(self.table, 0, delivery=delivery, ducats=RICH, hand=())

    def before_the_turn(self, delivery, roll):
        return with_lot(self.holding(delivery).changed(die=Die(SPACE, roll)), SPACE, cargo=self.offer)

    def cost(self, state, ducats=RICH):
        return (ducats - state.players[0].ducats) / state.board.numbers.paid_place * (self.paid_place or 0)

    def points(self, delivery):
        state = self.holding(delivery)
        score, due = state.score(0), [barrel.goal for barrel in state.barrels_due(0)]
        return score.inns + score.storage + score.cart + self.barrel * (Goal.KEGS in due)

    def ends(self, state):
        """Every way to finish Ann's turn."""
        if state.phase in (Phase.ROLL, Phase.MOVE):
            return [state]
        actions = [each for each in legal(state) if self.paid_place is not None or "paid" not in each]
        return [end for action in actions for end in self.ends(state.apply(action))]

    def outcomes(self, delivery, roll):
        state = self.before_the_turn(delivery, roll)
        try:
            arrived = state.apply(f"go {SPACE}")
        except kq.IllegalAction:
            return {(delivery, 0)}
        return {(end.players[0].delivery, self.cost(end)) for end in [state, *self.ends(arrived)]}

    def best(self, drives, delivery):
        if not drives:
            return self.points(delivery)
        return fmean(
            max(self.best(drives - 1, after) - cost for after, cost in self.outcomes(delivery, roll))
            for roll in self.rolls
        )

    def following(self, plan):
        """The mean result of the plan's own actions, over all sequences of rolls."""
        chances, costs = {(plan, self.start): 1}, 0
        for _ in range(plan.drives):
            earlier, chances = chances, Counter()
            for (now, delivery), chance in earlier.items():
                for roll in self.rolls:
                    step, state = now.step(roll), self.before_the_turn(delivery, roll)
                    if step.actions:
                        state = play(state, f"go {SPACE}", *step.actions)
                        assert state.phase is not Phase.LOAD
                    chances[step.then, state.players[0].delivery] += chance / len(self.rolls)
                    costs += self.cost(state) * chance / len(self.rolls)
        return sum(self.points(delivery) * chance for (_, delivery), chance in chances.items()) - costs


def random_case(seed):
    rng = random.Random(seed)
    places, cart = rng.randint(3, 6), rng.choice([0, 12, rng.randrange(13), rng.randrange(6, 13)])
    kegs = rng.randint(0, 3)
    return {
        "offer": rng.choice([(1, 1), (1, 1), (0, 1), (2, 0), (0, 0)]),
        "paid_place": rng.choice([None, None, 0.25, 2]),
        "barrel": rng.choice([0, 4]),
        "places": places,
        "stored": (kegs, rng.randint(0, places - kegs)),
        "cart": cart,
        "load": rng.randint(1, 4) if 0 < cart < 11 else 0,
        "bonus": rng.choice([0, 2, 3, 5]),
        "delivered": rng.choice([(0, 0, 0), (1, 0, 0), (1, 1, 0), (2, 1, 1)]),
        "value_tiles": rng.choice([(None, None), (None, None), (6, None), (None, 5), (5, 6)]),
    }


def test_one_drive_by_hand():
    """Rolls of 3 and 6 end in a wood, where two kegs are better left in storage."""
    plan = ale.plan_deliveries(1, places=4)
    assert [plan.step(roll).load for roll in range(1, 7)] == [2, 2, 0, 2, 2, 0]
    assert plan.loads(3) == {0: 1, 1: 0.5, 2: 0}
    assert plan.expected_points == pytest.approx((4 * 2 + 2 * 1) / 6)
    assert repr(plan.step(1)) == "<take keg, take hay, drive, load 2: 2.00 VP expected>"
    assert repr(plan) == "<Plan for 1 drive: 1.67 VP expected>"


@pytest.mark.parametrize("seed", range(2, 12))
def test_no_line_of_play_through_the_engine_does_better(seed):
    engine, plan = Engine(**random_case(seed)), ale.plan_deliveries(2, **random_case(seed))
    assert plan.expected_points == pytest.approx(engine.best(2, engine.start))


def test_nor_from_the_start_of_a_game():
    engine = Engine()
    for drives in range(4):
        assert ale.plan_deliveries(drives).expected_points == pytest.approx(engine.best(drives, engine.start))


@pytest.mark.parametrize("seed", range(20, 26))
def test_the_engine_accepts_the_plan_and_pays_what_it_promises(seed):
    plan = ale.plan_deliveries(5, **random_case(seed))
    assert Engine(**random_case(seed)).following(plan) == pytest.approx(plan.expected_points)


@pytest.mark.parametrize("seed", range(30, 36))
def test_each_tile_is_worth_what_winning_it_in_the_engine_adds(seed):
    engine, plan = Engine(**random_case(seed)), ale.plan_deliveries(1, **random_case(seed))
    for name, worth in plan.tiles.items():
        state = winning(engine.holding(engine.start), Storage(name))
        gains = {
            action: max(
                engine.best(1, end.players[0].delivery) - engine.cost(end, state.player.ducats)
                for end in ends
            )
            - engine.best(1, engine.start)
            for action in legal(state)
            if (ends := engine.ends(state.apply(action)))
        }
        assert worth.place == pytest.approx(gains.pop(f"flip {name}"), abs=1e-8)
        assert worth.effect == pytest.approx(max(gains.values(), default=None), abs=1e-8)
        if worth.inn:
            assert worth.effect == pytest.approx(gains[f"use {name} at inn {worth.inn}"], abs=1e-8)


def test_tiles_in_use_are_left_out_and_unusable_ones_have_no_effect():
    tiles = ale.plan_deliveries(3, bonus=2, value_tiles=(6, None), stored=(3, 0)).tiles
    assert set(Storage) - set(tiles) == {"small-bonus", "large-value"}
    assert [name for name in tiles if tiles[name].effect is None] == ["supplies", "short-drive", "long-drive"]
    assert tiles["small-value"].inn == 2


def test_on_a_short_road_of_ones_own_a_drive_loads_twice(tmp_path):
    road = "place,kind,cart_points,keg_points\n0,monastery,0,\n1,inn,1,7\n2,inn,0,2\n3,inn,0,1\n"
    (tmp_path / "road.csv").write_text(road, encoding="utf-8")
    (tmp_path / "numbers.csv").write_text("name,value\ndie_faces,5\nstored_keg_halves,3\n", encoding="utf-8")
    case = {"board": ale.load_board(tmp_path), "places": 4, "bonus": 2}
    engine, plan = Engine(**case), ale.plan_deliveries(2, **case)
    assert list(map(str, plan.step(5).actions)).count("load 1") == 2
    assert plan.expected_points == pytest.approx(engine.best(2, engine.start))
    assert plan.expected_points == pytest.approx(engine.following(plan))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"drives": -1}, "drives.*0 to 30"),
        ({"drives": 2.0}, "drives"),
        ({"offer": 1}, "offer"),
        ({"offer": (1, 1, 1)}, "offer must be a list of 2"),
        ({"offer": (1, 9)}, r"offer\[1\]"),
        ({"paid_place": True}, "paid_place"),
        ({"paid_place": float("nan")}, "paid_place"),
        ({"barrel": -1}, "barrel"),
        ({"places": 11}, "places.*3 to 10"),
        ({"stored": (2, 2)}, "4 stored pieces do not fit on 3"),
        ({"cart": 13}, "cart"),
        ({"load": 1}, "place 0 is empty"),
        ({"bonus": 4}, "0, 2, 3, 5, but not 4"),
        ({"board": 7}, "board"),
    ],
)
def test_a_bad_argument_is_refused_with_the_cause(arguments, message):
    with pytest.raises(kq.KqError, match=message):
        ale.plan_deliveries(**{"drives": 2, **arguments})


def test_a_step_needs_a_roll_and_a_drive():
    with pytest.raises(kq.KqError, match=r"roll.*1 to 6"):
        ale.plan_deliveries(1).step(7)
    with pytest.raises(kq.KqError, match="no drive left"):
        ale.plan_deliveries(1).step(1).then.loads(1)


def test_a_plan_loads_matplotlib_only_to_draw_itself():
    code = """
import sys
from kq_notebooks import ale
plan = ale.plan_deliveries(0, stored=(3, 0))
print(len(plan.tiles), "matplotlib" in sys.modules, plan._repr_png_()[1:4])
"""
    assert python(code).strip() == "7 False b'PNG'"

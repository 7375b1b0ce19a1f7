"""The bots, the coach, and the valuation beneath them."""

import importlib
import random
import sys
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

import kq_notebooks as kq
from kq_notebooks import ale
from kq_notebooks.ale.analysis.coach import analyse, greedy, strong
from kq_notebooks.ale.analysis.search import Breadth, endings, first_step, forecast
from kq_notebooks.ale.analysis.valuation.estimate import ARRANGEMENT, Errors, chances
from kq_notebooks.ale.analysis.valuation.ledger import LEDGER, ledger
from kq_notebooks.ale.rules.actions import Sell
from kq_notebooks.ale.rules.legality import DISCS
from kq_notebooks.ale.rules.pieces import MONKS, RESOURCES, RING, Barrel, Card, Goal, Kind, Spot
from kq_notebooks.ale.rules.position import Lot, Phase
from kq_notebooks.core.coach import Depth

from .helpers import busy_game, garden, lay, play, player, rich_board, table

BOTS = pytest.mark.parametrize("bot", [greedy, strong])


def prospects(state):
    """Each seat's estimated final VP; the real totals once the game is over."""
    return forecast([state])[0].clip(0).tolist()


@cache
def decisions():
    """A few of every phase, from games in which much happens."""
    states = [
        state for seed in (1, 2) for state in busy_game(seed, 2 + seed, True, rich_board()).tree.states()
    ]
    by_phase = [[state for state in states if state.phase is phase] for phase in Phase]
    return [state for same in by_phase for state in same[:: len(same) // 3 + 1] if state.to_move is not None]


def advise(state):
    return analyse(state, Depth.QUICK).choices


def entries(state, seat):
    return np.frombuffer(ledger(state, seat), LEDGER)[0]


def turn_of(bot, state):
    actions, turn = [], state.turn
    while state.turn == turn and state.to_move is not None:
        actions.append(bot(state, random.Random(0)))
        state = state.apply(actions[-1])
    return list(map(str, actions)), state


def last_lap(position, **ann):
    """Bob has finished the game, and the track is bare."""
    state = table(position=position, spot=None, **ann).changed(round=3, lots=(Lot(),) * RING)
    return player(state, 1, position=RING, spot=Spot.FIRST)


@pytest.mark.parametrize("expansion", [True, False])
def test_greedy_gets_well_onto_the_track_and_beats_random(expansion):
    for seed in range(2):
        match = kq.Match("ale", ["bot:random", "bot:greedy"], seed, expansion=expansion)
        match.run()
        assert match.state.winners == (1,)
        assert min(match.state.score(1).markers) >= 3


@BOTS
def test_a_bot_has_a_legal_action_in_every_phase(bot):
    assert {state.phase for state in decisions()} == set(Phase) - {Phase.DEAL, Phase.ROLL, Phase.OVER}
    for state in decisions():
        state.apply(bot(state, random.Random(1)))


@pytest.mark.parametrize(
    "numbers",
    [
        {"ducats": 0, "card_sale": 0, "paid_place": 0, "hay": 4, "small_barrel": 0, "rounds_for_2": 1},
        {"ducats": 99, "track_end": 10, "sun_factor": 1, "ducats_a_step": 1, "die_faces": 12},
    ],
)
def test_other_numbers(numbers):
    board = ale.load_board()
    numbers = board.numbers._replace(**{"rounds_for_2": 2} | numbers)
    board = replace(
        board, numbers=numbers, exchanges=board.exchanges[3:4], road=board.road[:1] + board.road[9:12]
    )
    match = kq.Match("ale", ["bot:strong", "bot:greedy"], 1, board=board)
    assert match.run() == "over"
    assert np.isfinite([prospects(state) for state in match.tree.states()[::5]]).all()


@BOTS
def test_a_bot_scores_the_resource_that_it_lacks(bot):
    tiles = garden({0: "barley 5", 2: "barley 4", 5: "wood 5", 6: "wood 5"})
    state = last_lap(23, garden=tiles, markers=(9, 9, 9, 9, 0), brewmaster=5, discs=(Kind.X,), hand=())
    assert turn_of(bot, lay(state, 24, discs=1))[0] == ["go 24", "score barley"]


@BOTS
def test_a_bot_claims_its_barrels_before_it_goes_home(bot):
    assert turn_of(bot, last_lap(25, markers=(5,) * 5, brewmaster=5))[0] == ["go 26", "claim"]


@BOTS
def test_a_bot_sells_its_cards_for_a_last_step(bot):
    _, end = turn_of(bot, last_lap(27, markers=(8, 8, 8, 8, 7), brewmaster=8, ducats=0))
    assert end.score(0).production == 8 * 4


def test_strong_takes_the_disc_that_its_rival_needs_more():
    rich = garden({0: "barley 5", 2: "barley 5", 5: "barley 5"})
    state = last_lap(23, garden=garden({1: "wood 1"}), markers=(5,) * 5, ducats=0, hand=())
    state = player(state, 0, barrels=(Barrel(Goal.MARKERS, True),))
    state = player(state, 1, position=22, spot=None, garden=rich, markers=(9, 9, 9, 9, -5), brewmaster=12)
    assert turn_of(strong, lay(state, 24, discs=1))[0][0] == "go 24"


def test_a_card_is_sold_before_the_move_that_depends_on_it():
    state = lay(table(ducats=1), 1, "hops 4")
    ending = next(end for end in endings(state, Breadth(1, 1)) if str(end.actions[0]) == "go 1")
    assert isinstance(first_step(state, ending), Sell)
    assert len(ending.state.player.hand) == 5 and len(ending.state.players[0].hand) == 4


def test_the_engine_allows_every_ending():
    for state in decisions():
        for ending in list(endings(state, Breadth(1, 2, 5, 2)))[::4] if state.turn else ():
            sales_first = sorted(ending.actions, key=lambda action: not isinstance(action, Sell))
            assert play(state, *sales_first).players == ending.state.players


def test_the_analysis_ranks_every_legal_action_and_strong_takes_the_first():
    for state in decisions():
        found = analyse(state, Depth.QUICK)
        legal = [ARRANGEMENT] if state.phase is Phase.ARRANGE else state.legal_actions()
        assert sorted(str(each.action) for each in found.choices) == sorted(map(str, legal))
        said = [each.chance for each in found.choices]
        assert said == sorted(said, reverse=True) and said[0] == found.chances[state.seat]
        assert sum(found.chances) == pytest.approx(1)
        assert all(each.exact == (each.error == 0) for each in (found, *found.choices))
        assert strong(state, random.Random(0)) == found.choices[0].action


def test_a_lead_counts_for_more_towards_the_end():
    lead = np.array([60.0, 50.0])
    assert 0.5 < chances(lead, laps=3)[0] < chances(lead, laps=1)[0] < chances(lead, laps=0)[0] < 1


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_errors_grow_towards_the_end_and_shrink_in_a_game_that_is_decided(seats):
    early = Errors.of(state := table(seats))
    late = Errors.of(state.changed(round=state.rounds))
    assert early.gap(0.51, 0.49) < late.gap(0.51, 0.49) and early.chance(0.5) < late.chance(0.5) <= 0.5
    assert early.gap(0.03, 0.01) < early.gap(0.51, 0.49) < early.gap(0.7, 0.3)
    best, *others = advise(state)
    assert best.error == early.chance(best.chance)
    assert others[0].gap_error == min(early.gap(best.chance, others[0].chance), best.error)


def test_a_win_that_is_safe_is_exact():
    state = last_lap(25, markers=(5,) * 5, brewmaster=5)
    found = analyse(state, Depth.THOROUGH)
    assert (found.chances, found.error, found.exact) == ((1, 0), 0, True)
    assert not analyse(table(), Depth.QUICK).exact


def test_advice_on_the_last_decision_is_exact():
    state = play(last_lap(27, markers=(8, 8, 8, 8, 7), brewmaster=8, ducats=0, hand=()), "go 28")
    assert {each.action: each.outlook for each in advise(state)} == {
        action: state.apply(action).score(0).total for action in state.legal_actions()
    }


def test_the_coach_advises_a_sale_only_when_it_is_due():
    assert not any(isinstance(advise(table(seats))[0].action, Sell) for seats in (2, 3, 4))
    state = play(last_lap(27, markers=(8, 8, 8, 7, 6), brewmaster=9, ducats=7, hand=(Card.MONEY,)), "go 28")
    best = advise(state)[0]
    assert (best.action, best.outlook) == (Sell(Card.MONEY), 8 * 4)


def test_prospects_close_in_on_the_totals():
    match = kq.Match("ale", ["bot:greedy"] * 2, 3)
    match.run()
    said = np.array([prospects(state) for state in match.tree.states()])
    assert said[-1].tolist() == [match.state.score(seat).total for seat in (0, 1)]
    assert advise(match.state) == ()
    assert (said[0] > 30).all() and np.abs(said[-15:] - said[-1]).mean() < 5


def test_more_means_better_prospects():
    plain = prospects(table())[0]
    for better in {"ducats": 40}, {"brewmaster": 0}, {"markers": (1,) * 5}:
        assert prospects(table(**better))[0] > plain + 2


def test_the_ledger_knows_what_each_disc_would_yield():
    end = busy_game(1, 3, True, rich_board()).state
    for seat, own in enumerate(end.players):
        blank = own._replace(markers=(-99,) * 5, ducats=-99, brewmaster=-99)
        after = (blank.activated(end.board.numbers, own.spots_scored(d.kind, d.fertility)) for d in DISCS)
        yields = np.array([(*each.markers, each.ducats, each.brewmaster) for each in after]) + 99
        assert yields.any() and (entries(end, seat)["yields"] == yields).all()


@pytest.fixture
def fast(monkeypatch):
    """The copy of the rules that the network is fitted on, uncompiled."""
    monkeypatch.setitem(sys.modules, "numba", SimpleNamespace(njit=lambda **_: lambda function: function))
    modules = (importlib.import_module(f"tools.fast_ale.{name}") for name in ("layout", "player", "table"))
    return SimpleNamespace(**{name: value for module in modules for name, value in vars(module).items()})


def records(fast, state):
    """The players, with their gardens planted by the tool, and the table."""

    def code(tile):
        if tile.fertility:
            return 5 * RESOURCES.index(tile.kind) + tile.fertility - 1
        return fast.MONK + MONKS.index(tile.kind)

    players = np.zeros(4, fast.PLAYER).view(np.recarray)
    for seat, own in enumerate(state.players):
        for name in set(LEDGER.names) - {
            "yields",
            "owned",
            "room_by_monks",
            "planted",
            "ring_tiles",
            "ring_sums",
        }:
            players[name][seat] = entries(state, seat)[name]
        players.garden[seat] = -1
        for spot, tile in enumerate(own.garden):
            if tile:
                fast.plant(players[seat], code(tile), spot)
    board = SimpleNamespace(seats=len(state.players), this_round=state.round, rounds=state.rounds)
    board.active, (board.die, board.die_value) = (state.seat - 1) % len(state.players), state.die
    board.tiles = {
        (n, at): code(tile) for n, lot in enumerate(state.lots) for at, tile in enumerate(lot.tiles)
    }
    lots = [(len(lot.tiles), lot.discs, *lot.cargo) for lot in state.lots]
    board.count, board.discs, board.kegs, board.hay = zip(*lots, strict=True)
    return players, board


def test_the_fitting_tool_keeps_the_same_ledgers(fast):
    for state in [state for state in busy_game(1, 3).tree.states() if state.phase is Phase.MOVE][::6]:
        players, board = records(fast, state)
        for seat in range(3):
            fast.look_around(players[seat], seat, board, players, False)
            assert players[seat].tobytes()[: LEDGER.itemsize] == ledger(state, seat)
            due = sum(1 << list(Goal).index(barrel.goal) for barrel in state.barrels_due(seat))
            assert fast.goals_met(players[seat]) == due


def test_the_fitting_tool_counts_the_same_score(fast):
    end = busy_game(2, 4, True, rich_board()).state
    players, _ = records(fast, end)
    players.hand = 0
    for seat in range(4):
        fast.finish(players[seat])
    assert players.final.tolist() == [end.score(seat).total for seat in range(4)]

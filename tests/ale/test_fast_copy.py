"""Whole games of the copy of the rules in ``tools/fast_ale``, which the engine must be able to follow."""

import importlib
import sys
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import kq_notebooks as kq
from kq_notebooks.ale.analysis.valuation.estimate import fitted
from kq_notebooks.ale.analysis.valuation.ledger import LEDGER, ledger
from kq_notebooks.ale.rules.actions import Arrange, Arranged, Deal, Go, Plant, Roll, Sell
from kq_notebooks.ale.rules.legality import STARTS
from kq_notebooks.ale.rules.pieces import MONKS, RESOURCES, Card, Piece, Spot, Storage, Tile
from kq_notebooks.ale.rules.position import Phase

from .helpers import opening

TILES = [Tile(kind, fertility) for kind in RESOURCES for fertility in range(1, 6)] + list(map(Tile, MONKS))
"""By the copy's numbers."""


@pytest.fixture
def tool(monkeypatch):
    """Uncompiled, because compiling takes longer than the games."""
    monkeypatch.setitem(sys.modules, "numba", SimpleNamespace(njit=lambda **_: lambda function: function))
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "tools")
    module = importlib.import_module("fit_ale")
    monkeypatch.setattr(module, "UNUSUAL", 0)
    begin = module.begin
    monkeypatch.setattr(module, "begin", lambda *given: begin(*map(records, given[:2]), given[2]))
    return module


def records(array):
    return array.view(np.recarray)


def turns(tool, tables, players):
    """Plays the copy's game, and gives everybody's record after each turn."""
    out, notes, scratch = (np.zeros(size, tool.PLAYER) for size in (2000, 4, 1))
    bounds, owners = np.zeros(2, int), np.zeros(4, int)
    while not tables["over"][0]:
        tool.propose(*map(records, (tables, players, out)), bounds, records(scratch))
        points = tool.points(fitted(), out[: bounds[1]], push=0)
        if noted := tool.decide(*map(records, (tables, players, out)), bounds, points, notes, owners, 0):
            yield notes[:noted]


def with_the_same_luck(state, table):
    while state.chance:
        if state.phase is Phase.ROLL:
            state = state.apply(Roll(int(table["die_value"])))
        else:
            space = state.to_deal[0]
            state = state.apply(Deal(TILES[table["tiles"][space, table["count"][space] - 1]]))
    return state


def set_up_alike(table, players):
    state = with_the_same_luck(opening(table["seats"], expansion=bool(table["die"] >= 0)), table)
    while state.phase is Phase.START:
        own = players[state.seat]
        resource = np.argmax(own["markers"] - state.player.markers)
        state = state.apply(STARTS[own["spot"] + resource])
    if state.expansion:
        orders = [np.argsort(own["storage"]) for own in players[: table["seats"]]]
        state = state.apply(
            Arranged(tuple(Arrange(tuple(list(Storage)[n] for n in each)) for each in orders))
        )
    return with_the_same_luck(state, table)


def leads_towards(action, record):
    match action:
        case Go(position):
            return position == record["position"]
        case Plant(tile, spot):
            return record["garden"][spot] == TILES.index(tile)
        case Sell(card):
            return record["final"] >= 0 or not record["hand"][list(Card).index(card)]
    return True


def endings(start, record):
    """Every way to play the turn in the engine that can give the mover this record."""
    waiting, seen = [start], set()
    while waiting:
        state = waiting.pop()
        if state.turn != start.turn or state.to_move is None:
            yield state
            continue
        later = [state.apply(action) for action in state.legal_actions() if leads_towards(action, record)]
        waiting += [each for each in later if each not in seen]
        seen.update(later)


def agrees(state, seat, record):
    if record["final"] >= 0:  # the copy has levelled the markers to count it
        spot = (Spot.FIRST, Spot.BREWMASTER, Spot.MONEY, Spot.RESOURCE)[record["spot"]]
        return (state.score(seat).total, state.players[seat].spot) == (record["final"], spot)
    paid = (None, Piece.KEG, Piece.HAY)[record["paid"] * record["on_paid"]]
    same_ledger = record.tobytes()[: LEDGER.itemsize] == ledger(state, seat)
    return same_ledger and state.players[seat].delivery.paid == paid


def assert_same_track(state, table):
    for space, lot in enumerate(state.lots):
        tiles = [TILES[number] for number in table["tiles"][space, : table["count"][space]]]
        assert sorted(lot.tiles) == sorted(tiles)
        assert (lot.discs, *lot.cargo) == tuple(table[name][space] for name in ("discs", "kegs", "hay"))
    assert (state.seat, state.round) == (table["active"], table["this_round"])
    assert not state.expansion or state.die == (table["die"], table["die_value"])


@pytest.mark.parametrize(("seats", "seed", "expansion"), [(2, 2, True), (3, 0, False), (4, 3, True)])
def test_the_engine_follows_a_whole_game_turn_by_turn(tool, seats, seed, expansion):
    tables, players = tool.openings(seats, 1, np.random.default_rng(seed))
    state = set_up_alike(tables[0], players[0])
    assert state.expansion == expansion
    assert_followed(tool, state, tables, players)


@pytest.fixture
def copies(tool, monkeypatch):
    module = importlib.import_module("fast_ale.engine")
    resume = module.resume
    monkeypatch.setattr(module, "resume", lambda *given: resume(*map(records, given[:2]), *given[2:]))
    return module.copies


def greedy_game(seats):
    match = kq.Match("ale", ["bot:greedy"] * seats, 1)
    match.run()
    return match.tree.states()


@pytest.mark.parametrize(("seats", "phase"), [(2, Phase.DEAL), (3, Phase.ROLL), (2, Phase.MOVE)])
def test_the_copy_plays_on_from_a_position_of_the_engine(tool, copies, seats, phase):
    begun = [after for before, after in pairwise(greedy_game(seats)) if before.phase is not after.phase]
    state = next(state for state in begun if state.phase is phase and state.round == state.rounds)
    tables, players = copies([state], 1, np.random.default_rng(0))
    assert_followed(tool, with_the_same_luck(state, tables[0]), tables, players)


def test_the_choices_of_a_position_are_played_out_with_the_same_luck(copies):
    first, second = [state for state in greedy_game(2) if state.phase is Phase.MOVE][:2]
    tables, _ = copies([first, second], 2, np.random.default_rng(0))
    for name in "fields", "monks", "rolls":
        luck = tables[name].tolist()
        assert luck[:2] == luck[2:] and luck[0] != luck[1]


def assert_followed(tool, state, tables, players):
    seats = len(state.players)
    for notes in turns(tool, tables, players):
        alike = (
            end
            for end in endings(state, notes[state.seat])
            if all(agrees(end, seat, record) for seat, record in enumerate(notes))
        )
        end = next(alike, None)
        assert end, f"No turn of the engine leads from {state} to the copy's position."
        state = with_the_same_luck(end, tables[0])
        if not state.is_over:
            assert_same_track(state, tables[0])
    assert state.is_over
    assert [state.score(seat).total for seat in range(seats)] == players["final"][0, :seats].tolist()

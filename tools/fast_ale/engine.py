"""Copies the engine's positions between two turns into the records, to be played on from there."""

import numpy as np

from kq_notebooks.ale.analysis.search import SOLD_FIRST
from kq_notebooks.ale.analysis.valuation.ledger import LEDGER, ledger
from kq_notebooks.ale.rules.pieces import MONKS, RESOURCES, RING, Card, Piece, Spot
from kq_notebooks.ale.rules.position import Phase

from .layout import HAY, KEG, MONK, NO_SPOT, PLAYER, TABLE, N
from .table import resume

SPOTS = {None: NO_SPOT, Spot.FIRST: 0, Spot.BREWMASTER: 1, Spot.MONEY: 2, Spot.RESOURCE: 3}
PIECES = {None: 0, Piece.KEG: KEG, Piece.HAY: HAY}


def number_of(tile):
    if not tile:
        return -1
    if tile.fertility:
        return 5 * RESOURCES.index(tile.kind) + tile.fertility - 1
    return MONK + MONKS.index(tile.kind)


def players_of(state):
    players = np.zeros(4, PLAYER)
    players["garden"] = players["final"] = -1
    players["sold_first"] = [list(Card).index(card) for card in SOLD_FIRST]
    is_last_round = state.round == state.rounds and state.phase is not Phase.DEAL
    for seat, own in enumerate(state.players):
        entries = np.frombuffer(ledger(state, seat), LEDGER)[0]
        for name in LEDGER.names:
            players[name][seat] = entries[name]
        players["garden"][seat, :-1] = list(map(number_of, own.garden))
        players["spot"][seat], players["on_paid"][seat] = SPOTS[own.spot], PIECES[own.delivery.paid]
        if is_last_round and own.position == RING:
            players["final"][seat] = state.score(seat).total
    return players


def table_of(state):
    """The engine counts a round before its tiles are dealt, and the copy when they are."""
    table = np.zeros((), TABLE)
    table["seats"], table["rounds"], table["over"] = len(state.players), state.rounds, state.is_over
    table["this_round"] = state.round - (state.phase is Phase.DEAL)
    table["active"], table["came_from"] = state.seat, state.visit.came_from
    table["die"], table["die_value"] = state.die or (-1, 0)
    for space, lot in enumerate(state.lots):
        table["tiles"][space, : len(lot.tiles)] = list(map(number_of, lot.tiles))
        table["count"][space], table["discs"][space] = len(lot.tiles), lot.discs
        table["kegs"][space], table["hay"][space] = lot.cargo
    return table


def copies(states, games, rng):
    """So many games from each of the states, which are ends of one turn and so have the same piles.

    The states' games follow one another. Game n has the same tiles and rolls from whichever state.
    """
    tables = np.stack([table_of(state) for state in states])[:, None].repeat(games, 1)  # (state, game)
    players = np.stack([players_of(state) for state in states]).repeat(games, 0)
    for name, piles in ("fields", states[0].resource_piles), ("monks", states[0].monk_piles):
        unseen = (np.tile(list(map(number_of, pile)), (games, 1)) for pile in piles)
        shuffled = np.hstack([rng.permuted(pile, axis=1) for pile in unseen])
        tables[name][..., : shuffled.shape[1]] = shuffled
    tables["rolls"] = rng.integers(N.die_faces, size=tables["rolls"].shape[1:]) + 1
    rolling, dealing = (
        np.repeat([state.phase is phase for state in states], games) for phase in (Phase.ROLL, Phase.DEAL)
    )
    tables = tables.ravel()
    resume(tables, players, rolling, dealing, np.empty(4, PLAYER), rng.integers(2**31))
    return tables, players

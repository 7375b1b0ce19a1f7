"""Positions laid out by hand, and games in which much happens."""

import random
from dataclasses import replace
from functools import cache

import pytest

import kq_notebooks as kq
from kq_notebooks import ale
from kq_notebooks.ale.rules.actions import Disc, Flip, Go, Load, Plain, Plant, Sell, Take
from kq_notebooks.ale.rules.delivery import Die
from kq_notebooks.ale.rules.pieces import EMPTY, NEIGHBOURS, RING, SHEDS, SUNNY, Cargo, Kind, Storage, Tile
from kq_notebooks.ale.rules.position import Phase
from kq_notebooks.ale.rules.state import with_lot
from kq_notebooks.core.game import put

NAMES = ("Ann", "Bob", "Cat", "Dan")
IN_ORDER = "arrange " + " ".join(Storage)


def tile(text):
    return Tile(Kind(text)) if text.startswith("monk") else Tile(Kind(text[:-2]), int(text[-1]))


def garden(tiles):
    """From a mapping of spots to the text of tiles."""
    return tuple(tile(tiles[spot]) if spot in tiles else None for spot in range(len(EMPTY)))


def play(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


def legal(state, verb=""):
    return [str(action) for action in state.legal_actions() if str(action).startswith(verb)]


def refusal(state, action):
    with pytest.raises(kq.IllegalAction) as caught:
        state.apply(action)
    return caught.value.reason


def broken_rule(state, action):
    return refusal(state, action).key.removeprefix("ale.illegal.")


def dealt(state):
    while state.phase is Phase.DEAL:
        state = state.apply(state.legal_actions()[0])
    return state


def opening(seats=2, **options):
    return kq.Match("ale", NAMES[:seats], seed=1, **options).state


def set_up(seats=2, roll=1, **options):
    """The first turn of a game."""
    spots = ["start money", "start brewmaster", "start barley"][: seats - 1]
    state = play(dealt(opening(seats, **options)), *spots)
    return play(state, *[IN_ORDER] * seats, f"roll {roll}") if state.expansion else state


@cache
def _bare(seats, expansion, board):
    state, fresh = set_up(seats, expansion=expansion, board=board), opening(seats, board=board).player
    for seat in range(seats):
        state = player(state, seat, ducats=fresh.ducats, markers=fresh.markers, brewmaster=fresh.brewmaster)
    return state.changed(lots=tuple(lot._replace(cargo=Cargo()) for lot in state.lots), die=None)


def table(seats=2, expansion=False, board=None, **ann):
    """Ann's first turn, without the rewards of the set-up, the die or any cargo on the track."""
    return player(_bare(seats, expansion, board), 0, **ann)


def player(state, seat, **changes):
    return state.changed(players=put(state.players, seat, state.players[seat]._replace(**changes)))


def lay(state, space, *tiles, **changes):
    """These tiles, and no others, lie on the space."""
    return with_lot(state, space, tiles=tuple(map(tile, tiles)), **changes)


def coach(die=None, seats=2, board=None, **delivery):
    """The same with the expansion: the die as (space, value), and changes to Ann's delivery board."""
    state = table(seats, True, board).changed(die=die and Die(*die))
    return player(state, 0, delivery=state.player.delivery._replace(**delivery))


def enclosing(state, shed, ring=("monk 1",) * 6):
    """Ann plants the last of these tiles around a shed spot."""
    *earlier, (spot, last) = zip(NEIGHBOURS[shed], ring, strict=True)
    state = player(state, 0, garden=garden(dict(earlier)))
    return play(lay(state, 1, last), "go 1", f"plant {last} on {spot}")


def winning(state, storage_tile):
    """Ann encloses the shed spot of this storage tile, with monks, so that the shed activates nothing."""
    return enclosing(state, SHEDS[list(Storage).index(storage_tile)])


def round_ended(state):
    """Everyone goes home at once, and the next round is dealt."""
    now = state.round
    while state.round == now and not state.is_over:
        state = state.apply("go 28" if state.phase is Phase.MOVE else _least(state))
    return dealt(state)


def _least(state):
    return next((action for action in legal(state) if action in ("done", "roll 1")), legal(state)[0])


def busy(state, rng):
    """A random player who takes small steps, plants in rings, scores, drives, and rarely sells.

    The second seat saves up kegs for the last inn.
    """
    if state.phase is Phase.ARRANGE:
        return "arrange " + " ".join(rng.sample(list(Storage), len(Storage)))
    actions = state.legal_actions()
    return rng.choices(actions, [_liking(state, action) for action in actions])[0]


def _liking(state, action):
    me = state.player
    hoarding = state.seat == 1 and not me.delivery.cart and me.delivery.loadable < 3
    match action:
        case Plain.DRIVE:
            return 0.01 if hoarding else 10
        case Load(kegs):
            return 0.01 if hoarding and kegs else 0.3 + kegs**3
        case Flip() if hoarding:
            return 10
        case Go(position):
            space = position % RING
            lure = {"disc": 4, "barrel": 20, "monk": 0.4}.get(state.board.track[space].kind, 1)
            return (
                lure * (10 if not hoarding and state.die and state.die.space == space else 1) * 0.5**position
            )
        case Plant(_, spot):
            rings = (NEIGHBOURS[shed] for shed in SHEDS if spot in NEIGHBOURS[shed])
            filled = max(sum(me.garden[each] is not None for each in ring) for ring in rings)
            return 4**filled / (300 if spot in SUNNY else 30)
        case Disc(kind, fertility):
            return (1 + len(me.spots_scored(kind, fertility))) ** 2 * (5 if kind.partner in me.discs else 1)
        case Take(piece, paid):
            return (0.1 if paid else 5) / 8 ** (me.delivery.cargo.of(piece) - me.delivery.loadable)
        case Sell():
            return 1e-12 if state.phase is Phase.MOVE else 0.002
        case Flip() | Plain.DONE:
            return 0.3
    return 1


@cache
def busy_game(seed, seats, expansion=True, board=None):
    match = kq.Match("ale", NAMES[:seats], seed=seed, expansion=expansion, board=board)
    rng = random.Random(seed)
    while match.run() == "person":
        match.play(busy(match.state, rng))
    return match


def steps(match):
    return [match.tree.step(ply) for ply in range(match.ply)]


@cache
def rich_board():
    """A head start, so that random players reach the scoring track and its end."""
    board = ale.load_board()
    starts = {"start_wood": 10, "start_yeast": 9, "start_hops": 7, "start_water": 5, "start_barley": 3}
    return replace(board, numbers=board.numbers._replace(ducats=70, start_brewmaster=-4, **starts))

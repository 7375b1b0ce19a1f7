"""The board as arrays, and the records of a player and a table."""

import numpy as np
from numba import njit

from kq_notebooks.ale import load_board
from kq_notebooks.ale.analysis import search
from kq_notebooks.ale.analysis.valuation.ledger import LEDGER, LETTERS
from kq_notebooks.ale.rules import pieces as garden
from kq_notebooks.ale.rules.pieces import RING, Card, Storage

exported = njit(cache=True, _nrt=False, no_cfunc_wrapper=True)
compiled = njit(_nrt=False, no_cfunc_wrapper=True, no_cpython_wrapper=True)

BOARD = load_board()
N = BOARD.numbers
KINDS = np.array([("start", "resource", "monk", "disc", "barrel").index(space.kind) for space in BOARD.track])
RESOURCE_SPACE, MONK_SPACE, DISC_SPACE, BARREL_SPACE = 1, 2, 3, 4
PRICES = np.array([space.price for space in BOARD.track])
SERVES = np.array([[letter in space.letters for letter in LETTERS] for space in BOARD.track])
SECOND_DISC = np.array([[seats in space.second_disc for seats in range(5)] for space in BOARD.track])
SHED_TYPES = np.array([BOARD.shed_type(fertility) for fertility in range(31)])
SHED_STEPS = np.array([shed.brewmaster for shed in BOARD.sheds])
EXCHANGES = np.array([BOARD.exchange(spot)[1:] for spot in range(N.track_end + 1)])
CART_POINTS = np.array([place.cart_points for place in BOARD.road])
INNS = BOARD.inns
SHOWN = np.array([N.on(tile) for tile in Storage])

SPOTS = len(garden.HEXES)
SIDE = np.array([-1 if spot in garden.SHEDS else spot in garden.SUNNY for spot in range(SPOTS)])
ADJACENT = np.array([[*near, *[-1] * (6 - len(near))] for near in garden.NEIGHBOURS])
RINGS = ADJACENT[list(garden.SHEDS)]
IN_RING = np.array([[spot in ring for ring in RINGS] for spot in range(SPOTS)])
PATTERNS = np.array([[0] * 15 for _ in garden.PATTERNS])
for row, patterns in zip(PATTERNS, garden.PATTERNS, strict=True):
    row[: len(patterns)] = [sum(1 << place for place in pattern) for pattern in patterns]
RING_APPEAL = np.array(search.RING_APPEAL)
MONK_APPEAL, FIELD_APPEAL, ROOM_APPEAL = search.MONK_APPEAL, search.FIELD_APPEAL, search.ROOM_APPEAL

COLOUR, LAGGARD, BARRELS, MONEY, BREWING = range(len(Card))
FIRST, NO_SPOT = 0, -1
KEG, HAY = 1, 2
MONK = 25
"""A tile is 5 × resource + fertility - 1, or this plus the monk's type; -1 is none."""
REACH, SPOTS_TRIED = 6, 3
ROLLS = 32
"""So many rolls are drawn for a round. A round that needs more begins with them again."""
FAR_MOVES = 0.08
"""The share of the unlikely moves that are candidates all the same."""

PLAYER = np.dtype(
    [
        *LEDGER.descr,
        ("garden", np.int8, SPOTS + 1),
        ("sold_first", np.int8, 5),
        *(
            (name, np.int8)
            for name in ("spot", "on_paid", "bought", "scored", "took_kegs", "took_hay", "drove")
        ),
        ("claimed", np.int16),
        ("final", np.float32),
    ],
    align=True,
)
"""``bought`` to ``claimed`` note what a candidate takes from the table. ``final`` is -1 until known."""
TABLE = np.dtype(
    [
        *((name, np.int16) for name in ("seats", "this_round", "rounds", "active", "over")),
        *((name, np.int16) for name in ("die", "die_value", "rolled")),
        *((name, np.int16) for name in ("came_from", "buying", "acted", "fields_dealt", "monks_dealt")),
        *((name, np.int16, RING + 1) for name in ("count", "discs", "kegs", "hay")),
        ("tiles", np.int16, (RING, 8)),
        ("fields", np.int16, 100),
        ("monks", np.int16, 24),
        ("rolls", np.int16, (N.rounds(4), ROLLS)),
    ]
)
"""``die`` is -1 without the expansion. The piles and each round's ``rolls`` are drawn beforehand, so that
several games can have the same luck."""

"""Random play on Germany against python-chess's random moves, in decisions a second.

Rolls and draws take their time, but do not count. The two take turns, so that both meet the same machine.
The route cache starts empty.
"""

import random
import time
from collections import Counter

import chess

import kq_notebooks as kq

ROUNDS = 20
TURN_LIMIT = 5_000


def kreuz_game(board, seed):
    match = kq.Match("kreuz", ["bot:random"] * 2, seed, board=board)
    return match, match.run(max_turns=TURN_LIMIT) == "limit"


def usual_chess(rng):
    """A whole game that asks after each move whether it is over, as ours does."""
    board = chess.Board()
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return board.ply()


def tightest_chess(rng):
    """Without the tests for dead positions and repetition."""
    board = chess.Board()
    while board.halfmove_clock < 150 and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
    return board.ply()


def main():
    board, rng = kq.kreuz.load_board(), random.Random(0)
    decisions, seconds, unfinished = Counter(), Counter(), 0
    for seed in range(ROUNDS):
        start = time.perf_counter()
        match, at_limit = kreuz_game(board, seed)
        seconds[kreuz_game] += time.perf_counter() - start
        decisions[kreuz_game] += sum(state.to_move is not None for state in match.tree.states()[:-1])
        unfinished += at_limit
        for rival in usual_chess, tightest_chess:
            start = time.perf_counter()
            while decisions[rival] < decisions[kreuz_game]:
                decisions[rival] += rival(rng)
            seconds[rival] += time.perf_counter() - start
        if seed + 1 in (5, ROUNDS):
            ours, usual, tightest = (decisions[each] / seconds[each] for each in decisions)
            print(
                f"first {seed + 1:3} games: {ours:,.0f} a second; {ours / usual:.2f} × the usual chess loop,"
                f" {ours / tightest:.2f} × the tightest"
            )
    print(
        f"{decisions[kreuz_game]:,} decisions; {unfinished} games reached the limit of {TURN_LIMIT:,} turns"
    )


if __name__ == "__main__":
    main()

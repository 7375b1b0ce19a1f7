"""How fair and varied the duty cards of Germany are, and how much widening moves their plans."""

import statistics
from collections import Counter
from itertools import combinations

from kq_notebooks import kreuz

WIDE = 0.8


def main():
    board = kreuz.load_board()
    turns, shifts, lines, named = [], [], [], Counter()
    for card in kreuz.duty_cards(board):
        plan = kreuz.solve(board, card.trains)
        turns.append(plan.expected_turns)
        shifts.append(plan.expected_turns - plan.widened(WIDE, progress=False).expected_turns)
        lines.append({line for line, use in plan.line_use.items() if use > 0.25})
        named.update(station for train in card.trains for station in (train.at.ahead, *train.stops))
    mean = statistics.mean(turns)
    low, high = min(turns) / mean - 1, max(turns) / mean - 1
    print(f"mean {mean:.2f} turns, from {low:+.2%} to {high:+.2%}")
    print(f"widening to regret {WIDE} saves at most {max(shifts):.4f} turns")
    print(f"{len(named)} of {len(board.stations)} stations named, none more than {max(named.values())} times")
    driven = {frozenset(line) for each in lines for line in each}
    print(f"{len(driven)} of {len(board.network.lines)} lines driven in a quarter of some card's games")
    meeting = statistics.mean(bool(one & other) for one, other in combinations(lines, 2))
    print(f"{meeting:.0%} of the pairs of cards share such a line in the same direction")


if __name__ == "__main__":
    main()

"""How fair and varied the duty cards are. Name some parts to run only those.

The games have another seed than those by which Germany's cards were chosen.
"""

import statistics
import sys
from collections import Counter
from itertools import combinations

import kq_notebooks as kq
from kq_notebooks import kreuz

from .boards import GERMANYS_SIZE, grid

WIDE = 0.8
SEATS, SEED = 4, 8


def print_wins(name, cards, deals, **options):
    """Each of the cards is dealt about ``deals`` times among four greedy bots, and among four planners."""
    for bot in "bot:greedy", "bot:planner":
        games = deals * cards // SEATS
        result = kq.tournament("kreuz", [bot] * SEATS, games, SEED, progress=False, **options)
        shares = result.shares("duty").values()
        rates, error = [each.rate for each in shares], max(each.high - each.rate for each in shares)
        fair = sum(abs(rate - 1 / SEATS) <= 0.03 for rate in rates)
        print(f"{name}, {bot}: {min(rates):.1%} to {max(rates):.1%}, each ± {error:.1%};", end=" ")
        print(f"deviation {statistics.pstdev(rates):.1%}; {fair} of {len(rates)} within 25 ± 3%", flush=True)


def wins():
    print_wins("Germany", 30, deals=6000)


def short():
    print_wins("the short game", 12, deals=6000, short=True)


def made_up():
    boards = {name: GERMANYS_SIZE[name]() for name in ("Germany without cards", "ten lines")}
    for name, board in (boards | {"a grid of 30 stations": grid(6, 5, range(3, 9), reach=1)}).items():
        print_wins(name, 30, deals=1500, board=board)


def plans():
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


PARTS = {part.__name__: part for part in (wins, short, made_up, plans)}

if __name__ == "__main__":
    names = sys.argv[1:] or PARTS
    if unknown := [name for name in names if name not in PARTS]:
        sys.exit(f"There is no part {unknown[0]}. The parts are: {', '.join(PARTS)}.")
    for name in names:
        PARTS[name]()

from hypothesis import strategies as st

from kq_notebooks.core.house_rules import house_rules
from kq_notebooks.files.positions import rules_line
from kq_notebooks.kreuz import Rules
from kq_notebooks.kreuz.rules.pieces import Kind

from ..helpers import board_of


@st.composite
def line_rows(draw):
    """A connected network of up to five stations, some of whose lines change colour."""
    names = "ABCDE"[: draw(st.integers(2, 5))]
    pairs = {(draw(st.sampled_from(names[:n])), names[n]) for n in range(1, len(names))}
    pairs |= draw(st.sets(st.sampled_from([(a, b) for a in names for b in names if a < b]), max_size=3))
    section = st.tuples(st.sampled_from(["red", "red", "red", "blue", "green"]), st.integers(1, 6))
    sections = st.lists(section, min_size=1, max_size=2, unique=True)
    return [(*pair, *each) for pair in sorted(pairs) for each in draw(sections)]


@st.composite
def journeys(draw):
    """(rows, board, train)"""
    rows = draw(line_rows())
    board = board_of(rows)
    at = draw(st.sampled_from(board.network.places))
    stops = [at.station]
    for _ in range(draw(st.integers(1, 3))):
        stops.append(draw(st.sampled_from([name for name in board.stations if name != stops[-1]])))
    return rows, board, board.train(draw(st.sampled_from([Kind.EXPRESS, *Kind])), at, stops[1:])


ANY_RULES = st.builds(Rules, **{rule.name: st.sampled_from(rule.values) for rule in house_rules(Rules)})
EACH_RULE = [
    Rules(),
    *(
        Rules(**{rule.name: value})
        for rule in house_rules(Rules)
        for value in sorted({rule.values[0], rule.values[-1]} - {rule.default})
    ),
]
"""The rulebook's game, and each field of ``Rules`` at each end of its range. A new field joins by itself."""


def named(rules):
    return ", ".join(rules_line(rules)) or "rulebook"

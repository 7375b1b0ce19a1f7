from hypothesis import strategies as st

from kq_notebooks.kreuz.rules.pieces import Kind

from ..helpers import board_of


@st.composite
def line_rows(draw):
    """A connected network of up to five stations, some of whose lines change colour."""
    names = "ABCDE"[: draw(st.integers(2, 5))]
    pairs = {(draw(st.sampled_from(names[:n])), names[n]) for n in range(1, len(names))}
    pairs |= draw(st.sets(st.sampled_from([(a, b) for a in names for b in names if a < b]), max_size=3))
    section = st.tuples(st.sampled_from(["red", "red", "red", "blue", "green"]), st.integers(1, 6))
    return [
        (*pair, *each) for pair in sorted(pairs) for each in draw(st.lists(section, min_size=1, max_size=2))
    ]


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

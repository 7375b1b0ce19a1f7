"""``kreuz.best_new_lines`` and ``kreuz.most_missed_lines``: which lines matter most on a map."""

from collections.abc import Iterable

from ..core.checks import instance, one_of, sequence, shown, whole_number
from ..core.errors import BadArgument
from ..core.house_rules import as_rules
from ..core.text import Text
from .rules.board import Board
from .rules.house_rules import Rules
from .rules.network import Colour
from .rules.pieces import Train, listed
from .solver.duties import duty_cards
from .solver.line_ranking import LineRanking, rank_lines
from .solver.study import Study, chain, words

_MOST_LISTED, _MOST_SQUARES = 100, 1000


def best_new_lines(
    board: Board,
    journeys: Train | Iterable[Train] | None = None,
    events: bool = True,
    rules: Rules | None = None,
    *,
    count: int = 10,
    colour: str | None = None,
    squares: int | None = None,
    between: Iterable[tuple[str, str]] | None = None,
    progress: bool = False,
) -> LineRanking:
    """The new lines that would save most turns, each if it were the only one built.

    Each journey is driven alone and as well as possible, as in ``kreuz.solve``. All candidates are screened,
    and those that are listed are solved exactly. For Germany's cards that takes some seconds.

    Args:
        board: From ``kreuz.load_board``.
        journeys: Trains from ``board.train``; by default those of all duty cards.
        events: False leaves the event cards out.
        rules: The house rules; by default none.
        count: The most lines to list, up to 100. A line that saves nothing is left out.
        colour: ``"red"``, ``"blue"`` or ``"green"``. By default a new line has the middle colour of the
            squares on the lines at its two stations.
        squares: The length of every new line. By default its squares lie as far apart as on those lines.
        between: The pairs of stations to try. By default they are those near each other between which a
            straight line crosses no other, stays on the land and keeps clear of the other stations.
        progress: Whether to show a progress bar.

    Returns:
        The ranking. It has ``rows()``, and as a cell's last line it shows the lines on the map.

    Raises:
        KqError: An argument cannot be used, or a train can never arrive.

    >>> board = kreuz.load_board()
    >>> ice = board.train("express", "München", ["Fulda", "Erfurt", "Berlin"])
    >>> kreuz.best_new_lines(board, ice, colour="red", count=1).rows()
    [{'from': 'Fulda', 'to': 'Nürnberg', 'colour': 'red', 'squares': 11, 'turns': 0.79..., ...}]
    """
    from .drawing.new_lines import fitting_pairs, new_line  # only now, since it loads matplotlib

    study, trains = _checked(board, journeys, events, rules)
    count = whole_number(count, "count", 1, _MOST_LISTED)
    paint = None if colour is None else Colour(one_of(colour, list(Colour), Text("kreuz.what.line_colour")))
    squares = None if squares is None else whole_number(squares, "squares", 1, _MOST_SQUARES)
    pairs = (
        fitting_pairs(board) if between is None else [_pair(board, e) for e in sequence(between, "between")]
    )
    new = [new_line(board, ends, paint, squares) for ends in dict.fromkeys(pairs)]
    return rank_lines(study, trains, new, count, progress)


def most_missed_lines(
    board: Board,
    journeys: Train | Iterable[Train] | None = None,
    events: bool = True,
    rules: Rules | None = None,
    *,
    count: int = 10,
    progress: bool = False,
) -> LineRanking:
    """The board's lines whose closing would cost most turns, each if it were the only one closed.

    Each journey is driven alone and as well as possible, as in ``kreuz.solve``. Lines whose closing cuts
    journeys off come first, with infinite turns. A line that a train is on, or has come in by, stays open.

    Args:
        board: From ``kreuz.load_board``.
        journeys: Trains from ``board.train``; by default those of all duty cards.
        events: False leaves the event cards out.
        rules: The house rules; by default none.
        count: The most lines to list, up to 100. A line that nobody would miss is left out.
        progress: Whether to show a progress bar.

    Returns:
        The ranking. It has ``rows()``, and as a cell's last line it shows the lines on the map.

    Raises:
        KqError: An argument cannot be used, or a train can never arrive.

    >>> from kq_notebooks.kreuz.lessons import board_from
    >>> board = board_from([("A", "B", "red", 6), ("B", "C", "red", 6), ("A", "C", "green", 20),
    ...                     ("C", "D", "blue", 4)])
    >>> kreuz.most_missed_lines(board, board.train("express", "A", ["D"]), count=2)
    The most missed lines, for 1 journey
    1. C – D (blue, 4 squares): closing it cuts off 1 journey
    2. A – B (red, 6 squares): closing it costs ... turns
    """
    study, trains = _checked(board, journeys, events, rules)
    return rank_lines(study, trains, None, whole_number(count, "count", 1, _MOST_LISTED), progress)


def _checked(board: Board, journeys: object, events: bool, rules: object) -> tuple[Study, tuple[Train, ...]]:
    board, events = instance(board, Board, "board"), instance(events, bool, "events")
    if journeys is None:
        journeys = [train for card in board.printed_duties or duty_cards(board) for train in card.trains]
    trains = tuple(board.checked(train, "journeys") for train in listed(journeys, "journeys"))
    if not trains or not all(train.stops for train in trains):
        raise BadArgument(words("bad.no_journeys"))
    return Study(board, trains[0], events, as_rules(Rules, rules)), trains


def _pair(board: Board, given: object) -> tuple[str, str]:
    ends = sorted(map(board.network.station, sequence(given, "between[…]")))
    if len(ends) != 2 or ends[0] == ends[1]:
        raise BadArgument(words("bad.no_pair", given=shown(given)))
    if tuple(ends) in board.network.tracks:
        raise BadArgument(words("bad.has_line", line=chain(ends)))
    return ends[0], ends[1]

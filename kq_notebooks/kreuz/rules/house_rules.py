"""The house rules of Kreuz und Quer. docs/contributing.md says how to add one."""

from dataclasses import dataclass

from ...core.house_rules import check_rules, number_rule


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The house rules, for ``rules=``. The defaults are the rulebook's game.

    Args:
        lenient_braking: Only squares that the train really enters can slow it. By the rulebook, a slower
            line's multiplier applies as soon as the train *could* reach that line. Say an express on red
            rolls 4, and green begins 10 squares ahead. At ×3 it would reach green, so the rulebook leaves it
            only ×1. With this rule it may also take ×2, because those 8 squares are all red.
        must_move: A player may pass only if no move is legal. By the rulebook you may always pass, and so
            wait for the exact roll in front of your destination. With this rule you have to use a bad roll,
            even for a detour. Trading a GWB card is never forced.
        reversing_points: What reversing costs, from 0 to 6. It is still allowed once in a move at most, and
            the train must go at least one square further.
        block_distance: The free squares, from 0 to 3, between the end of a move and a train that runs the
            same way on that line. With 0 they may touch, but not share a square.
        exact_arrival: With False, a move that would run through the destination ends in it, and the squares
            left over are lost. The braking scan is unchanged.

    Raises:
        KqError: A rule is given a value that it cannot take.

    >>> board = kreuz.load_board()
    >>> ice = board.train("express", "München", ["Fulda", "Erfurt", "Berlin"])
    >>> kreuz.solve(board, ice, events=False)
    <Plan for express: 8.52 expected turns, exact>
    >>> kreuz.solve(board, ice, events=False, rules=kreuz.Rules(must_move=True))
    <Plan for express: 9.20 expected turns, exact>
    """

    lenient_braking: bool = False
    must_move: bool = False
    reversing_points: int = number_rule(2, least=0, most=6)
    block_distance: int = number_rule(1, least=0, most=3)
    exact_arrival: bool = True

    def __post_init__(self) -> None:
        check_rules(self)


RULEBOOK = Rules()

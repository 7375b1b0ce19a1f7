"""The topic *Payoff*: what is the best reply to a bid, in an auction in which both pay?"""

import random
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import count, product
from typing import NamedTuple

from ...core.text import Messages, Text, joined
from ...drawing.diagrams import Cell, Table, table_picture
from ...drawing.sketch import Sketch
from ...screens.topic import Handout, Offered, Problem, Subtask, Task, Topic, equals, number, sum_of_products

_text = Messages("practice.payoff")


class PayoffMatrix(NamedTuple):
    """An auction for two with a few allowed bids."""

    prize: int
    """It is even, so that half of it is a whole number of pounds."""
    bids: tuple[int, ...]
    theirs: tuple[int, ...] = ()
    """The other's bid, or the bids on the faces of their die."""
    case: str = ""

    def won(self, mine: int, theirs: int) -> int:
        return self.prize if mine > theirs else self.prize // 2 if mine == theirs else 0

    def payoff(self, mine: int, theirs: int) -> int:
        return self.won(mine, theirs) - mine

    def expected(self, mine: int, theirs: Sequence[int]) -> Fraction:
        return Fraction(sum(self.payoff(mine, bid) for bid in theirs), len(theirs))

    def replies(self, *theirs: int) -> list[int]:
        """The best replies, if the other makes each of these bids equally often."""
        best = max(self.expected(mine, theirs) for mine in self.bids)
        return [mine for mine in self.bids if self.expected(mine, theirs) == best]

    @property
    def table(self) -> Table:
        def cell(mine: int, theirs: int) -> Cell:
            return Cell(number(self.payoff(mine, theirs)), True, mine in self.replies(theirs))

        rows = ([_text("mine", n=mine), *(cell(mine, theirs) for theirs in self.bids)] for mine in self.bids)
        return [[_text("corner"), *(f"£{bid}" for bid in self.bids)], *rows]

    def picture(self, lang: str, solved: bool, narrow: bool = False) -> Sketch:
        return table_picture(self.table, lang, solved, narrow)


def pose(rng: random.Random, case: str) -> Problem:
    auctions = (_auction(rng, case) for _ in count())
    auction = next(each for each in auctions if len(each.replies(*each.theirs)) == 1)
    (best,), given = auction.replies(*auction.theirs), _setting(auction)
    ask = _mixture(auction) if case == "mixture" else _text("reply", n=auction.theirs[0])
    verdict = _text("best", n=best)
    working = joined([*(_outcome(auction, mine, auction.theirs) for mine in auction.bids), verdict], "\n")
    if case == "mixture":
        steps = [Subtask(ask, working, 9), _even_mixture(auction)]
    elif case == "stable":
        steps = [Subtask(ask, working, 2), *_stability(auction)]
    else:
        safe = [f"£{mine}" for mine in auction.bids if auction.payoff(mine, max(auction.bids)) >= 0]
        steps = [Subtask(ask, working), Subtask(_text("safe"), _text("safe_is", n=len(safe), bids=safe), 2)]
    choices = tuple(
        Offered(
            mine,
            Text("practice.price.pounds", n=mine),
            joined([_outcome(auction, mine, auction.theirs), verdict if mine == best else _text("worse")]),
        )
        for mine in auction.bids
    )
    task = Task(given, [_fill(auction), *steps])
    return Problem(auction, joined([given, ask]), choices, auction.bids.index(best), task)


def _auction(rng: random.Random, case: str) -> PayoffMatrix:
    if case == "mixture":
        size, step = rng.choice([(3, 2), (3, 4), (3, 6), (4, 1), (4, 2), (4, 3), (4, 5)])
        bids = tuple(range(0, size * step, step))
        faces = sorted([*bids, *(rng.choice(bids) for _ in range(6 - size))])
        return PayoffMatrix(size * step, bids, tuple(faces), case)
    prize = 2 * rng.randint(3, 8)
    bids = (0, *sorted(rng.sample(range(1, prize), 3 if case == "stable" else 2)))
    return PayoffMatrix(prize, bids, (rng.choice(bids),), case)


def _setting(auction: PayoffMatrix) -> Text:
    *lower, highest = (f"£{bid}" for bid in auction.bids)
    return _text("setting", prize=auction.prize, lower=lower, highest=highest)


def _fill(auction: PayoffMatrix) -> Subtask:
    return Subtask(
        _text("fill"), _text("fill_is", prize=auction.prize, half=auction.prize // 2), 0, auction.table
    )


def _shares(theirs: Sequence[int]) -> dict[int, str]:
    return {bid: f"{times}/{len(theirs)}" for bid, times in Counter(theirs).items()}


def _mixture(auction: PayoffMatrix) -> Text:
    return _text("mixture", shares=[_text("share", n=n, p=p) for n, p in _shares(auction.theirs).items()])


def _outcome(auction: PayoffMatrix, mine: int, theirs: Sequence[int]) -> Text:
    result = equals(auction.expected(mine, theirs))
    if len(theirs) == 1:
        return _text("sure", n=mine, won=auction.won(mine, theirs[0]), result=result)
    terms = ((auction.payoff(mine, bid), share) for bid, share in _shares(theirs).items())
    return _text("expected", n=mine, sum=sum_of_products(terms), result=result)


def _stability(auction: PayoffMatrix) -> list[Subtask]:
    replies = [
        _text("answered", n=bid, replies=[f"£{mine}" for mine in auction.replies(bid)])
        for bid in auction.bids
    ]
    pairs = [
        f"(£{mine} | £{theirs})"
        for mine, theirs in product(auction.bids, repeat=2)
        if mine in auction.replies(theirs) and theirs in auction.replies(mine)
    ]
    stable = _text("stable_is", pairs=pairs) if pairs else _text("stable_none")
    return [Subtask(_text("mark"), joined(replies), 0), Subtask(_text("stable"), stable)]


def _even_mixture(auction: PayoffMatrix) -> Subtask:
    """The subtask on mixing evenly. The bids must climb in equal steps to just below the prize."""
    even = [bid for bid in auction.bids if bid < auction.prize]
    sums = [_outcome(auction, mine, even) for mine in auction.bids]
    return Subtask(
        _text("even", bids=[f"£{bid}" for bid in even]), joined([*sums, _text("even_is")], "\n"), 12
    )


def small_matrix() -> Handout:
    auction = PayoffMatrix(4, tuple(range(5)))
    return Handout([Task(_setting(auction), [_fill(auction), *_stability(auction), _even_mixture(auction)])])


TOPIC = Topic("M", ("reply",), pose, harder=(("stable",), ("mixture",)))

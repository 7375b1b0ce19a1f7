"""The topic *Payoff*: what is the best reply to a bid, in an auction in which both pay?"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, product
from typing import NamedTuple

from ...core.text import Messages, Text, joined
from ...drawing.diagrams import Cell, Table, gaps, table_picture
from ...drawing.sketch import Sketch
from ...screens.three_parts import ThreeParts
from ...screens.topic import (
    Handout,
    Offered,
    Problem,
    Subtask,
    Task,
    Topic,
    equals,
    graded_topic,
    number,
    sum_of_products,
)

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


def _printed(rng: random.Random, case: str) -> Problem:
    """Pose a problem of the letter M."""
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
    steps = [_fill(auction), *_stability(auction), _even_mixture(auction)]
    return Handout([Task(Text("practice.handout.small_matrix.given"), steps)])


def _auctions(rng: random.Random, prizes: Sequence[int], size: int) -> Iterator[PayoffMatrix]:
    """Auctions with one best reply to each bid, in which a tie at the highest bid makes a loss."""
    while True:
        prize = rng.choice(prizes)
        auction = PayoffMatrix(prize, (0, *sorted(rng.sample(range(1, prize), size - 1))))
        if 2 * auction.bids[-1] > prize and all(len(auction.replies(bid)) == 1 for bid in auction.bids):
            yield auction


def _task(case: str, auction: PayoffMatrix, table: Table, **facts: object) -> ThreeParts:
    *lower, highest = (f"£{bid}" for bid in auction.bids)
    prize = {"prize": auction.prize, "half": auction.prize // 2}
    words = {
        "rules": _text("rules"),
        "bids": _text("bids", lower=lower, highest=highest),
        "entries": _text("entries", **prize),
    }
    return ThreeParts(case, {**words, **prize, **facts}, table)


def _unmarked(auction: PayoffMatrix, given: tuple[int, int] | None = None) -> Table:
    """The matrix without its best replies. The entry for a pair of bids may be ``given``."""
    rows = (
        [f"£{mine}", *(Cell(number(auction.payoff(mine, bid)), (mine, bid) != given) for bid in auction.bids)]
        for mine in auction.bids
    )
    return [auction.table[0], *rows]


def _with_expectations(auction: PayoffMatrix, theirs: Sequence[int]) -> Table:
    column = ["E(X)", *gaps([number(auction.expected(mine, theirs)) for mine in auction.bids])]
    return [[*row, last] for row, last in zip(_unmarked(auction), column, strict=True)]


def _matrix(rng: random.Random) -> Problem:
    """Fill in a small matrix, and read both players' payoffs from it."""
    auction = next(_auctions(rng, [6, 8, 10], 3))
    prize, (_, low, high) = auction.prize, auction.bids
    facts = {"low": low, "high": high, "his": prize - high, "both": number(prize - high - low)}
    return _task("matrix", auction, _unmarked(auction), **facts).problem(
        rng, _text, prize - high - low, unpaid=prize - high, prize=prize, added=prize - high + low, own=-low
    )


def _replies(rng: random.Random) -> Problem:
    """Find all best replies, and follow them until a bid comes round again."""
    auction = next(_auctions(rng, [10, 14, 16], 4))
    theirs, chain = rng.choice(auction.bids[1:]), [0]
    while chain[-1] not in chain[:-1]:
        chain += auction.replies(chain[-1])
    (best,) = auction.replies(theirs)
    facts = {"theirs": theirs, "best": best, "most": auction.payoff(best, theirs)}
    path = " → ".join(f"£{bid}" for bid in chain)
    verdict = _text("replies.rests" if chain[-1] == chain[-2] else "replies.circles")
    return _task("replies", auction, auction.table, chain=path, verdict=verdict, **facts).problem(
        rng,
        _text,
        best,
        tie=theirs,
        nothing=0,
        lower=[bid for bid in auction.bids if 0 < bid < theirs],
        higher=[bid for bid in auction.bids if bid > theirs],
    )


def _backwards(rng: random.Random) -> Problem:
    """From the payoff of a tie back to the prize, and on to a bid that the matrix lacks."""
    auction = next(each for each in _auctions(rng, [14, 16, 18, 20], 3) if 2 * each.bids[1] < each.prize)
    prize, low = auction.prize, auction.bids[1]
    tie, mine = auction.payoff(low, low), low + 1
    facts = {"low": low, "mine": mine, "tie": tie, "won": prize - mine}
    return _task("backwards", auction, _unmarked(auction, (low, low)), **facts).problem(
        rng, _text, prize - mine, half=prize // 2 - mine, doubled=2 * tie + low - mine, unpaid=prize
    )


def _group(rng: random.Random) -> Problem:
    """One bid meets each of five others, as in the lesson's experiment."""
    while True:
        prize = rng.choice([14, 16, 18, 20])
        seen = sorted(rng.sample(range(rng.randint(2, 4), prize - 1, 3), 3))
        theirs = sorted([*seen, *rng.choices(seen, k=2)])
        auction = PayoffMatrix(prize, (0, *(bid + 1 for bid in seen)))
        wins = {mine: sum(mine > bid for bid in theirs) for mine in auction.bids}
        totals = {mine: n * prize - len(theirs) * mine for mine, n in wins.items()}
        # The table's two rows must differ, or one could be copied from the other.
        if len(best := auction.replies(*theirs)) == 1 and best[0] and totals != wins:
            break
    table: Table = [
        [_text("group.bid"), *(f"£{mine}" for mine in auction.bids)],
        [_text("group.wins"), *gaps([*wins.values()])],
        [_text("group.total"), *gaps([number(total) for total in totals.values()])],
    ]
    (mine,) = best
    facts = {"best": mine, "more": mine + 1, "wins": wins[mine], "total": totals[mine]}
    return _task("group", auction, table, theirs=[f"£{bid}" for bid in theirs], **facts).problem(
        rng, _text, mine, highest=auction.bids[-1], nothing=0, other=[*auction.bids[1:-1]]
    )


def _by_lot(rng: random.Random) -> Problem:
    """The expected payoffs against a mixture that is not even."""
    for auction in _auctions(rng, [6, 8, 10], 3):
        counts = rng.sample(rng.choice([(1, 2, 7), (1, 3, 6), (1, 4, 5), (2, 3, 5)]), 3)
        theirs = [*Counter(dict(zip(auction.bids, counts, strict=True))).elements()]
        mine = rng.choice(auction.bids[1:])
        row, mean = [auction.payoff(mine, bid) for bid in auction.bids], auction.expected(mine, theirs)
        if len(auction.replies(*theirs)) == 1 and len({mean, Fraction(sum(row), 3), sum(row)}) == 3:
            break
    (best,), shares = auction.replies(*theirs), _shares(theirs)
    facts = {
        "shares": [_text("share", n=bid, p=share) for bid, share in shares.items()],
        "mine": mine,
        "sum": sum_of_products(zip(row, shares.values(), strict=True)),
        "mean": mean,
        "best": best,
        "most": auction.expected(best, theirs),
    }
    return _task("by_lot", auction, _with_expectations(auction, theirs), **facts).problem(
        rng,
        _text,
        mean,
        even=Fraction(sum(row), 3),
        added=sum(row),
        unpaid=mean + mine,
        likeliest=row[counts.index(max(counts))],
    )


def _equilibrium(rng: random.Random) -> Problem:
    """Mixing evenly is no equilibrium, because the prize is too high. Which prize would make it one?"""
    size, step = rng.choice([*product([3], [2, 4, 6, 8]), *product([4], range(2, 7))])
    fair, bids = size * step, tuple(range(0, size * step, step))
    auction = PayoffMatrix(fair + 2 * size * rng.randint(1, 3), bids)
    facts = {"size": size, "step": step, "fair": fair, "top": bids[-1], "each": Fraction(step, 2)}
    return _task("equilibrium", auction, _with_expectations(auction, bids), **facts).problem(
        rng, _text, fair, highest=bids[-1], twice=2 * bids[-1], step=step
    )


_CASES = {
    "matrix": _matrix,
    "replies": _replies,
    "backwards": _backwards,
    "group": _group,
    "by_lot": _by_lot,
    "equilibrium": _equilibrium,
}
TOPIC = graded_topic(
    "V",
    _CASES,
    superseded=[Topic("M", ("reply",), _printed, harder=(("stable",), ("mixture",)))],
)

"""Which duty cards are easy or hard: how often each wins in whole games between equal bots."""

from collections.abc import Iterator

from ...core.errors import BadArgument
from ...core.match import Match, Setting
from ...core.players import seat_players
from ...core.results import Share
from ...core.text import Messages, Text, joined
from ...core.tournament import tournament
from ...files.exports import Cell, Sheet
from ...games import find_game
from ..rules.board import Board
from ..rules.house_rules import Rules

BOTS = "greedy", "planner"
SEATS = 4
DEALS = 2000
"""Each card is dealt about this often for each bot, which gives an error of two percentage points."""
TOLERANCE = 0.03
"""A card is easy or hard if its whole interval lies further than this from the fair share."""
_MOST_TURNS = 5000

words = Messages("kreuz.card_wins")


class CardWins:
    """Plays a tournament for each of the ``BOTS`` with a board's printed cards. That takes some seconds.

    Attributes:
        shares: By bot and card, the share of its games that the card won. Only games that ended count.
    """

    def __init__(self, board: Board, rules: Rules, progress: bool = False) -> None:
        game, cards = find_game("kreuz"), len(board.printed_duties)
        if cards < 2:
            raise BadArgument(words("too_few"))
        self.seats, self.shares = min(SEATS, cards), dict[str, dict[str, Share]]()
        start, games = game.start(self.seats, board=board, rules=rules), DEALS * cards // self.seats
        if not game.is_fast(start, [game.bots[bot] for bot in BOTS]):
            raise BadArgument(words("too_large"))
        for bot in BOTS:
            model = Match(Setting(game, seat_players(game, [f"bot:{bot}"] * self.seats), 0, start))
            self.shares[bot] = tournament(model, games, 1, _MOST_TURNS, 1, progress).shares("duty")

    def _verdict(self, share: Share) -> str:
        fair = 1 / self.seats
        return (
            "easy" if share.low > fair + TOLERANCE else "hard" if share.high < fair - TOLERANCE else "usual"
        )

    def of_card(self, card: str) -> Iterator[Text]:
        """A line for each bot, such as "31 ± 2% wins among greedy bots: easy"."""
        for bot, shares in self.shares.items():
            if share := shares.get(card):
                rate, error = map(round, _in_percent(share))
                yield words(f"wins.{self._verdict(share)}", bots=words(bot), rate=rate, error=error)

    def summary(self) -> Text:
        """The fair share, and the cards that are easy or hard for each bot."""
        found = [
            words(f"cards.{verdict}", bots=words(bot), cards=cards, n=len(cards))
            for bot, shares in self.shares.items()
            for verdict in ("easy", "hard")
            if (cards := [card for card, share in shares.items() if self._verdict(share) == verdict])
        ]
        found += [words("endless", bots=words(bot)) for bot, shares in self.shares.items() if not shares]
        fair = words("fair", seats=self.seats, rate=round(100 / self.seats))
        return joined([fair, *(found or [words("all_usual")])])

    def added_to(self, sheet: Sheet) -> Sheet:
        """A ranking, whose second column names the card, with each bot's wins and their error added."""
        header = [words(f"column.{name}", bots=words(bot)) for bot in BOTS for name in ("wins", "error")]
        rows = [[*row, *self._cells(str(row[1]))] for row in sheet.rows]
        return Sheet([*sheet.header, *header], rows)

    def _cells(self, card: str) -> Iterator[Cell]:
        for shares in self.shares.values():
            yield from _in_percent(shares[card]) if card in shares else (None, None)


def _in_percent(share: Share) -> tuple[float, float]:
    """The rate, and how far its 95% interval reaches from it."""
    return 100 * share.rate, 100 * max(share.high - share.rate, share.rate - share.low)

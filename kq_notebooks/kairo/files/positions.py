"""Positions of Vom Kap bis Kairo as text. They stand before the bids, or before building."""

from ...core.errors import BadArgument, IllegalAction
from ...core.text import Text
from ...files.positions import Pairs, PositionSection, PositionText, read_rules, rules_line
from ..rules.actions import Take, read_action
from ..rules.cards import (
    CARDS_A_PLAYER,
    CARDS_TO_WIN,
    MOST_BONUS_TRACKS,
    MOST_POUNDS,
    STARTING_CASH,
    Card,
)
from ..rules.state import Cards, Phase, Player, State

MOST_CASH = STARTING_CASH + MOST_POUNDS * CARDS_TO_WIN


def describe(state: State) -> tuple[Pairs, list[Pairs]] | None:
    drawing = state.chance and (state.offer or state.turned_up)
    if drawing or state.nothing_came or state.phase in (Phase.PICK, Phase.OVER):
        return None
    table: Pairs = [
        ("rules", rules_line(state.rules)),
        ("offer", list(state.offer)),
        ("turned up", list(state.turned_up)),
        ("discards", list(state.discards)),
    ]
    players: list[Pairs] = [
        [
            ("cash", player.cash),
            ("built", list(player.built)),
            ("row", list(player.row)),
            ("bonus tracks", player.bonus_tracks or ""),
            ("bids", [bids[seat] for bids in state.auctions]),
        ]
        for seat, player in enumerate(state.players)
    ]
    return table, players


class UnplacedCards:
    """The cards that the position has not yet laid anywhere."""

    def __init__(self, cards: Cards) -> None:
        self.left = list(cards)

    def named(self, text: str) -> Card:
        try:
            taken = read_action(f"take {text}")
        except IllegalAction:
            raise BadArgument(Text("kairo.positions.card", given=text)) from None
        assert isinstance(taken, Take)
        if taken.card not in self.left:
            alike = [str(card) for card in dict.fromkeys(self.left) if card.terrain is taken.card.terrain]
            raise BadArgument(Text("kairo.positions.none_left", card=taken.card.words, others=alike or "–"))
        self.left.remove(taken.card)
        return taken.card

    def some(self, count: int) -> Cards:
        """Take cards that are evenly spaced through the sorted pile, so that it keeps its mixture."""
        cards = tuple(self.left[(2 * n + 1) * len(self.left) // (2 * count)] for n in range(count))
        for card in cards:
            self.left.remove(card)
        return cards


def placed(opening: State, position: PositionText) -> State:
    position.allow(
        ["rules", "offer", "turned up", "discards"], ["cash", "built", "row", "bonus tracks", "bids"]
    )
    table, deck, sections = position.table, UnplacedCards(opening.pile), position.players
    offer, turned_up, discards = (table.listed(key, deck.named) for key in ("offer", "turned up", "discards"))
    players = _players(sections, deck, most=CARDS_TO_WIN - 1 if offer else CARDS_TO_WIN)
    building = all(player.row for player in players) and not offer
    table.require(len(offer) in (0, len(players)), "kairo.positions.offer", n=len(players))
    table.require(building or not turned_up, "kairo.positions.turned_up")
    held = len(players[0].built) + len(players[0].row)
    to_come = len(players) * (CARDS_A_PLAYER - held) - len(offer)
    table.require(len(deck.left) + len(discards) + len(turned_up) >= to_come, "kairo.positions.few")
    bids = [section.numbers("bids", 0, MOST_CASH) for section in sections]
    table.require(len(set(map(len, bids))) == 1, "kairo.positions.bids")
    if offer:
        phase = Phase.BID
    elif turned_up:
        phase = Phase.BUILD
    else:
        phase = Phase.TURN_UP if building else Phase.OFFER
    return State(
        opening.setup._replace(rules=read_rules(table, opening.rules)),
        players,
        pile=tuple(deck.left),
        discards=tuple(sorted(discards)),
        offer=offer,
        turned_up=turned_up,
        auctions=tuple(zip(*bids, strict=True)),
        phase=phase,
        turn=position.turn,
        active=position.seat,
    )


def _players(sections: list[PositionSection], deck: UnplacedCards, most: int) -> tuple[Player, ...]:
    """Read the players.

    All have had the same number of cards, so built cards that are left out are made up.
    """
    rows = [section.listed("row", deck.named) for section in sections]
    given = [_built(section, deck) for section in sections]
    held = max(count + len(row) for (count, _), row in zip(given, rows, strict=True))
    players = []
    for section, row, (count, cards) in zip(sections, rows, given, strict=True):
        built = held - len(row)
        section.require(held <= most and built < CARDS_TO_WIN, "kairo.positions.many", most=most)
        section.require(count == built or not section.each("built", str), "kairo.positions.equal", n=held)
        section.require(built - len(cards) <= len(deck.left), "kairo.positions.few")
        cash = section.number("cash", 0, MOST_CASH, STARTING_CASH)
        bonus_tracks = section.number("bonus tracks", 0, MOST_BONUS_TRACKS, 0)
        players.append(Player(cash, row, cards or deck.some(built), bonus_tracks))
    return tuple(players)


def _built(section: PositionSection, deck: UnplacedCards) -> tuple[int, Cards]:
    """How many cards a player has built, and which, unless the position gives only their number."""
    if section.one("built", str.isdecimal, False):
        return section.number("built", 0, CARDS_TO_WIN - 1, 0), ()
    cards = section.listed("built", deck.named)
    return len(cards), cards

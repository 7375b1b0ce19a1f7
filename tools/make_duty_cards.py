"""Write Germany's duties.csv anew, after a change to the lines or the event cards.

With the argument ``short`` it writes short_game.csv instead. The guided first round is written for that
file's cards 2 and 6, and has to be mended then.

The full game's cards are chosen by whole games, which takes about ten minutes. From a pool of equally long
hands, round after round keeps those that win most nearly a quarter of their games among four greedy bots and
among four planners. ``python -m benchmarks.duty_cards`` then measures them on other seeds.
"""

import csv
import math
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.files.disk import shipped
from kq_notebooks.kreuz.files.components import duty_rows
from kq_notebooks.kreuz.rules.board import Board
from kq_notebooks.kreuz.rules.pieces import Duty, Train
from kq_notebooks.kreuz.solver.duties import DECK, FULL, short_journeys
from kq_notebooks.kreuz.solver.fairness import FairHands, Hand


class Round(NamedTuple):
    deals: dict[str, int]
    """By bot: in how many games each hand is dealt."""
    kept: int
    first_cards: int
    """How many of the kept hands have the rulebook's express."""
    new_station: float
    """A hand may miss the fair share by this much more for each station that it is the first to name."""
    joining: range = range(0)
    """The numbers of the hands that join before the round, unless they share a journey with a kept one."""


ROUNDS = (
    Round({"greedy": 1500}, kept=110, first_cards=10, new_station=0.004),
    Round({"greedy": 2500, "planner": 1500}, kept=46, first_cards=4, new_station=0.004),
    Round({"greedy": 6000, "planner": 4000}, kept=DECK, first_cards=1, new_station=0.004),
    # That deck is challenged by new hands.
    Round({"greedy": 1000}, kept=66, first_cards=1, new_station=0.001, joining=range(320, 560)),
    Round({"greedy": 1500, "planner": 1500}, kept=40, first_cards=1, new_station=0.002),
    Round({"greedy": 6000, "planner": 3000}, kept=DECK + 5, first_cards=1, new_station=0.004),
)
POOL, FIRST_CARDS = 320, 60
LAST_DEALS = 8000
LOST_STATION = 0.02
"""In the last step, a station that no card names counts as much as a card that misses by this."""
BOTS, SEATS = ("greedy", "planner"), 4
SEED = 1000
"""The rounds take their seeds from here on. The benchmark and the tests use lower ones."""
LARGEST_DECK = 120
"""More hands than this play in groups, since each takes some megabytes."""
EQUALLY_LONG = 0.009


def numbered(hands: Sequence[Hand]) -> tuple[Duty, ...]:
    return tuple(Duty(str(n), hand) for n, hand in enumerate(hands, 1))


def equally_long(board: Board, express: Train, numbers: range) -> list[Hand]:
    """Hands that take as long under best play as one with this express.

    What they waste is left open, since whole games are the better judge.
    """
    eilzug = board.train("eilzug", "Gießen", ["Osnabrück", "Rostock"])
    freight = board.train("freight", "Saarbrücken", ["Frankfurt (Main)", "Regensburg"])
    fair = FairHands(board, FULL, first=(express, eilzug, freight), waste=math.inf)
    return list(dict.fromkeys(map(fair.hand, numbers)))


def pool(board: Board, express: Train) -> list[Hand]:
    """The hands of the first round. Some of them are also tried with the given express."""
    hands = equally_long(board, express, range(POOL))
    others = [(express, *hand[1:]) for hand in hands[:FIRST_CARDS]]
    turns = [kreuz.solve(board, hand, regret=0, progress=False).expected_turns for hand in others]
    hands += [hand for hand, its in zip(others, turns, strict=True) if abs(its / turns[0] - 1) < EQUALLY_LONG]
    return list(dict.fromkeys(hands))


def win_rates(board: Board, hands: Sequence[Hand], bot: str, deals: int, seed: int) -> dict[Hand, float]:
    """The share of its games that each hand wins when all seats have this bot."""
    rates, groups = {}, -(-len(hands) // LARGEST_DECK)
    for deck in (numbered(hands[n::groups]) for n in range(groups)):
        games, dealt = deals * len(deck) // SEATS, replace(board, printed_duties=deck)
        shares = kq.tournament("kreuz", [f"bot:{bot}"] * SEATS, games, seed=seed, board=dealt).shares("duty")
        rates |= {duty.trains: shares[duty.card].rate for duty in deck}
    return rates


def stations(hand: Hand) -> list[str]:
    return [station for train in hand for station in (train.at.ahead, *train.stops)]


def miss(played: list[tuple[int, float]]) -> float:
    """How far a hand is from the fair share, by the deals and its win rate in each round so far."""
    surplus = sum(deals * (rate - 1 / SEATS) for deals, rate in played)
    return surplus / sum(deals for deals, _ in played) if played else 0


def fairest(misses: dict[Hand, float], express: Train, this: Round) -> list[Hand]:
    """The hands with the express come first. The others share no journey, and name rare stations."""
    kept = sorted((hand for hand in misses if express in hand), key=misses.__getitem__)[: this.first_cards]
    while len(kept) < this.kept:
        taken = {train for hand in kept for train in hand}
        named = Counter(station for hand in kept for station in stations(hand))
        costs = {
            hand: its - this.new_station * sum(1 / (1 + named[station]) ** 2 for station in stations(hand))
            for hand, its in misses.items()
            if taken.isdisjoint(hand)
        }
        kept.append(min(costs, key=costs.__getitem__))
    return kept


def whole_games(board: Board, hands: Sequence[Hand], bot: str) -> tuple[np.ndarray, np.ndarray]:
    """By game and seat: the hand's place in ``hands``, and what it won."""
    games, dealt = LAST_DEALS * len(hands) // SEATS, replace(board, printed_duties=numbered(hands))
    rows = kq.tournament("kreuz", [f"bot:{bot}"] * SEATS, games, SEED + len(ROUNDS), board=dealt).rows()
    cards, won = np.array([(int(row["duty"]) - 1, row["won"]) for row in rows]).T.reshape(2, games, SEATS)
    return cards.astype(int), won


def thinned(hands: Sequence[Hand], tournaments: list[tuple[np.ndarray, np.ndarray]]) -> list[Hand]:
    """Drop hands one by one, but not the first, until they are a deck.

    A hand's wins depend on which rivals get in its way. So a deck is judged by the games among its own hands.
    """

    def unfairness(deck: list[int]) -> float:
        named = {station for n in deck for station in stations(hands[n])}
        total = -len(named) * LOST_STATION**4
        for cards, won in tournaments:
            own = np.isin(cards, deck).all(axis=1)
            dealt = cards[own].ravel()
            rates = np.bincount(dealt, won[own].ravel())[deck] / np.bincount(dealt)[deck]
            total += ((rates - 1 / SEATS) ** 4).sum()  # the fourth power, since the worst cards matter
        return total

    deck = list(range(len(hands)))
    while len(deck) > DECK:
        deck = min(([n for n in deck if n != dropped] for dropped in deck[1:]), key=unfairness)
    return [hands[n] for n in deck]


def full_game(board: Board) -> list[Hand]:
    express = board.train("express", "München", ["Fulda", "Erfurt", "Berlin"])
    hands, played = pool(board, express), defaultdict[tuple[Hand, str], list[tuple[int, float]]](list)
    decks: list[list[Hand]] = []
    for seed, this in enumerate(ROUNDS, SEED):
        taken = {train for hand in hands for train in hand}
        hands += filter(taken.isdisjoint, equally_long(board, express, this.joining))
        for bot, deals in this.deals.items():
            for hand, rate in win_rates(board, hands, bot, deals, seed).items():
                played[hand, bot].append((deals, rate))
        if this is ROUNDS[-1]:  # a hand of the first deck may be the only one with some station
            hands = list(dict.fromkeys([*hands, *decks[0]]))
        misses = {hand: math.hypot(*(miss(played[hand, bot]) for bot in BOTS)) for hand in hands}
        hands = fairest(misses, express, this)
        decks += [list(hands)] if len(hands) == DECK else []
        worst = max(misses[hand] for hand in hands)
        print(f"{len(hands)} of {len(misses)} kept, which miss by at most {worst:.1%}", flush=True)
    return thinned(hands, [whole_games(board, hands, bot) for bot in BOTS])


def main() -> None:
    board = kreuz.load_board()
    if sys.argv[1:] == ["short"]:
        name, hands = "short_game", list[Hand](zip(short_journeys(board)))
    else:
        name, hands = "duties", full_game(board)
    with (shipped("board_data") / f"kreuz/{name}.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(duty_rows(numbered(hands)))


if __name__ == "__main__":
    main()

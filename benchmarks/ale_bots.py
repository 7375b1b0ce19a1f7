"""How good the bots and the coach of Heaven & Ale are.

Give the names of the parts to run; without any, all run. ``--share 0.1`` plays a tenth of the games.
"""

import argparse
import time
from collections import Counter, defaultdict

import numpy as np

import kq_notebooks as kq
from kq_notebooks.ale.analysis import coach
from kq_notebooks.ale.analysis.search import forecast
from kq_notebooks.ale.rules.position import Phase
from kq_notebooks.core.coach import Depth
from kq_notebooks.core.results import wilson
from kq_notebooks.games import GAMES

from .judging import decisions, print_bands, print_times, seconds, summary

SEED = 20_000
"""No weights or settings were chosen on the seeds from here up."""
VARIANTS = {"with the expansion": True, "base game": False}


def timed(name, by_turn):
    """The bot, which adds up its time for each turn."""

    def bot(state, rng):
        start = time.process_time()
        action = GAMES["ale"].game.bots[name](state, rng)
        by_turn[state.turn] += time.process_time() - start
        return action

    return bot


def contest(names, games, variant):
    """The first bot takes each seat in turn."""
    wins, rows, turns = 0, defaultdict(list), []
    for game in range(games):
        seat, by_turn = game % len(names), Counter()
        bots = [f"bot:{name}" for name in names[1:]]
        bots.insert(seat, timed(names[0], by_turn))
        match = kq.Match("ale", bots, SEED + game, expansion=VARIANTS[variant])
        match.run()
        end = match.state
        wins += (seat in end.winners) / len(end.winners)
        turns += by_turn.values()
        for each, player in enumerate(end.players):
            score, tiles = end.score(each), sum(map(bool, player.garden))
            counts = tiles, len(player.sheds), len(player.discs), len(player.barrels), score.inns
            lowest = min(score.markers)
            rows[names[each != seat]].append((score.total, lowest, lowest > 0, *counts))
    print(f"{' against '.join(dict.fromkeys(names))}, {len(names)} players, {variant}, {games} games")
    if names[0] != names[1]:
        low, high = wilson(wins, games)
        print(f"  {names[0]} wins {wins / games:.1%} ({low:.1%} to {high:.1%})")
    for name, found in rows.items():
        line = "{:.1f} VP, lowest marker {:.1f} (on the track in {:.0%}), {:.1f} tiles, {:.1f} sheds, "
        line += "{:.1f} discs, {:.1f} barrels, {:.1f} VP from the inns"
        print(f"  {name}:", line.format(*np.mean(found, 0)))
    print(f"  a turn of {names[0]}: mean {np.mean(turns):.3f} s, slowest {max(turns):.2f} s", flush=True)


def beginners(scaled):
    for variant in VARIANTS:
        contest(["greedy", "random"], scaled(200), variant)


def duel(scaled):
    contest(["strong", "greedy"], scaled(200), "with the expansion")


def base_duel(scaled):
    contest(["strong", "greedy"], scaled(200), "base game")


def crowd(scaled):
    for variant in VARIANTS:
        contest(["strong", *["greedy"] * 3], scaled(60), variant)


def scores(scaled):
    """Each bot among its like."""
    for name, games in ("random", 100), ("greedy", 40), ("strong", 10):
        for seats in 2, 4:
            for variant in VARIANTS:
                contest([name] * seats, scaled(games), variant)


def played(name, seats, games):
    """Every other game has the expansion."""
    for seed in range(SEED, SEED + games):
        match = kq.Match("ale", [f"bot:{name}"] * seats, seed, expansion=bool(seed % 2))
        match.run()
        yield match


def prospects(scaled):
    """The estimate before each turn, less the final score."""
    for seats, games in (2, scaled(100)), (4, scaled(30)):
        errors = defaultdict(list)
        for match in played("greedy", seats, games):
            totals = forecast([match.state])[0]
            for state in (state for state in decisions(match) if state.phase is Phase.MOVE):
                errors[state.round].extend(forecast([state])[0].clip(0) - totals)
        print(f"{seats} × greedy, {games} games")
        for number, found in errors.items():
            print(f"  round {number}: off by {np.abs(found).mean():.1f} VP, bias {np.mean(found):+.1f}")


def calibration(scaled):
    for name, seats, games in (
        ("greedy", 2, scaled(400)),
        ("greedy", 4, scaled(60)),
        ("strong", 2, scaled(40)),
    ):
        print(f"{seats} × {name}, {games} games")
        print_bands(coach.analyse, played(name, seats, games), positions=8)


def times(scaled):
    for seats in 2, 4:
        states = [state for match in played("greedy", seats, scaled(4)) for state in decisions(match)[::5]]
        print(
            f"{seats} seats, strong:", summary([seconds(coach.analyse, state, Depth.BOT) for state in states])
        )
        print_times(coach.analyse, states)


if __name__ == "__main__":
    every = (beginners, duel, base_duel, crowd, scores, prospects, calibration, times)
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(parts))
    parser.add_argument("--share", type=float, default=1)
    given = parser.parse_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for name in given.parts or parts:
        print(f"== {name}", flush=True)
        parts[name](lambda games: max(2, round(games * given.share)))

"""How Vom Kap bis Kairo plays with our cards, and how good its bots and its coach are.

Give the names of the parts to run; without any, all run. ``--share 0.1`` plays a tenth of the games.
"""

import argparse
from itertools import permutations, product

import numpy as np

import kq_notebooks as kq
from kq_notebooks import kairo
from kq_notebooks.core.coach import Depth
from kq_notebooks.core.results import wilson
from kq_notebooks.kairo.analysis.coach import analyse, greedy, strong
from kq_notebooks.kairo.analysis.valuation.bidding import bidding
from kq_notebooks.kairo.analysis.valuation.network import fitted
from kq_notebooks.kairo.analysis.valuation.positions import Positions
from kq_notebooks.kairo.analysis.valuation.simulation import Estimate, Simulation
from kq_notebooks.kairo.rules.actions import Bid
from kq_notebooks.kairo.rules.state import Phase
from tests.kairo.bidders import FixedBidders

from .judging import decisions, print_bands, print_times, seconds, summary

SEED = 20_000
"""No weights or settings were chosen on the seeds from here up."""


def share(wins, games):
    low, high = wilson(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%}) of {games}"


def contest(bots, games, **options):
    """The first bot's wins."""
    result = kq.tournament("kairo", bots, games=games, seed=SEED, jobs=1, progress=False, **options)
    assert not result.forfeits and not result.unfinished, result
    return result.wins[0]


def played(bots, games):
    for seed in range(SEED, SEED + games):
        match = kq.Match("kairo", bots, seed)
        match.run()
        yield match


def bidder(choose):
    """The strong bot with other bids."""

    def bot(state, rng):
        if state.phase is not Phase.BID:
            return strong(state, rng)
        return Bid(min(choose(state, rng), state.players[state.seat].cash))

    return bot


def settings(scaled):
    """A round robin of fixed bids and prices in the fast simulator; then greedy's weakness, in the engine."""
    entrants = np.array(list(product(range(26), (0, 10, 20, 30))))
    pairs, games = np.array(list(permutations(range(len(entrants)), 2))), scaled(20)
    opening, wins = kq.Match("kairo", ["A", "B"]).setting.start, np.zeros(len(entrants))
    for seed in range(SEED, SEED + games):
        np.add.at(wins, pairs, FixedBidders(opening, entrants[pairs], seed).run())
    for entrant in np.argsort(-wins)[:8]:
        bid, price = entrants[entrant]
        print(f"bids £{bid}, pays £{price}: {share(wins[entrant], 2 * games * (len(entrants) - 1))}")
    games, bolder = scaled(500), kairo.fixed_bidder(greedy.bid + 1, greedy.price)
    print(f"{bolder!r} beats {greedy!r}: {share(contest([bolder, greedy], games), games)}")


def cards(scaled):
    """Length, stalls and the balance of the seats."""
    for bot, games in (greedy, scaled(1000)), (strong, scaled(40)):
        for seats in 2, 3, 4:
            matches = list(played([bot] * seats, games))
            ends = [match.state for match in matches]
            turns = np.percentile([end.turn for end in ends], [5, 50, 95])
            stalled = sum(max(len(player.built) for player in end.players) < 8 for end in ends)
            dry = sum(any(state.nothing_came for state in match.tree.states()) for match in matches)
            wins = np.mean([np.isin(range(seats), end.winners) / len(end.winners) for end in ends], 0)
            bids = np.mean([end.auctions for end in ends if len(end.auctions) == 8], (0, 2))
            print(f"{seats} × {bot.__name__}, {games} games: turns (5%, median, 95%) {turns.round()}")
            print(f"  {stalled} stalled, {dry} ran out of cards; wins by seat {wins.round(3)}")
            print(f"  mean bid by auction {bids.round(1)}")


def auctions(scaled):
    """Whether bidding matters: the strong bot against itself with other bids."""
    others = {
        "always £0": lambda state, rng: 0,
        "always £13": lambda state, rng: 13,
        "£0 to £20 at random": lambda state, rng: rng.randint(0, 20),
    }
    for name, choose in others.items():
        games = scaled(200)
        print(
            f"strong beats its twin that bids {name}:", share(contest([strong, bidder(choose)], games), games)
        )


def exploits(scaled):
    """Twins of the strong bot that know how it bids."""

    def best_reply(state, rng):
        return int(bidding(state, (), 1).chances[state.seat, : state.players[state.seat].cash + 1].argmax())

    def bait(state, rng):
        """Shows a habit of £0, and outbids the answer to it at the last moment when that is believed."""
        if len(state.auctions) != 6:
            return 0 if len(state.auctions) < 6 else best_reply(state, rng)
        expected = bidding(state, ((state.seat, 0),), 1).mixtures[1 - state.seat].argmax()
        return int(bidding(state, ((1 - state.seat, int(expected)),), 1).mixtures[state.seat].argmax())

    for choose in best_reply, bait:
        games = scaled(200)
        print(f"strong against {choose.__name__}:", share(contest([strong, bidder(choose)], games), games))


def _against(rivals, games):
    print(
        f"against {len(rivals)} × {rivals[0]!r}:", share(contest([strong, *rivals], games), games), flush=True
    )


def duels(scaled):
    _against([greedy], scaled(500))
    for bid in 5, 10, 18:
        _against([kairo.fixed_bidder(bid)], scaled(500))


def crowd(scaled):
    _against([greedy] * 3, scaled(500))


def times(scaled):
    """A bid is timed without the mixture that another seat's question has left in the cache."""

    def afresh(state, depth):
        bidding.cache_clear()
        return analyse(state, depth)

    for seats in 2, 4:
        states = [state for match in played([strong] * seats, scaled(3)) for state in decisions(match)]
        print(f"{seats} seats, strong:", summary([seconds(afresh, state, Depth.BOT) for state in states]))
        print_times(afresh, states)


def calibration(scaled):
    """In games between strong bots."""
    for seats, games in (2, scaled(400)), (4, scaled(100)):
        print(f"{seats} seats, {games} games")
        print_bands(analyse, played([strong] * seats, games), positions=16)


def _one_from_each(phase, seats, games):
    for match in played([strong] * seats, games):
        states = [state for state in match.tree.states() if state.phase is phase]
        yield states[np.random.default_rng(match.seed).integers(len(states))]


def _print_coverage(name, pairs):
    """Each pair is the coach's estimate and that from whole games, which has an error too."""
    (said, error), (found, luck) = np.array(pairs).transpose(1, 2, 0)
    covered, off = abs(said - found) <= np.hypot(error, luck), np.sqrt(np.mean((said - found) ** 2))
    print(f"{name}: {covered.sum()} of {len(pairs)} covered, off by {off:.3g};", end=" ")
    print(f"said ± {np.median(error):.3g}, whole games ± {np.median(luck):.3g}", flush=True)


def chance_errors(scaled):
    """The coach's chances, against 400 simulated games from the same position."""
    for seats, positions in (2, scaled(100)), (4, scaled(30)):
        pairs = []
        for state in _one_from_each(Phase.TURN_UP, seats, positions):
            found, starts = analyse(state, Depth.QUICK), Positions.of(state).repeated(400)
            wins, leader = Simulation(fitted(seats), state, starts, SEED).run(), np.argmax(found.chances)
            pairs.append(((found.chances[leader], found.error), Estimate.of(wins[:, leader])))
        _print_coverage(f"{seats} seats", pairs)


def gap_errors(scaled):
    """The gap of a pick's or a build's worst choice, against 400 games from both with the same shuffles."""
    for seats, games in (2, scaled(100)), (4, scaled(30)):
        pairs = []
        for match in played([strong] * seats, games):
            states = [state for state in decisions(match) if _is_played_out(state)]
            state = states[np.random.default_rng(match.seed).integers(len(states))]
            best, *_, worst = kq.analyse(state).choices
            wins = [
                Simulation(fitted(seats), after, Positions.of(after).repeated(400), SEED).run()[:, state.seat]
                for after in (state.apply(best.action), state.apply(worst.action))
            ]
            pairs.append(((worst.gap, worst.gap_error), Estimate.of(wins[0] - wins[1])))
        _print_coverage(f"{seats} seats", pairs)


def _is_played_out(state):
    """Whether there is a choice, and each action leads to a position from which games can be simulated."""
    actions = () if state.phase is Phase.BID else state.legal_actions()
    return len(actions) > 1 and all(state.apply(action).phase is Phase.TURN_UP for action in actions)


def worth_errors(scaled):
    """``worth`` with its default horizon, against 1,000 games played to the end."""
    states = list(_one_from_each(Phase.BID, 2, scaled(100)))
    pairs = [(kairo.worth(state), kairo.worth(state, auctions=7, seed=1)) for state in states]
    _print_coverage("first place", [[each.places[0] for each in pair] for pair in pairs])
    _print_coverage("a pound", [[each.pound for each in pair] for pair in pairs])
    _print_coverage(
        "its prize in £", [[(each.prizes[0], each.prize_errors[0]) for each in pair] for pair in pairs]
    )


if __name__ == "__main__":
    every = (
        settings,
        cards,
        auctions,
        exploits,
        duels,
        crowd,
        times,
        calibration,
        chance_errors,
        gap_errors,
        worth_errors,
    )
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

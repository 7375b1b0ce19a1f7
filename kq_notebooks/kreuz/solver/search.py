"""Which position is best for the player who can choose: simulated games, with the plans as a first opinion.

All candidates get the same dice. Each is believed to differ from the plan's favourite as the plans say, until
its games show otherwise, and it is played for as long as it might still turn out to be the best.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...core.caching import cached_property
from ...core.coach import Depth
from ...core.progress import checkpoint
from ..rules.state import State
from .arrays import Floats
from .blockades import Blockade, Blockades
from .planning import BLOCKING_WORTH, CROWD_GWB_WORTH, blocked, is_coarse, turns_to_go
from .simulation import Simulation

_TURNS_TO_A_LOGIT = 4.0
"""A lead of so many turns is a chance of 73% between two players."""
_GAME_SCATTER = 0.2
_MODEL_ERROR = 0.01
"""Added to every error, because the simulated drivers do not play as good players do."""
_COARSE_ERROR = 0.05
"""Added in its place where plans are coarse."""
_MOST_PLAYED = 24
"""With coarse plans, a roll can have thousands of uses. Beyond the quickest few, the plans alone judge."""
_FIRST_GAMES = 32
_MOST_GAMES = 20_000
_WORTH_A_LOOK = 0.003


class Effort(NamedTuple):
    turns: int
    """The most turns to simulate. The same effort always gives the same answer."""
    turns_for_all: int
    """The turns that are first shared evenly among all candidates, however poor they look."""
    turns_for_level: int
    """The turns spent on the level of the chances, which does not change their order."""
    uncertainty: float
    """How far the plans may be wrong about a move's chance, where there is no sign of traffic."""
    race_size: int
    """The most positions of a race that is solved."""


EFFORTS = {
    Depth.BOT: Effort(25_000, 0, 0, uncertainty=0.002, race_size=6000),
    Depth.QUICK: Effort(25_000, 0, 25_000, uncertainty=0.002, race_size=6000),
    Depth.THOROUGH: Effort(450_000, 150_000, 150_000, uncertainty=0.01, race_size=160_000),
}


class Evaluation(NamedTuple):
    chances: Floats
    """By seat."""
    error: float
    delays: Floats
    """The mean turns that each seat loses to each train; shape (seats, trains)."""
    blockades: tuple[Blockade, ...]


class _Candidate:
    def __init__(self, state: State, blockades: Sequence[Blockade], nearby: Blockades) -> None:
        self.state, self.blockades, self._nearby = state, tuple(blockades), nearby
        self.wins, self.turns_simulated = np.zeros((0, len(state.players))), 0
        self._simulation: Simulation | None = None
        self._delays = np.zeros((len(state.players), sum(len(player.trains) for player in state.players)))

    @property
    def games(self) -> int:
        return len(self.wins)

    @property
    def delays(self) -> Floats:
        return self._delays / max(self.games, 1)

    def games_in(self, turns: float) -> int:
        """How many of its games take about so many turns."""
        self.play_up_to(_FIRST_GAMES)
        return min(_MOST_GAMES, max(_FIRST_GAMES, int(turns * self.games / self.turns_simulated)))

    def play_up_to(self, games: int) -> None:
        if games > self.games:
            checkpoint()
            waiting = {each[:2]: self._nearby.detours(each) for each in self.blockades}
            self._simulation = self._simulation or Simulation(self.state, waiting)
            wins, delays, turns = self._simulation.played(range(self.games, games))
            self.wins, self._delays = np.concatenate([self.wins, wins]), self._delays + delays
            self.turns_simulated += turns


def _first_opinion(position: State, seat: int) -> float:
    """The plan's turns to go. In a crowd, blocking and keeping cards gain too little for a hint to see it."""
    if len(position.players) <= 2:
        return turns_to_go(position, seat)
    return max(0, turns_to_go(position, seat, CROWD_GWB_WORTH) - BLOCKING_WORTH * blocked(position, seat))


def _blockades_of(seats: Sequence[int], state: State, nearby: Blockades, effort: Effort) -> list[Blockade]:
    """Each of these players keeps their most harmful train waiting, if the games show that this pays."""
    kept: list[Blockade] = []
    for seat in seats:
        if possible := nearby.open_to(state, seat):
            tried = [*kept, max(possible, key=nearby.harm)]
            without, with_it = _Candidate(state, kept, nearby), _Candidate(state, tried, nearby)
            games = without.games_in(effort.turns / 10)
            without.play_up_to(games)
            with_it.play_up_to(games)
            kept = tried if with_it.wins[:, seat].sum() > without.wins[:, seat].sum() else kept
    return kept


def _error(candidate: _Candidate) -> float:
    """Half the width of a 95% interval. Few games can agree by chance, so some scatter is assumed."""
    wins, of_model = candidate.wins, _COARSE_ERROR if is_coarse(candidate.state) else _MODEL_ERROR
    return 2 * math.sqrt((wins.var(axis=0).max() + _GAME_SCATTER**2 / len(wins)) / len(wins)) + of_model


def _shares(chances: Floats) -> Floats:
    """With the luck taken off, a mean can lie a little outside 0 and 1."""
    clipped = chances.clip(0, 1)
    shares: Floats = clipped / clipped.sum()
    return shares


def outlook(state: State, effort: Effort) -> Evaluation:
    """Evaluate a position before a roll."""
    nearby = Blockades(state)
    only = _Candidate(state, _blockades_of(range(len(state.players)), state, nearby, effort), nearby)
    only.play_up_to(only.games_in(effort.turns_for_level))
    return Evaluation(_shares(only.wins.mean(axis=0)), _error(only), only.delays, only.blockades)


class Search:
    def __init__(self, before: State, positions: Sequence[State], effort: Effort) -> None:
        """``positions`` are those that the turn can end in, each before the next player's roll."""
        self._seat, self._effort, self._nearby = before.seat, effort, Blockades(before)
        self._turns = {id(position): _first_opinion(position, before.seat) for position in positions}
        ranked = sorted(positions, key=lambda position: round(self._turns[id(position)], 9))
        favourite, played = ranked[0], set(map(id, ranked[:_MOST_PLAYED] if is_coarse(before) else ranked))
        rivals = [seat for seat in range(len(before.players)) if seat != before.seat]
        theirs = _blockades_of(rivals, favourite, self._nearby, effort)

        def variants_of(position: State) -> list[_Candidate]:
            own = self._nearby.open_to(position, before.seat) if id(position) in played else []
            choices = theirs, *([*theirs, each] for each in own)
            return [_Candidate(position, blockades, self._nearby) for blockades in choices]

        self._variants = [variants_of(position) for position in positions]
        self._favourite = next(each[0] for each in self._variants if each[0].state is favourite)
        self._favourite.play_up_to(_FIRST_GAMES)
        everybody = [each for variants in self._variants for each in variants]
        quickest: dict[tuple[Blockade, ...], _Candidate] = {}
        for each in sorted(everybody, key=lambda each: round(self._turns[id(each.state)], 9)):
            quickest.setdefault(each.blockades, each)
        # Each is compared with the quickest that has the same blockades, and that with the favourite.
        self._model = {
            each: self._favourite if each is quickest[each.blockades] else quickest[each.blockades]
            for each in everybody
        }
        self._opinions = {each: self._opinion(each) for each in everybody}
        self._run([each for each in everybody if id(each.state) in played])
        self._level_error = _error(self._favourite)

    def _opinion(self, candidate: _Candidate) -> tuple[float, float]:
        """What the plans expect it to gain over its model, and the standard deviation of that."""
        seat, favourite, model = self._seat, self._favourite, self._model[candidate]
        chance = min(0.98, max(0.02, favourite.wins[:, seat].mean()))
        own_turns = self._turns[id(model.state)]
        lost = (self._turns[id(candidate.state)] - own_turns) / min(_TURNS_TO_A_LOGIT, 0.5 + 0.7 * own_turns)
        gain = chance / (chance + (1 - chance) * math.exp(min(lost, 50))) - chance
        uncertainties = [
            self._effort.uncertainty,
            0.05 * favourite.delays[seat].sum(),
            0.03 * sum(map(self._nearby.harm, set(candidate.blockades) - set(model.blockades))),
            0.02 * (candidate.state.players[seat].gwb != model.state.players[seat].gwb),
            0.02 * max(0, 1 - self._fewest_turns / 10),  # near the end, it is not the mean that counts
        ]
        openness = 4 * chance * (1 - chance)
        return gain, math.hypot(0.3 * gain, openness * math.hypot(*uncertainties))

    @property
    def _racing(self) -> list[int]:
        state = self._favourite.state
        return [seat for seat in range(len(state.players)) if seat not in state.finished]

    @cached_property
    def _fewest_turns(self) -> float:
        return min(turns_to_go(self._favourite.state, seat) for seat in self._racing)

    def _step(self, candidate: _Candidate) -> tuple[float, float]:
        """Its gain over its model, with the standard deviation: prior and games, weighted by precision."""
        (gain, uncertainty), games = self._opinions[candidate], candidate.games
        if candidate is self._favourite:
            return 0, 0
        if not games:
            return gain, uncertainty
        gains = candidate.wins[:, self._seat] - self._model[candidate].wins[:games, self._seat]
        variance = (gains.var() + _GAME_SCATTER**2 / games) / games
        surprise = (gains.mean() - gain) ** 2 - 6 * variance  # above 0, the opinion was plainly wrong
        weight = max(uncertainty**2, surprise) / (max(uncertainty**2, surprise) + variance)
        return gain + weight * (gains.mean() - gain), math.sqrt(weight * variance)

    def _belief(self, candidate: _Candidate) -> tuple[float, float]:
        """Its gain over the favourite, and the standard deviation of that."""
        (gain, uncertainty), (before, its_uncertainty) = (
            self._step(candidate),
            self._step(self._model[candidate]),
        )
        return before + gain, math.hypot(uncertainty, its_uncertainty)

    def _run(self, everybody: list[_Candidate]) -> None:
        effort = self._effort
        if effort.turns_for_all:
            games = self._favourite.games_in(effort.turns_for_all / len(everybody))
            for candidate in everybody:
                candidate.play_up_to(games)
        while sum(each.turns_simulated for each in everybody) < effort.turns:
            unsure = self._least_sure(everybody)
            if not unsure or unsure.games >= _MOST_GAMES:
                break
            games = max(_FIRST_GAMES, unsure.games * 3 // 2)
            for candidate in self._favourite, self._model[unsure], unsure:
                candidate.play_up_to(games)
        self._favourite.play_up_to(self._favourite.games_in(effort.turns_for_level))

    def _least_sure(self, everybody: list[_Candidate]) -> _Candidate | None:
        """The candidate whose games would best separate the leader from its nearest rival, if any could."""
        steps = {each: self._step(each) for each in everybody}
        chains = {each: {each, self._model[each]} for each in everybody}
        gains = {each: sum(steps[link][0] for link in {each, self._model[each]}) for each in everybody}
        best = max(everybody, key=gains.__getitem__)
        between = {each: sorted(chains[each] ^ chains[best], key=everybody.index) for each in everybody}
        hopes = {
            each: gains[each] - gains[best] + 2 * math.hypot(*(steps[link][1] for link in between[each]))
            for each in everybody
        }
        rival = max(everybody, key=hopes.__getitem__)
        return max(between[rival], key=lambda link: steps[link][1]) if hopes[rival] > _WORTH_A_LOOK else None

    def evaluations(self) -> list[Evaluation]:
        """One for each position."""
        return [self._evaluation(max(each, key=lambda one: self._belief(one)[0])) for each in self._variants]

    def _evaluation(self, candidate: _Candidate) -> Evaluation:
        """A candidate's chances. The rivals share what is left as they did in its games."""
        favourite, (gain, uncertainty) = self._favourite, self._belief(candidate)
        own = min(0.999, max(0.001, favourite.wins[:, self._seat].mean() + gain))  # only a proof is sure
        rest = (candidate if candidate.games else favourite).wins.mean(axis=0).clip(0)
        rest[self._racing] += 1e-9
        rest[self._seat] = 0
        chances = rest / rest.sum() * (1 - own)
        chances[self._seat] = own
        return Evaluation(
            chances, math.hypot(self._level_error, 2 * uncertainty), candidate.delays, candidate.blockades
        )

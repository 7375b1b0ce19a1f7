"""Many games between bots, with the seats rotated."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

from .checks import instance, whole_number
from .errors import BadArgument, BotError
from .match import Match, Setting, derive
from .pictured import Pictured
from .progress import progress_bar
from .text import Text

_Z = NormalDist().inv_cdf(0.975)
_GAMES_A_TASK = 10


class Outcome(NamedTuple):
    winners: tuple[int, ...]
    """Entrants; none if the game reached the turn limit."""
    forfeit: str | None = None


def wilson(wins: float, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a share."""
    middle, scale = wins + _Z**2 / 2, games + _Z**2
    reach = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max((middle - reach) / scale, 0), min((middle + reach) / scale, 1)


@dataclass(frozen=True, repr=False)
class Result(Pictured):
    """Everything is in the entrants' order. A shared win is split."""

    names: tuple[str, ...]
    games: int
    wins: tuple[float, ...]
    unfinished: int
    """Games that reached the turn limit. Nobody wins them."""
    forfeits: tuple[str, ...]
    """A message for each game that a bot lost by raising or by an illegal action. The others share those."""

    @property
    def win_rates(self) -> list[float]:
        return [wins / self.games for wins in self.wins]

    @property
    def intervals(self) -> list[tuple[float, float]]:
        return [wilson(min(wins, self.games), self.games) for wins in self.wins]

    def __repr__(self) -> str:
        width = max(map(len, self.names))
        lines = [str(Text("core.tournament.games", n=self.games))] + [
            f"{name:{width}}  {rate:6.1%}  ({low:.1%} to {high:.1%})"
            for name, rate, (low, high) in zip(self.names, self.win_rates, self.intervals, strict=True)
        ]
        if self.unfinished:
            lines.append(str(Text("core.tournament.unfinished", n=self.unfinished)))
        if self.forfeits:
            lines.append(str(Text("core.tournament.forfeits", n=len(self.forfeits), first=self.forfeits[0])))
        return "\n".join(lines)


def tournament(model: Match, games: int, jobs: int | None, max_turns: int, progress: bool) -> Result:
    """Every game begins where the model stands."""
    from joblib import Parallel, delayed

    if person := next((player for player in model.setting.players if not player.bot), None):
        raise BadArgument(Text("core.tournament.person", name=person.name))
    numbers = range(whole_number(games, "games", 1, 10**7))
    if jobs is not None and jobs != -1:
        jobs = whole_number(jobs, "jobs", 1, 10_000)
    setting = model.setting._replace(start=model.state)
    max_turns = whole_number(max_turns, "max_turns", 1, 10**9)
    batches = (numbers[first : first + _GAMES_A_TASK] for first in numbers[::_GAMES_A_TASK])
    tasks = (delayed(_play_all)(batch, setting, max_turns) for batch in batches)
    outcomes: list[Outcome] = []
    with progress_bar(
        len(numbers), Text("core.tournament.playing"), instance(progress, bool, "progress")
    ) as advance_to:
        for batch in Parallel(n_jobs=jobs, return_as="generator")(tasks):
            outcomes += batch
            advance_to(len(outcomes))
    wins = [
        math.fsum(1 / len(winners) for winners, _ in outcomes if entrant in winners)
        for entrant in range(len(model.names))
    ]
    unfinished = sum(not winners for winners, _ in outcomes)
    return Result(model.names, len(numbers), tuple(wins), unfinished, tuple(f for _, f in outcomes if f))


def _play_all(numbers: range, setting: Setting, max_turns: int) -> list[Outcome]:
    return [_play(number, setting, max_turns) for number in numbers]


def _play(number: int, setting: Setting, max_turns: int) -> Outcome:
    """Each deal is played once in every rotation, so that all entrants get the same seats and cards."""
    players = setting.players
    deal, shift = divmod(number, len(players))
    order = [(seat + shift) % len(players) for seat in range(len(players))]
    seated = tuple(players[entrant] for entrant in order)
    match = Match(setting._replace(players=seated, seed=derive(setting.seed, "deal", deal)))
    try:
        match.run(max_turns)
    except BotError as error:
        others = tuple(entrant for entrant in order if entrant != order[match.state.seat])
        return Outcome(others, str(Text("core.tournament.forfeit", game=number + 1, fault=error.reason)))
    return Outcome(tuple(order[seat] for seat in match.state.winners))

"""Many games between bots, with the seats rotated."""

import math
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from numbers import Real
from pickle import PicklingError
from statistics import NormalDist, fmean
from typing import NamedTuple

from .checks import instance, language, shown, whole_number
from .errors import BadArgument, BotError
from .match import Match, Setting, derive
from .pictured import Pictured
from .players import bot_name
from .progress import progress_bar
from .referee import Foul, Stopped, Timer, code_version, supervised, watched
from .text import LANGUAGES, Text

_Z = NormalDist().inv_cdf(0.975)
_GAMES_A_TASK = 10


class Forfeit(NamedTuple):
    """A game that an entrant has lost by a fault of its bot."""

    entrant: int
    words: dict[str, str]
    """By language. What a bot returned or raised may be unable to travel between processes."""


class Outcome(NamedTuple):
    """The result of one game."""

    winners: tuple[int, ...]
    """Entrants; none if the game reached the turn limit."""
    seats: tuple[int, ...] = ()
    """Those of the winners, if the game was played to its end."""
    turns: int = 0
    forfeit: Forfeit | None = None


def wilson(wins: float, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a share."""
    wins = min(wins, games)  # the parts of shared wins can add up to a hair more
    middle, scale = wins + _Z**2 / 2, games + _Z**2
    reach = _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max((middle - reach) / scale, 0), min((middle + reach) / scale, 1)


def _share(wins: float, games: int) -> str:
    low, high = wilson(wins, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"


@dataclass(frozen=True, repr=False)
class Result(Pictured):
    """The result of a tournament. Everything is in the entrants' order, and a shared win is split."""

    names: tuple[str, ...]
    games: int
    wins: tuple[float, ...]
    unfinished: int
    """Games that reached the turn limit. Nobody wins them."""
    wins_by_seat: tuple[float, ...]
    """By seat instead, and only of the games that were played to their end."""
    lengths: tuple[int, ...]
    """The turns that each of those games took."""
    _forfeits: tuple[Forfeit, ...] = field(hash=False)

    @property
    def forfeits(self) -> tuple[str, ...]:
        """A message for each game that a bot lost by a fault. The others share those."""
        return tuple(each.words["en"] for each in self._forfeits)

    def faults(self, lang: str = "en") -> dict[str, str]:
        """For each faulty entrant's name, how many games it forfeited, and why the first.

        Args:
            lang: ``"en"`` or ``"de"``.

        Raises:
            KqError: There is no such language.

        >>> kq.tournament("kairo", [lambda state, rng: 1 / 0, "bot:greedy"], games=2, progress=False).faults()
        {'<lambda>': 'Games forfeited: 2. Game 1: <lambda> failed with ZeroDivisionError: division by zero'}
        """
        lang, found = language(lang), {}
        for entrant, name in enumerate(self.names):
            if own := [each.words[lang] for each in self._forfeits if each.entrant == entrant]:
                found[name] = Text("core.tournament.forfeits", n=len(own), first=own[0]).say(lang)
        return found

    @property
    def win_rates(self) -> list[float]:
        return [wins / self.games for wins in self.wins]

    @property
    def intervals(self) -> list[tuple[float, float]]:
        return [wilson(wins, self.games) for wins in self.wins]

    def __repr__(self) -> str:
        width = max(map(len, self.names))
        lines = [str(Text("core.tournament.games", n=self.games))] + [
            f"{name:{width}}  {_share(wins, self.games)}"
            for name, wins in zip(self.names, self.wins, strict=True)
        ]
        if self.lengths:
            shares = ", ".join(_share(wins, len(self.lengths)) for wins in self.wins_by_seat)
            turns = {
                "mean": round(fmean(self.lengths)),
                "least": min(self.lengths),
                "most": max(self.lengths),
            }
            lines.append(str(Text("core.tournament.seats", shares=shares, **turns)))
        if self.unfinished:
            lines.append(str(Text("core.tournament.unfinished", n=self.unfinished)))
        return "\n".join([*lines, *self.faults().values()])


def tournament(
    model: Match, games: int, jobs: int | None, max_turns: int, max_seconds: float, progress: bool
) -> Result:
    """Play the games in batches on joblib. Every game begins where the model stands."""
    from joblib import Parallel, delayed

    if person := next((player for player in model.setting.players if not player.bot), None):
        raise BadArgument(Text("core.tournament.person", name=person.name))
    numbers = range(whole_number(games, "games", 1, 10**7))
    if jobs is not None and jobs != -1:
        jobs = whole_number(jobs, "jobs", 1, 10_000)
    setting = model.setting._replace(start=model.state)
    max_turns = whole_number(max_turns, "max_turns", 1, 10**9)
    if isinstance(max_seconds, bool) or not isinstance(max_seconds, Real) or not max_seconds > 0:
        raise BadArgument(Text("core.tournament.bad_seconds", given=shown(max_seconds)))
    is_timed = math.isfinite(max_seconds) and not all(
        bot_name(setting.game, each) for each in setting.players
    )
    play = partial(_play_batch, setting, max_turns, max_seconds, code_version() if is_timed else None)
    tasks = (delayed(play)(numbers[first : first + _GAMES_A_TASK]) for first in numbers[::_GAMES_A_TASK])
    outcomes: list[Outcome] = []
    label = Text("core.tournament.playing")
    with progress_bar(len(numbers), label, instance(progress, bool, "progress")) as advance_to:
        try:
            for batch, printed in Parallel(n_jobs=jobs, return_as="generator")(tasks):
                print(printed, end="")
                outcomes += batch
                advance_to(len(outcomes))
        except PicklingError as error:
            raise BadArgument(Text("core.tournament.cannot_travel")) from error
    return _result(model.names, outcomes)


def _result(names: tuple[str, ...], outcomes: list[Outcome]) -> Result:
    def shared_out(winners: list[tuple[int, ...]]) -> tuple[float, ...]:
        return tuple(math.fsum(1 / len(each) for each in winners if n in each) for n in range(len(names)))

    return Result(
        names,
        games=len(outcomes),
        wins=shared_out([each.winners for each in outcomes]),
        unfinished=sum(not each.winners for each in outcomes),
        wins_by_seat=shared_out([each.seats for each in outcomes]),
        lengths=tuple(each.turns for each in outcomes if each.seats),
        _forfeits=tuple(each.forfeit for each in outcomes if each.forfeit),
    )


def _play_batch(
    setting: Setting, max_turns: int, max_seconds: float, version: float | None, numbers: range
) -> tuple[list[Outcome], str]:
    """The outcomes, and what the bots printed in a worker. Without a ``version`` no bot needs timing."""
    play = partial(_play, setting, max_turns)
    if version is None:
        return [play(number, nullcontext) for number in numbers], ""
    results, printed = supervised(play, numbers, max_seconds, version)
    outcomes = [
        _stopped(setting, number, each, max_seconds) if isinstance(each, Stopped) else each
        for number, each in zip(numbers, results, strict=True)
    ]
    return outcomes, printed


def _seating(setting: Setting, number: int) -> list[int]:
    """The entrant in each seat of this game."""
    return [(seat + number) % len(setting.players) for seat in range(len(setting.players))]


def _play(setting: Setting, max_turns: int, number: int, timer: Timer) -> Outcome:
    """Each game has its own deal, because equal bots would play a shared one alike from every seat."""
    players = [each if bot_name(setting.game, each) else watched(each, timer) for each in setting.players]
    order = _seating(setting, number)
    seated = tuple(players[entrant] for entrant in order)
    match = Match(setting._replace(players=seated, seed=derive(setting.seed, "deal", number)))
    try:
        match.run(max_turns)
    except (BotError, Foul) as error:
        return _forfeited(number, order, match.state.seat, error.args[0])
    seats = match.state.winners
    return Outcome(tuple(order[seat] for seat in seats), seats, match.state.turn)


def _stopped(setting: Setting, number: int, stop: Stopped, max_seconds: float) -> Outcome:
    order = _seating(setting, number)
    facts = {"name": setting.players[order[stop.seat]].name, "seconds": f"{max_seconds:g}"}
    fault = Text("core.tournament.slow" if stop.was_too_slow else "core.tournament.crash", **facts)
    return _forfeited(number, order, stop.seat, fault)


def _forfeited(number: int, order: list[int], seat: int, fault: Text) -> Outcome:
    message = Text("core.tournament.forfeit", game=number + 1, fault=fault)
    forfeit = Forfeit(order[seat], {lang: message.say(lang) for lang in LANGUAGES})
    return Outcome(tuple(entrant for entrant in order if entrant != forfeit.entrant), forfeit=forfeit)

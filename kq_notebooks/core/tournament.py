"""Many games between bots, with the seats rotated."""

import math
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from pickle import PicklingError
from typing import Any, NamedTuple

import numpy as np

from .checks import instance, is_number, shown, whole_number
from .errors import BadArgument, BotError
from .game import Played
from .match import Match, Setting, derive
from .players import bot_name
from .progress import progress_bar
from .referee import Foul, Stopped, Timer, code_version, supervised, watched
from .results import Forfeit, Result, seating
from .text import LANGUAGES, Text

_GAMES_A_TASK, _FAST_GAMES_A_TASK = 10, 10_000
_WORTH_COMPILING = 100
"""Fewer games than this are played in the engine, which has the same results and needs no compiler."""


class Outcome(NamedTuple):
    """One game that the engine has played."""

    won: list[float]
    """By seat."""
    turns: int = 0
    facts: Sequence[Mapping[str, object]] = ()
    forfeit: Forfeit | None = None
    history: bytes | None = None
    """Its actions, compressed. They are kept if a user's function took part, which may not repeat itself."""


class Batch(NamedTuple):
    played: Played
    forfeits: dict[int, Forfeit]
    """By game, as is the next."""
    histories: dict[int, bytes]
    printed: str = ""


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
    if not (is_number(max_seconds) and max_seconds > 0):
        raise BadArgument(Text("core.tournament.bad_seconds", given=shown(max_seconds)))
    if len(numbers) >= _WORTH_COMPILING and setting.game.is_fast(setting.start, _bots(setting)):
        play, size = partial(_play_fast, setting, max_turns), _FAST_GAMES_A_TASK
    else:
        version = code_version() if math.isfinite(max_seconds) and _has_functions(setting) else None
        play, size = partial(_play_batch, setting, max_turns, max_seconds, version), _GAMES_A_TASK
    tasks = (delayed(play)(numbers[first : first + size]) for first in numbers[::size])
    batches: list[Batch] = []
    label = Text("core.tournament.playing")
    with progress_bar(len(numbers), label, instance(progress, bool, "progress")) as advance_to:
        try:
            for batch in Parallel(n_jobs=jobs, return_as="generator")(tasks):
                print(batch.printed, end="")
                batches.append(batch)
                advance_to(min(size * len(batches), len(numbers)))
        except PicklingError as error:
            raise BadArgument(Text("core.tournament.cannot_travel")) from error
    played, forfeits, histories, _ = _joined(batches)
    return Result(model.names, played, forfeits, partial(_replay, type(model), setting, max_turns, histories))


def _bots(setting: Setting) -> list[Any]:
    return [player.bot for player in setting.players]


def _has_functions(setting: Setting) -> bool:
    """Whether a user's own function plays."""
    return not all(bot_name(setting.game, player) for player in setting.players)


def _joined(batches: Sequence[Batch]) -> Batch:
    """The batches as one. A game whose process was stopped has None for the game's own columns."""
    each = [batch.played for batch in batches]
    facts = {
        name: np.concatenate([its.facts.get(name, np.full(its.won.shape, None)) for its in each])
        for name in dict.fromkeys(name for its in each for name in its.facts)
    }
    played = Played(
        np.concatenate([its.won for its in each]), np.concatenate([its.turns for its in each]), facts
    )
    forfeits = {number: forfeit for batch in batches for number, forfeit in batch.forfeits.items()}
    return Batch(
        played, forfeits, {number: its for batch in batches for number, its in batch.histories.items()}
    )


def _setting_of(setting: Setting, number: int) -> Setting:
    """Each game has its own deal, because equal bots would play a shared one alike from every seat."""
    (order,) = seating([number], len(setting.players))
    seated = tuple(setting.players[entrant] for entrant in order)
    return setting._replace(players=seated, seed=derive(setting.seed, "deal", number))


def _replay(
    kind: type[Match], setting: Setting, max_turns: int, histories: Mapping[int, bytes], number: int
) -> Match:
    match = kind.begun(_setting_of(setting, number))
    if number not in histories:
        match.run(max_turns)
        return match
    if not (actions := zlib.decompress(histories[number]).decode().splitlines()):
        raise BadArgument(Text("core.tournament.lost", n=number))
    for action in actions:
        match.play(action)
    return match


def _play_fast(setting: Setting, max_turns: int, numbers: range) -> Batch:
    seeds, seats = [derive(setting.seed, "deal", n) for n in numbers], seating(numbers, len(setting.players))
    played = setting.game.play_fast(setting.start, _bots(setting), seeds, seats, max_turns)
    for row in np.flatnonzero(played.turns < 0):
        played.won[row], played.turns[row], *_ = _play(setting, max_turns, numbers[row], nullcontext)
    return Batch(played, {}, {})


def _play_batch(
    setting: Setting, max_turns: int, max_seconds: float, version: float | None, numbers: range
) -> Batch:
    """Play in the engine. With the ``version`` of the loaded code, the bots are timed in a worker process."""
    play, batches = partial(_play, setting, max_turns), []
    results, printed = (
        supervised(play, numbers, max_seconds, version)
        if version
        else ([play(n, nullcontext) for n in numbers], "")
    )
    for number, each in zip(numbers, results, strict=True):
        won, turns, facts, forfeit, history = (
            _stopped(setting, number, each, max_seconds) if isinstance(each, Stopped) else each
        )
        columns = {
            name: np.array([[its[name] for its in facts]], object) for name in (facts[0] if facts else ())
        }
        played = Played(np.array([won]), np.array([turns]), columns)
        batches.append(
            Batch(played, {number: forfeit} if forfeit else {}, {number: history} if history else {})
        )
    return _joined(batches)._replace(printed=printed)


def _play(setting: Setting, max_turns: int, number: int, timer: Timer) -> Outcome:
    own, game = _setting_of(setting, number), setting.game
    players = tuple(each if bot_name(game, each) else watched(each, timer) for each in own.players)
    match, seats = Match(own._replace(players=players)), range(len(players))
    try:
        match.run(max_turns)
        winners = match.state.winners
        outcome = Outcome([(seat in winners) / max(len(winners), 1) for seat in seats])
    except (BotError, Foul) as error:
        outcome = _forfeited(setting, number, match.state.seat, error.args[0])
    first = next((state for state in match.tree.states() if state.turn), match.state)
    return outcome._replace(
        turns=match.state.turn,
        facts=[game.facts(first, match.state, seat) for seat in seats],
        history=_packed(match.history) if _has_functions(setting) else None,
    )


def _packed(history: Iterable[object]) -> bytes:
    return zlib.compress("\n".join(map(str, history)).encode())


def _stopped(setting: Setting, number: int, stop: Stopped, max_seconds: float) -> Outcome:
    """The game's actions have been lost with its process."""
    facts = {"name": _setting_of(setting, number).players[stop.seat].name, "seconds": f"{max_seconds:g}"}
    fault = Text("core.tournament.slow" if stop.was_too_slow else "core.tournament.crash", **facts)
    return _forfeited(setting, number, stop.seat, fault)._replace(history=_packed(()))


def _forfeited(setting: Setting, number: int, seat: int, fault: Text) -> Outcome:
    """The other seats share the win."""
    message, seats = Text("core.tournament.forfeit", game=number + 1, fault=fault), len(setting.players)
    forfeit = Forfeit(int(seating([number], seats)[0, seat]), {lang: message.say(lang) for lang in LANGUAGES})
    return Outcome([(other != seat) / (seats - 1) for other in range(seats)], forfeit=forfeit)

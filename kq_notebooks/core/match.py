"""A game in progress: its players, its seed and its history."""

import hashlib
import inspect
import os
import random
import secrets
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, Literal, Self

from . import saves
from .checks import file_path, language, one_of, whole_number
from .errors import BadArgument, BotError, IllegalAction
from .game import Bot, Chance, Game, State, Step
from .players import Player, seat_players
from .positions import Position, as_position, written
from .text import Text, joined

MAX_SEED = 2**128
MAX_TURNS = 100_000


def derive(seed: int, purpose: str, count: int) -> int:
    """64 random bits that depend on these three alone, on every machine."""
    return int.from_bytes(hashlib.blake2b(f"{seed} {purpose} {count}".encode(), digest_size=8).digest())


class Match:
    _position: Position | None = None
    """What the first state was made from, unless the game began with its usual set-up."""

    def __init__(
        self, game: Game[Any], players: Iterable[str | Bot | Player], seed: int | None = None, **options: Any
    ) -> None:
        seated = seat_players(game, players)
        known = [*list(inspect.signature(game.start).parameters)[1:], "position"]
        options = {one_of(name, known, Text("core.what.option")): value for name, value in options.items()}
        seed = secrets.randbelow(10**9) if seed is None else seed
        position = as_position(options.pop("position", None))
        start = game.start(len(seated), **options)
        if position:
            start = game.placed(start, position.checked(game.name, len(seated)))
        self._begin(game, seated, seed, start)
        self._position = position
        for line in position.then if position else ():
            with line.blamed():
                self.play(line.value)

    @classmethod
    def _from(cls, game: Game[Any], players: tuple[Player, ...], seed: int, start: State[Any]) -> Self:
        match = cls.__new__(cls)
        match._begin(game, players, seed, start)
        return match

    def _begin(self, game: Game[Any], players: tuple[Player, ...], seed: int, start: State[Any]) -> None:
        self._game = game
        self._players = players
        self._seed = whole_number(seed, "seed", -MAX_SEED, MAX_SEED)
        self._states = [start]
        self._actions: list[Any] = []
        self._ply = 0
        self._secrets: list[Any] = []
        """Sealed decisions in the order of asking, outside state, history and saved file."""
        self._secrets_in = 0
        """How many of them count; the others have been undone."""
        self._asking_order = sorted(range(len(players)), key=lambda seat: players[seat].bot is not None)
        """People first, so that no bot's bid exists while they think."""
        self._arrive()
        self._chances_so_far: Counter[str] = Counter()
        self._watcher: Callable[[], None] | None = None

    @property
    def state(self) -> Any:
        """The current position."""
        return self._now

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return tuple(player.name for player in self._players)

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def ply(self) -> int:
        """How many actions and chance outcomes led to the current position."""
        return self._ply

    @property
    def history(self) -> tuple[Any, ...]:
        """The actions and chance outcomes that led to the current position."""
        return tuple(self._actions[: self._ply])

    def legal_actions(self) -> list[Any]:
        return self._now.legal_actions()

    def play(self, action: Any) -> None:
        """Apply one action or chance outcome, or its text. Whatever had been undone is dropped."""
        self._push(self._now.parse(action), self._now.chance)
        self._tell_watcher()

    def run(self, max_turns: int = MAX_TURNS) -> Literal["person", "over", "limit"]:
        """Let chance and the bots play, and say what stopped them."""
        limit = max(self.state.turn, 1) + whole_number(max_turns, "max_turns", 1, 10**9)
        try:
            while not (state := self._now).is_over:
                if self._person_decides(state):
                    return "person"
                if state.turn >= limit:
                    return "limit"
                self._step()
            return "over"
        finally:
            self._tell_watcher()

    def undo(self) -> bool:
        """Go back to a person's last decision. False if there is none."""
        if self._secrets_in:
            people = sum(player.bot is None for player in self._players)
            return self._count_secrets(min(self._secrets_in, people or self._secrets_in) - 1)
        earlier = next(filter(self._is_undo_stop, reversed(range(self._ply))), self._ply)
        return self._go(earlier)

    def redo(self) -> bool:
        """Take back one ``undo``. False if nothing was undone."""
        if self._secrets_in < len(self._secrets):
            return self._count_secrets(self._secrets_in + 1)
        end = len(self._actions)
        if self._ply == end:
            return False
        return self._go(next(filter(self._is_undo_stop, range(self._ply + 1, end)), end))

    def seek(self, ply: int) -> None:
        """Go to any place in the history, backwards or forwards."""
        self._go(whole_number(ply, "ply", 0, len(self._actions)))

    def log(self, lang: str = "en") -> list[str]:
        """The history in words, a line for each entry."""
        lang = language(lang)
        return [self._game.narrate(self._step_at(ply), self.names).say(lang) for ply in range(self._ply)]

    def rematch(self) -> Self:
        """The next game with the same players and options."""
        if not self.state.winners:
            raise BadArgument(Text("core.no_rematch_yet"))
        seed = derive(self._seed, "rematch", 0) % 10**9
        return self._from(self._game, self._players, seed, self._game.rematch(self.state))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole match, with what was undone, to one JSON file."""
        saves.write(file_path(path, "path"), self._saved())

    def position(self) -> str:
        """The current position as a few lines of text, for ``position=``. The history is not in it."""
        for ply in reversed(range(self._ply + 1)):
            if text := self._written(self._states[ply], self._actions[ply : self._ply]):
                return text
        raise BadArgument(Text("core/positions.too_early"))

    def _written(self, state: State[Any], then: Iterable[object] = ()) -> str | None:
        if not (described := self._game.describe(state)):
            return None
        table = [("game", self._game.name), ("turn", state.turn), ("next", state.seat + 1), *described[0]]
        return written(table, zip(self.names, described[1], strict=True), then)

    def _saved(self) -> saves.Saved:
        setting = self._game, self._players, self._seed, self._states[0]
        return saves.Saved(*setting, self._actions, self._ply, self._position)

    @classmethod
    def _replayed(cls, saved: saves.Saved) -> Self:
        match = cls._from(saved.game, saved.players, saved.seed, saved.start)
        match._position = saved.position
        for number, action in enumerate(saved.history, 1):
            try:
                match.play(action)
            except IllegalAction as error:
                raise IllegalAction(Text("core.save.entry", n=number, fault=error.reason)) from None
        match.seek(saved.ply)
        return match

    @property
    def _can_redo(self) -> bool:
        return self._ply < len(self._actions) or self._secrets_in < len(self._secrets)

    def _step_at(self, ply: int) -> Step:
        return Step(self._states[ply], self._actions[ply], self._states[ply + 1])

    def _step(self, stand_in: Bot | None = None) -> None:
        """One chance outcome or one bot's action. ``stand_in`` plays for a person."""
        state = self._now
        if chance := state.chance:
            share = derive(self._seed, chance.kind, self._chances_so_far[chance.kind]) / 2**64
            self._push(chance.pick(share), chance)
            return
        player = self._players[state.seat]
        bot = player.bot or stand_in
        assert bot is not None
        rng = random.Random(derive(self._seed, f"bot {state.seat}" if state._sealed else "bot", self._ply))
        try:
            action = state._legal(bot(state, rng))
            if state._sealed and not state._is_secret(action):
                raise IllegalAction(Text("core.for_all_seats", given=action))
        except IllegalAction as error:
            raise BotError(Text("core.bot_illegal", name=player.name, fault=error.reason)) from error
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}"
            raise BotError(Text("core.bot_raised", name=player.name, cause=cause)) from error
        self._push(action, None)

    def _push(self, action: Any, chance: Chance[Any] | None) -> None:
        state = self._states[self._ply]
        if self._ply < len(self._actions):
            del self._actions[self._ply :], self._states[self._ply + 1 :]
        if state._is_secret(action):
            self._secrets[self._secrets_in :] = [action]
            self._secrets_in += 1
            if self._secrets_in < len(self._players):
                return self._arrive()
            by_seat = dict(zip(self._asking_order, self._secrets, strict=True))
            action = state._together([by_seat[seat] for seat in sorted(by_seat)])
        self._states.append(state._after(action))
        self._actions.append(action)
        if chance:
            self._chances_so_far[chance.kind] += 1
        self._ply, self._secrets, self._secrets_in = self._ply + 1, [], 0
        return self._arrive()

    def _arrive(self) -> None:
        state = self._states[self._ply]
        self._now: State[Any] = (
            state._asking(self._asking_order[self._secrets_in]) if state._sealed else state
        )

    def _count_secrets(self, count: int) -> bool:
        self._secrets_in = count
        self._arrive()
        self._tell_watcher()
        return True

    def _go(self, ply: int) -> bool:
        moved = ply != self._ply
        if moved:
            self._ply, self._secrets, self._secrets_in = ply, [], 0
            self._arrive()
        self._chances_so_far = Counter(
            chance.kind for state in self._states[:ply] if (chance := state.chance)
        )
        self._tell_watcher()
        return moved

    def _tell_watcher(self) -> None:
        """A table follows its match when code in another cell plays."""
        if self._watcher:
            self._watcher()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_watcher": None}

    def _person_decides(self, state: State[Any]) -> bool:
        return self._players[state.seat].bot is None and state.to_move is not None

    def _is_undo_stop(self, ply: int) -> bool:
        """A person's decision or, where only bots play, anybody's."""
        state = self._states[ply]
        if all(player.bot for player in self._players):
            return state.to_move is not None
        return state._sealed or self._person_decides(state)

    def _summary(self) -> Text:
        state, names = self.state, self.names
        parts = [self._game.title, Text("core.summary.players", names=list(names))]
        if state.winners:
            parts.append(Text("core.summary.won", names=[names[seat] for seat in state.winners]))
        if not state.is_over:
            parts.append(Text("core.summary.turn", turn=state.turn, name=names[state.seat]))
        return joined(parts, "; ")

    def __repr__(self) -> str:
        return f"<Match: {self._summary()}>"

    def _repr_png_(self) -> bytes:
        return self._game.png(self.state, self.names, "en")

"""One game in the room: who has which seat, the bots that play the others, and its place in the file."""

import random
import time
from collections.abc import Callable
from typing import Any

from ....core.match import Match, derive
from ....core.players import Player
from ....screens.jobs import Job
from ....screens.view import View
from ..roll import Pupil

SECONDS_BEFORE_STAND_IN = 30


class GameTable:
    """To the match all seats are people, so that a pupil and a bot can take turns at one."""

    def __init__(
        self, view: View[Any], bot: str, seats: list[Pupil | None], save: Callable[[], None]
    ) -> None:
        self.match: Match = view.match
        self.seats, self.save = seats, save
        self._view, self._bot = view, view.match.setting.game.bots[bot]
        self._waiting_since, self._history = time.monotonic(), list[str]()
        self._thinking: tuple[tuple[int, int], Job[Any]] | None = None

    def stored(self) -> dict[str, Any]:
        """With the sealed decisions that are in, because their pupils have been told so."""
        tree, self._waiting_since = self.match.tree, time.monotonic()
        self._history += [str(tree.step(ply).action) for ply in range(len(self._history), tree.ply)]
        return {
            "seats": [pupil and pupil.number for pupil in self.seats],
            "history": list(self._history),
            "sealed": [[seat, str(action)] for seat, action, _ in self.match.sealed.made],
        }

    def restore(self, stored: dict[str, Any]) -> None:
        for action in stored["history"]:
            self.match.play(action)
        for seat, action in stored["sealed"]:
            self.match.play(action, seat)

    def name_seats(self, names: list[str]) -> None:
        if list(self.match.names) != names:
            self.match.setting = self.match.setting._replace(players=tuple(map(Player, names)))

    def is_bots(self, seat: int) -> bool:
        pupil = self.seats[seat]
        return not pupil or pupil.is_removed or pupil.seconds_away > SECONDS_BEFORE_STAND_IN

    def deal(self) -> None:
        """The chance that waits for nobody's click."""
        if self._deals_itself():
            with self.match.changing():
                while self._deals_itself():
                    self.match.advance()

    def _deals_itself(self) -> bool:
        return bool(self.match.state.chance) and not self._view.is_thrown_by_hand()

    def tick(self) -> None:
        """Let a bot go on, once the pupils have had time to read."""
        match, state = self.match, self.match.state
        seat = next(filter(self.is_bots, [state.seat] if state.chance else match.due), None)
        if seat is None or time.monotonic() - self._waiting_since < self._view.reading_time() / 1000:
            return
        if state.chance:
            with match.changing():
                match.advance()
        elif (action := self._decision(seat)) is not None:
            match.play(action, seat)
        self.deal()

    def _decision(self, seat: int) -> Any:
        """None while the bot thinks."""
        match, question = self.match, (self.match.tree.here, seat)
        if not self._thinking or self._thinking[0] != question:
            state = match.state.asking(seat) if match.state.is_sealed else match.state
            rng = random.Random(derive(match.seed, f"bot {seat}", match.ply))
            self._thinking = question, Job(lambda: self._bot(state, rng))
        future = self._thinking[1].future
        return future.result() if future.done() else None

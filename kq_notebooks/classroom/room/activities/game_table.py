"""One game in the room: who has which seat, the bots that play the others, and its place in the file."""

import random
import time
from typing import Any

from ....core.jobs import Job
from ....core.match import Match, derive
from ....core.players import Player
from ....screens.view import View
from ..roster import Pupil

SECONDS_BEFORE_STAND_IN = 30


class GameTable:
    """To the match all seats are people, so that a pupil and a bot can take turns at one."""

    def __init__(self, view: View[Any], bot: str) -> None:
        self.match: Match = view.match
        self.seats: list[Pupil | None] = [None] * len(self.match.names)
        self.handed_over: set[int] = set()
        """The seats that the teacher has given to a bot, although their pupils may be there."""
        self._bots_moves = [0] * len(self.seats)
        self._view, self._bot = view, view.match.setting.game.bots[bot]
        self._waiting_since, self._history = time.monotonic(), list[str]()
        self._thinking: tuple[tuple[int, int], Job[Any]] | None = None

    def stored(self) -> dict[str, Any]:
        """With the sealed decisions that are in, because their pupils have been told so."""
        tree = self.match.tree
        self._history += [str(tree.step(ply).action) for ply in range(len(self._history), tree.ply)]
        return {
            "seats": [pupil and pupil.number for pupil in self.seats],
            "history": list(self._history),
            "sealed": [[seat, str(action)] for seat, action, _ in self.match.sealed.made],
            "handed_over": sorted(self.handed_over),
            "bots_moves": list(self._bots_moves),
        }

    def restore(self, stored: dict[str, Any], pupils: dict[int, Pupil]) -> None:
        """Play on to what is stored, or go back to it. Format 1 does not say what bots have played."""
        match, history = self.match, stored["history"]
        self.seats = [number and pupils[number] for number in stored["seats"]]
        self.handed_over = set(stored.get("handed_over", ()))
        self._bots_moves = list(stored.get("bots_moves", [0] * len(self.seats)))
        self._history = list(history)
        match.seek(min(match.ply, len(history)))
        with match.changing():
            match.sealed.clear()
        for action in history[match.ply :]:
            match.play(action)
        for seat, action in stored["sealed"]:
            match.play(action, seat)

    def wait_afresh(self) -> None:
        """The bots leave the pupils time to read what has changed."""
        self._waiting_since = time.monotonic()

    @property
    def players(self) -> list[Pupil | None]:
        """By seat. A merged pupil's second seat is a bot's, but waits for them in case they are parted."""
        return [None if pupil and pupil.same_as else pupil for pupil in self.seats]

    def take_over(self, seat: int, pupil: Pupil) -> None:
        """The bot's sealed decision is withdrawn. Nobody has seen it, and the pupil makes their own."""
        self.seats[seat], sealed = pupil, self.match.sealed
        self.handed_over.discard(seat)
        if self.match.state.is_sealed and seat not in sealed.waiting:
            self._bots_moves[seat] = max(0, self._bots_moves[seat] - 1)
            with self.match.changing():
                sealed.made = [decision for decision in sealed.made if decision.seat != seat]

    def is_played_by_bot_alone(self, seat: int) -> bool:
        by_bot, moves = self.moves(seat)
        return by_bot >= moves

    def moves(self, seat: int) -> tuple[int, int]:
        """How many of this seat's decisions a bot has made, and how many there have been."""
        states = map(self.match.tree.state, range(self.match.ply))
        return self._bots_moves[seat], sum(state.is_sealed or state.to_move == seat for state in states)

    def name_seats(self, names: list[str]) -> None:
        if list(self.match.names) != names:
            self.match.setting = self.match.setting._replace(players=tuple(map(Player, names)))

    def is_bots(self, seat: int) -> bool:
        pupil = self.players[seat]
        is_gone = not pupil or pupil.is_removed or pupil.seconds_away > SECONDS_BEFORE_STAND_IN
        return is_gone or seat in self.handed_over

    def deal(self) -> None:
        """The chance that waits for nobody's click."""
        if self._deals_itself():
            with self.match.changing():
                while self._deals_itself():
                    self.match.advance()

    def _deals_itself(self) -> bool:
        return bool(self.match.state.chance) and not self._view.is_thrown_by_hand()

    def tick(self) -> bool:
        """Let a bot go on, once the pupils have had time to read. Returns whether one has."""
        match, state = self.match, self.match.state
        seat = next(filter(self.is_bots, [state.seat] if state.chance else match.due), None)
        if seat is None or time.monotonic() - self._waiting_since < self._view.reading_time() / 1000:
            return False
        if state.chance:
            with match.changing():
                match.advance()
        elif (action := self._decision(seat)) is not None:
            match.play(action, seat)
            self._bots_moves[seat] += 1
        else:
            return False
        self.deal()
        return True

    def _decision(self, seat: int) -> Any:
        """None while the bot thinks."""
        match, question = self.match, (self.match.tree.here, seat)
        if not self._thinking or self._thinking[0] != question:
            state = match.state.asking(seat) if match.state.is_sealed else match.state
            rng = random.Random(derive(match.seed, f"bot {seat}", match.ply))
            self._thinking = question, Job(lambda: self._bot(state, rng))
        future = self._thinking[1].future
        return future.result() if future.done() else None

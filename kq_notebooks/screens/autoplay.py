"""What happens at the table without a click: cards are dealt, and bots play."""

import time
from collections.abc import Callable
from typing import Any

from ..core.errors import BotError
from ..core.text import Text
from .controls import Toggle
from .screen import Screen
from .view import View

_SECONDS_PER_BURST = 0.1


class Autoplay:
    def __init__(self, table: Screen, view: View[Any], is_paused: Callable[[], bool]) -> None:
        self._table, self._view, self._match = table, view, view.match
        self.has_failed = False
        """A bot has, and so the game waits for a click."""
        self._is_paused = is_paused
        label, tip = Text(f"ui.tool.{view.chance_tool}"), Text("ui.tip.set_dice")
        self.set_dice = Toggle("set_dice", label, act=self.settle, tip=tip, hotkey="d")
        self.finish = Toggle("finish", Text("ui.tool.finish"), act=self._finish, tip=Text("ui.tip.finish"))

    def delay(self) -> int | None:
        """When the game goes on by itself, in milliseconds; None if it waits for a click."""
        match, state = self._match, self._match.state
        if state.is_over or match.can_redo or self.has_failed:
            return None
        if self.finish.value:
            return 0
        if self._is_paused() or (state.chance and self.set_dice.value):
            return None
        return self._view.reading_time() if match.setting.players[state.seat].bot else None

    def settle(self) -> None:
        """Deal and draw where nobody needs to be asked."""
        if self._deals_itself():
            with self._match.changing():
                while self._deals_itself():
                    self._match.advance()

    def _deals_itself(self) -> bool:
        if not self._match.state.chance or self._match.can_redo or self._is_paused():
            return False
        return not (self.set_dice.value or self._view.is_thrown_by_hand())

    def go_on(self) -> None:
        """One outcome of chance or one bot's action, or many while the bots finish the game."""
        match, self.has_failed = self._match, False
        if match.state.chance and not self.finish.value:
            with match.changing():
                match.advance()
            self.settle()
        elif not match.state.is_over:
            self._let_bots_think()

    def _finish(self) -> None:
        if self.finish.value:
            self.go_on()

    def _let_bots_think(self) -> None:
        """They play in a fork, which is dropped if the match has moved meanwhile."""
        match, fork, is_finishing = self._match, self._match.fork(), self.finish.value
        before = match.tree.here, list(match.sealed.made)

        def think() -> BotError | None:
            until = time.monotonic() + _SECONDS_PER_BURST * is_finishing
            try:
                fork.advance(match.setting.game.bots["greedy"])
                while not fork.state.is_over and time.monotonic() < until:
                    fork.advance(match.setting.game.bots["greedy"])
            except BotError as error:
                return error
            return None

        def take_over(error: BotError | None) -> None:
            if before != (match.tree.here, match.sealed.made) or is_finishing != self.finish.value:
                return
            match.catch_up(fork)
            if error:
                self.has_failed, self.finish.value = True, False
                raise error
            self.settle()

        self._table.later(think, take_over)

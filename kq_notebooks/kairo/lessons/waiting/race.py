"""A race to build first, against a rival who chooses best."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from ...analysis.timing import Timing, build_or_wait
from ...rules.actions import Pass
from ...rules.state import Phase, State

YOU, RIVAL = range(2)


class Turn(NamedTuple):
    """A card has been turned up, and a player decides."""

    state: State
    timing: Timing

    @property
    def builds(self) -> bool:
        """Whether best play builds."""
        return self.timing.action != Pass()

    @property
    def stake(self) -> float:
        """What the wrong choice costs on average; nothing where there is no choice."""
        building, passing = self.timing.building, self.timing.passing
        return 0 if building is None or passing is None else abs(building - passing)

    @property
    def gain(self) -> float:
        """What you gain if it comes to a build here."""
        assert self.timing.building is not None
        return self.timing.building if self.state.seat == YOU else -self.timing.building


@dataclass
class Race:
    turns: tuple[Turn, ...]
    """All that would come if you always passed. The first is yours, and in the last the rival builds."""
    at: int = 0
    over: bool = False

    @classmethod
    def dealt(cls, start: State, worth: float, rng: random.Random) -> Self:
        return cls(tuple(_turns(start, worth, rng)))

    @property
    def now(self) -> Turn:
        return self.turns[self.at]

    def build(self) -> None:
        self.over = True

    def wait(self) -> None:
        self.at = min(self.at + 2, len(self.turns) - 1)
        self.over = self.now.state.seat == RIVAL

    @property
    def best(self) -> Turn:
        """Where best play would have ended the race, with the same cards."""
        return next(turn for turn in self.turns if turn.builds)

    @property
    def slips(self) -> list[Turn]:
        """Your decisions so far that best play would not have made."""
        slips = [turn for turn in self.turns[: self.at : 2] if turn.builds]
        if self.over and not self.now.builds:
            slips.append(self.now)
        return [turn for turn in slips if round(turn.stake, 2)]


def _turns(start: State, worth: float, rng: random.Random) -> Iterator[Turn]:
    state = start.changed(phase=Phase.TURN_UP)
    while chance := state.chance:
        state = state.apply(chance.pick(rng.random()))
        turn = Turn(state, build_or_wait(state, worth))
        yield turn
        if turn.builds and state.seat == RIVAL:
            return
        state = state.apply(Pass())

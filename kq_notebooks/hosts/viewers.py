"""The screens that a server keeps for its browsers' tabs."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from ..core.text import Text
from ..screens.frame import NOTICE, Frame, group
from ..screens.jobs import Job
from ..screens.screen import Screen

IDLE_SECONDS = 30 * 60
MOST_IDLE = 100


@dataclass
class _Kept:
    tab: str
    place: str
    opened_in: str
    screen: Screen
    seen: float = field(default_factory=time.monotonic)


class _Failure(Screen):
    def __init__(self, lang: str, error: Exception) -> None:
        super().__init__(lang)
        with self.guarded():
            raise error

    def draw(self) -> Frame:
        return Frame(group("", NOTICE))

    def summary(self) -> Text:
        return Text("ui.server.failure")


class Viewers:
    def __init__(self) -> None:
        self.kept: list[_Kept] = []

    async def screen(self, tab: str, place: str, lang: str, make: Callable[..., Screen]) -> Screen:
        """The one that this tab has opened here in this language, or has switched to it; else a new one."""
        here = [kept for kept in self.kept if (kept.tab, kept.place) == (tab, place)]
        for kept in sorted(here, key=lambda kept: kept.opened_in != lang):
            if lang in (kept.opened_in, kept.screen.lang):
                kept.seen = time.monotonic()
                return kept.screen

        def made_and_drawn() -> Screen:
            screen = make(lang=lang)
            screen.draw()  # fills the caches here, where no other tab has to wait
            return screen

        try:
            screen = await asyncio.wrap_future(Job(made_and_drawn).future)
        except Exception as error:
            return _Failure(lang, error)
        self.kept.append(_Kept(tab, place, lang, screen))
        return screen

    def free_idle(self) -> None:
        """Those that no browser has shown for a while. One whose work cannot be saved goes last."""
        now = time.monotonic()
        for kept in self.kept:
            if kept.screen.watchers:
                kept.seen = now
            elif kept.screen.has_unsaved_work():
                kept.screen.after_showing()  # which tries to save again
                kept.seen = now
        unseen = sorted((kept for kept in self.kept if not kept.screen.watchers), key=lambda kept: -kept.seen)
        for rank, kept in enumerate(unseen):
            if rank >= MOST_IDLE or now - kept.seen > IDLE_SECONDS:
                kept.screen.close()
                self.kept.remove(kept)

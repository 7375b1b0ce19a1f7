"""The test games for duty cards, as the editor and the explorer offer them."""

from collections.abc import Callable

from ...core.jobs import Job
from ...core.text import Speaker
from ...screens.html import Html, button, tag, together
from ..solver.card_wins import CardWins


class CardTest(Speaker):
    """A button with the key ``show:test:0``, which starts and stops the games, and what they have shown.

    A ``subject`` is whatever the figures depend on. They are shown only while it is the one that was tested.
    """

    message_prefix = "kreuz.card_wins"

    def __init__(self, lang: str) -> None:
        self.lang, self.is_working = lang, False
        self._subject: object = None
        self._job: Job[CardWins] | None = None
        self.wins: CardWins | None = None

    def start_or_stop(self, subject: object, play: Callable[[], CardWins]) -> None:
        self._subject, self._job, self.wins = subject, None if self.is_working else Job(play), None

    def draw(self, subject: object) -> Html:
        """The button, the progress or the summary. A job that is not drawn is cancelled by its screen."""
        job = self._job if subject == self._subject else None
        self.is_working = job is not None and not job.is_done()
        if job and self.is_working:
            bar = tag("progress.kq-wide", value=job.share_done)
            stop = tag("div.kq-line", button("show:test:0", self.say("stop")), bar)
            return together(stop, tag("small", self.say("playing"), role="status"))
        if job and job.future.exception():
            self._job = None  # so that the screen shows the error only once
        self.wins = job.future.result() if job else None
        if self.wins:
            return tag("p.kq-note", self.wins.summary().say(self.lang))
        return tag("div.kq-line", button("show:test:0", self.say("start")))

    def of_card(self, card: str) -> Html:
        """The lines under one card. Call ``draw`` first."""
        lines = self.wins.of_card(card) if self.wins else ()
        return together(*(tag("small", tag("strong", line.say(self.lang))) for line in lines))

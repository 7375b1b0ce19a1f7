"""*Ask the class*: a position from a table on every tablet, and the votes beside the coach's view."""

from collections import Counter
from functools import partial
from typing import Any

from ....core.errors import BadArgument
from ....core.match import Match
from ....drawing.sketch import INK, WHITE, Sketch, disc
from ....files import saves
from ....games import GAMES, find_game
from ....screens.frame import Frame, Pointed
from ....screens.html import Html, button, tag, together
from ....screens.match_screen import Seat
from ....screens.poll import POLL, Poll
from ..pieces import bars, buttons
from ..roster import Pupil
from ..state import RoomState, Viewer
from .activity import Activity

_MOST_BARS = 8
_BADGE = 12


class Position(Activity, Poll):
    kind = "position"

    def __init__(self, room: RoomState, settings: dict[str, Any]) -> None:
        super().__init__(room, settings)
        self._match = saves.decoded(settings["game"], Match, find_game)
        self._contents, self._seat = GAMES[self._match.setting.game.name], settings["seat"]
        self._view = self._contents.view()(self._match, room.lang, False)
        self._view.seat = self._seat
        self._verdicts = self._view.verdicts() if self._match.coached else {}
        self._table: tuple[Match, int] | None = None

    @staticmethod
    def settings_for(snapshot: Match, seat: int) -> dict[str, Any]:
        return {"game": saves.encoded(snapshot).decode(), "seat": seat}

    def play_in(self, match: Match) -> None:
        self._table = match, match.tree.here

    def asks_the_same_as(self, other: "Position") -> bool:
        return (self._seat, self._match.state) == (other._seat, other._match.state)

    @property
    def title(self) -> str:
        return self.say("title", game=self._match.setting.game.title, n=self._match.state.turn)

    @property
    def is_current(self) -> bool:
        if not self._table or self.room.facts.get("current") != self.number:
            return False
        match, node = self._table
        return match.tree.here == node and self._seat in match.due

    def _votes(self) -> list[tuple[Any, int]]:
        """The favourite first. Of equals, that which the earliest pupil to join has voted for."""
        counts = Counter(answer["answer"] for answer in self.answers(1).values())
        return [(self._view.state.parse(action), count) for action, count in counts.most_common()]

    # The pupil

    def _seat_of(self, viewer: Viewer) -> Seat:
        seat = self._seat if viewer.pupil and not self.is_shown else None
        return viewer.kept(
            (self, seat), lambda: Seat(self._contents.view()(self._match, viewer.lang, False), seat)
        )

    def clicked(self, viewer: Viewer, pupil: Pupil, key: str) -> None:
        state = self._view.state

        def vote(action: Any) -> None:
            if state.is_sealed and not state.is_secret(action):
                raise BadArgument(self.text("own_only"))
            self.record(pupil, 1, str(action))

        self._seat_of(viewer).clicked(key, vote)

    def looked_at(self, viewer: Viewer, key: str) -> None:
        self._seat_of(viewer).clicked(key)

    def pointed(self, viewer: Viewer, key: str) -> Pointed:
        return self._seat_of(viewer).pointed(key)

    def for_pupil(self, viewer: Viewer, pupil: Pupil) -> Frame:
        own = self.answer_of(pupil, 1)
        words = own and self.say(
            "counted", choice=self._view.option(self._view.state.parse(own["answer"])).words
        )
        return self._drawn(viewer, tag("p.kq-counted", words) if words else tag("b", self.say("task")))

    def for_projector(self, viewer: Viewer) -> Frame:
        return self._drawn(viewer, self.progress())

    def _drawn(self, viewer: Viewer, above: Html) -> Frame:
        seat = self._seat_of(viewer)
        frame = seat.draw(together(above, self._result()), self.marks())
        return frame._replace(layout=frame.layout._replace(css=f"{frame.layout.css} kq-polled"))

    # The result

    def marks(self) -> Sketch:
        sketch, counts = Sketch(0, 0), Counter[tuple[float, float]]()
        for action, count in self._votes() if self.is_shown else ():
            if place := self._view.option(action).place:
                counts[place] += count
        for place, count in reversed(counts.most_common()):
            sketch.add(disc(place, _BADGE), INK, WHITE, 2)
            sketch.text(str(count), place, 1.2 * _BADGE, WHITE, bold=True)
        return sketch

    def _result(self) -> Html | None:
        """The coach's choice is there even if nobody has voted for it."""
        if not self.is_shown:
            return None
        votes, best = dict(self._votes()[:_MOST_BARS]), next(iter(self._verdicts), None)
        if best is not None:
            votes.setdefault(best, dict(self._votes()).get(best, 0))
        rows = []
        for action, count in votes.items():
            verdict = self._verdicts.get(action)
            note = verdict and tag("small", " ", self.say("coach", verdict=verdict))
            rows.append((together(self._view.option(action).words, note), count))
        if others := len(self.answers(1)) - sum(votes.values()):
            rows.append((together(self.say("others")), others))
        return bars(rows, list(votes).index(best) if best is not None else None)

    def controls(self) -> Html:
        can_play = self.is_current and self._votes()
        play = (
            button(f"{POLL}play", self.say("play"), css=".kq-main" if self.is_shown else "")
            if can_play
            else None
        )
        return together(
            self.progress(), self._result(), buttons(not self.is_shown and self.show_button(POLL), play)
        )

    def command(self, key: str) -> None:
        if key in (f"{POLL}show_result", f"{POLL}play"):
            self.show_result()
            self.room.changed_for_all()
        if key == f"{POLL}play" and self._table and self.is_current and self._votes():
            self.room.after_commit(partial(self._table[0].play, self._votes()[0][0], self._seat))

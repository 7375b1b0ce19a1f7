"""What if: lines that are closed, recoloured or added."""

from dataclasses import replace
from typing import NamedTuple

from ....core.checks import whole_number
from ....core.errors import BadArgument
from ....core.text import Text
from ...rules.board import Board
from ...rules.network import Colour, Section
from .words import chain, words

MAX_NEW_SQUARES = 200


class Change(NamedTuple):
    """What a line has become. A line has one change at most, so any of them can be taken back alone."""

    ends: tuple[str, str]
    colours: tuple[Colour, ...]
    """Of its squares: all the same, or none if it is closed."""

    def is_on(self, *ends: str) -> bool:
        return set(ends) == set(self.ends)

    def described(self, printed: Board) -> Text:
        line = chain(self.ends)
        if not self.colours:
            return words("change.closed", line=line)
        squares = Text("kreuz.squares", n=len(self.colours))
        how = "rebuilt" if self.ends in printed.network.tracks else "added"
        return words(f"change.{how}", line=line, colour=self.colours[0].word, squares=squares)


def closing(board: Board, start: str, end: str) -> Change:
    track = board.network.track(start, end)
    return Change((track.start, track.end), ())


def recolouring(board: Board, start: str, end: str, colour: Colour) -> Change:
    track = board.network.track(start, end)
    if set(track.colours) == {colour}:
        raise BadArgument(words("bad.same_colour", line=chain((start, end)), colour=colour.word))
    return Change((track.start, track.end), (colour,) * len(track.colours))


def adding(board: Board, start: str, end: str, colour: Colour, squares: int) -> Change:
    if start == end:
        raise BadArgument(Text("kreuz.bad.loop", station=start))
    if (start, end) in board.network.tracks:
        raise BadArgument(words("bad.line_exists", line=chain((start, end))))
    return Change((start, end), (colour,) * whole_number(squares, "squares", 1, MAX_NEW_SQUARES))


def with_change(printed: Board, changes: tuple[Change, ...], new: Change) -> tuple[Change, ...]:
    """The new change replaces any other of its line, and is none at all if it restores the printed line."""
    others = tuple(change for change in changes if not change.is_on(*new.ends))
    track = printed.network.tracks.get(new.ends)
    return others if new.colours == (track.colours if track else ()) else (*others, new)


def changed(printed: Board, changes: tuple[Change, ...]) -> Board:
    kept = [s for s in printed.sections if not any(change.is_on(s.start, s.end) for change in changes)]
    built = [Section(*ends, colours[0], len(colours)) for ends, colours in changes if colours]
    return replace(printed, sections=(*kept, *built)) if changes else printed

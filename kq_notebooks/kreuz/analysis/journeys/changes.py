"""What if: how a board differs from the one that it was made from."""

from collections.abc import Iterator

from ....core.text import Text
from ...rules.board import Board
from .words import chain, words


def changes(before: Board, after: Board) -> Iterator[Text]:
    """Those that matter to a journey's turns."""
    for ends in before.network.lines:
        if ends not in after.network.tracks:
            yield words("change.closed", line=chain(ends))
    for ends, colours in after.network.lines.items():
        earlier = before.network.tracks.get(ends)
        if not earlier or earlier.colours != colours:
            facts = {
                "colour": [c.word for c in dict.fromkeys(colours)],
                "squares": Text("kreuz.squares", n=len(colours)),
            }
            yield words("change.rebuilt" if earlier else "change.added", line=chain(ends), **facts)
    if sorted(event[:2] for event in before.events) != sorted(event[:2] for event in after.events):
        yield words("change.events")

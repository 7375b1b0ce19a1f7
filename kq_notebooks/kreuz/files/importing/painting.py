"""Each line's squares and colours."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import median

from ....core.errors import BadFile
from ...rules.network import Colour, Section
from ..components import MAX_SQUARES
from .survey import RawNetwork, examples, words
from .vocabulary import colour_named, rank_of

SMALL = 20
"""Whole lengths up to this are the squares."""
LONGEST = 30
"""In squares, of a line that was scaled unasked."""
_GERMAN_SQUARES = 640
_SLOWEST_FIRST = Colour.GREEN, Colour.BLUE, Colour.RED


def sections_of(survey: RawNetwork, per_square: float | None) -> list[Section]:
    """They name the stations by their keys."""
    per_square, most = _scale(survey, per_square)
    sections = []
    for link, colour in zip(survey.links, _colours(survey), strict=True):
        parts = link.sections or [(colour, link.length or 0)]
        for same, run in groupby(parts, key=lambda part: part[0]):
            squares = int(sum(length for _, length in run) / per_square + 0.5)
            sections.append(Section(link.start, link.end, same, min(max(squares, 1), most)))
    if sum(section.squares for section in sections) > MAX_SQUARES:
        raise BadFile(words("bad.many_squares", most=MAX_SQUARES))
    return sections


def _scale(survey: RawNetwork, per_square: float | None) -> tuple[float, int]:
    """The length that one square stands for, and the most squares in a line."""
    lengths = [float(link.length or 0) for link in survey.links]
    if per_square:
        survey.tell("lengths.scaled", per_square=_rounded(per_square))
        return per_square, MAX_SQUARES + 1
    if all(length.is_integer() for length in lengths) and (survey.in_squares or max(lengths) <= SMALL):
        survey.tell("lengths.squares")
        return 1, MAX_SQUARES + 1
    # The middling line gets as many squares as in Germany, or fewer on a board with many lines.
    squares = min(max(_GERMAN_SQUARES / len(lengths), 3), 5)
    per_square = float(f"{median(list(filter(None, lengths)) or [1]) / squares:.2g}")
    survey.tell("lengths.scaled", per_square=_rounded(per_square))
    if cut := [
        survey.title(link) for link in survey.links if (link.length or 0) / per_square >= LONGEST + 0.5
    ]:
        survey.tell("lengths.cut", n=len(cut), examples=examples(cut), most=LONGEST)
    return per_square, LONGEST


def _rounded(number: float) -> str:
    """As the option is typed."""
    return f"{number:.12g}"


def _colours(survey: RawNetwork) -> list[Colour]:
    """By the first of these that most lines have: our colours, speeds, kinds of route, and lengths."""
    links = survey.links
    kinds = Counter(link.kind for link in links if link.kind)
    if kinds.total() > len(links) / 2 and all(map(colour_named, kinds)):
        survey.tell("colours.given")
        return _with_gaps_filled(survey, [colour_named(link.kind) for link in links])
    speeds = [
        link.speed or (link.length / link.time if link.length and link.time else None) for link in links
    ]
    if colours := _graded([speed and float(f"{speed:.3g}") for speed in speeds]):
        survey.tell("colours.by_speed")
        return _with_gaps_filled(survey, colours)
    if colours := _graded([rank_of(link.kind) for link in links]):
        by_kind = {link.kind: colour for link, colour in zip(links, colours, strict=True) if colour}
        named = {each: examples(kind for kind in by_kind if by_kind[kind] is each) for each in Colour}
        listed = [
            words("colours.kind", colour=each.word, kinds=named[each]) for each in Colour if named[each]
        ]
        survey.tell("colours.by_kind", kinds=listed)
        return _with_gaps_filled(survey, colours)
    if len(kinds) > 1:
        survey.tell(
            "colours.no_speeds", examples=examples(sorted(kinds, key=lambda kind: bool(colour_named(kind))))
        )
    survey.tell("colours.by_length")
    lines_at = Counter(stop for link in links for stop in link[:2])
    order = sorted(links, key=lambda link: (link.length, lines_at[link.start] + lines_at[link.end]))
    thirds = {link.ends: _third((place + 0.5) / len(links)) for place, link in enumerate(order)}
    return [thirds[link.ends] for link in links]


def _graded(values: Sequence[float | None]) -> list[Colour | None]:
    """The highest third is red and the lowest green, but equals stay equal. Empty if they say little."""
    known = sorted(value for value in values if value is not None)
    distinct = sorted(set(known))
    if len(known) < len(values) / 2 or len(distinct) < 2:
        return []
    scale = distinct if len(distinct) <= len(Colour) else known
    grades = {
        value: _third((bisect_left(scale, value) + bisect_right(scale, value)) / 2 / len(scale))
        for value in distinct
    }
    return [None if value is None else grades[value] for value in values]


def _third(share: float) -> Colour:
    return _SLOWEST_FIRST[int(3 * share)]


def _with_gaps_filled(survey: RawNetwork, colours: list[Colour | None]) -> list[Colour]:
    unknown = [survey.title(link) for link, colour in zip(survey.links, colours, strict=True) if not colour]
    survey.tell_of("colours.unknown", unknown)
    return [colour or Colour.BLUE for colour in colours]

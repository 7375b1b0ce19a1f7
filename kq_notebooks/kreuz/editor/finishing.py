"""What stands between a draft and a game, and the board that comes of it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from ...core.errors import BadArgument
from ...core.text import Text
from ...files.sheets import stored_sheet
from ..files.components import LAYOUTS, build_board, to_components
from ..rules.board import MAX_STOPS, Board
from ..rules.network import Place, Section
from ..rules.pieces import Duty, Kind, Train
from .draft import Card, Draft

_NAMED = 4


class Fault(NamedTuple):
    words: Text
    stations: tuple[str, ...] = ()
    """Where it shows on the map."""
    blocks: bool = False
    """Whether there is no board until it is mended."""
    stops_play: bool = False
    """Whether there is a board to save and explore, but no game."""


def fault(key: str, names: list[str], stations: list[str], blocks: bool = False) -> Fault:
    """One for all stations or cards that have it."""
    listed = names[:_NAMED] + ["…"] * (len(names) > _NAMED)
    return Fault(Text(f"kreuz.editor.fault.{key}", n=len(names), names=listed), tuple(stations), blocks)


def faults(draft: Draft) -> Iterator[Fault]:
    largest, *others = _parts(draft) or [[]]
    if not largest:
        yield Fault(Text("kreuz.editor.fault.no_lines"), blocks=True)
    if apart := [station for part in others for station in part]:
        yield fault("apart", apart, apart, blocks=True)
    served = _served(draft)
    if largest and (lone := [station for station in draft.stations if station not in served]):
        yield fault("lone", lone, lone)
    if labels := [card.label for card, wrong in zip(draft.cards, card_faults(draft), strict=True) if wrong]:
        yield fault("cards", labels, [])
    if len(draft.cards) - len(labels) == 1:
        yield Fault(Text("kreuz.editor.fault.one_card"), stops_play=True)


def card_faults(draft: Draft) -> list[Text | None]:
    """For each duty card, why it is left out of the game."""
    served = _served(draft)
    usual = Counter(frozenset(card.journeys) for card in draft.cards if card.journeys).most_common(1)
    kinds = [kind for kind in Kind if usual and kind in usual[0][0]]
    return [_card_fault(card, served, kinds) for card in draft.cards]


def _card_fault(card: Card, served: set[str], kinds: list[Kind]) -> Text | None:
    if not card.journeys:
        return Text("kreuz.editor.fault.empty_card")
    for kind, stops in card.journeys.items():
        if missing := [stop for stop in stops if stop not in served]:
            return Text("kreuz.editor.fault.unserved", station=missing[0])
        if len(stops) < 2:
            return Text("kreuz.editor.fault.no_destination", train=Text(f"kreuz.short.{kind}"))
        if len(stops) > MAX_STOPS + 1:
            return Text("kreuz.bad.many_stops", most=MAX_STOPS, n=len(stops) - 1)
        if twice := [stop for before, stop in pairwise(stops) if before == stop]:
            return Text("kreuz.bad.stop_twice", station=twice[0])
    if set(card.journeys) != set(kinds):
        return Text("kreuz.editor.fault.other_trains", trains=[Text(f"kreuz.short.{kind}") for kind in kinds])
    return None


def _served(draft: Draft) -> set[str]:
    return {station for ends in draft.lines for station in ends}


def _parts(draft: Draft) -> list[list[str]]:
    """The stations that lines connect, the largest part first."""
    import networkx as nx

    return sorted(map(sorted, nx.connected_components(nx.Graph(list(draft.lines)))), key=len, reverse=True)


def finished(draft: Draft, name: str) -> Board:
    """Without the stations that are on no line, and without the faulty cards."""
    if blocking := next((each for each in faults(draft) if each.blocks), None):
        raise BadArgument(blocking.words)
    sections = tuple(
        Section(*ends, colour, len(list(run)))
        for ends, line in draft.lines.items()
        for colour, run in groupby(line.colours)
    )
    sound = (card for card, wrong in zip(draft.cards, card_faults(draft), strict=True) if not wrong)
    unchecked = Board(
        name,
        sections,
        tuple(event for copies, event in draft.events for _ in range(copies)),
        tuple(map(_duty, sound)),
        tuple(draft.stations.items()),
        draft.geographic,
        bends=tuple((ends, line.bends) for ends, line in draft.lines.items() if line.bends),
    )
    # By way of its tables, so that it is the very board that saving and loading would give.
    tables = to_components(unchecked)
    sheets = {
        sheet: stored_sheet(sheet, [list(row) for row in tables[sheet]])
        for sheet in LAYOUTS
        if sheet in tables
    }
    return replace(build_board(name, sheets, draft.outline), background=draft.background)


def _duty(card: Card) -> Duty:
    trains = (Train(kind, Place("", stops[0]), stops[1:]) for kind, stops in card.journeys.items())
    return Duty(card.label, tuple(trains))

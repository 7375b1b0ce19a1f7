"""The final scoring of one monastery, step by step."""

from typing import NamedTuple

from ...core.game import put
from ...core.text import Text, joined
from ..rules.pieces import RESOURCES
from ..rules.scoring import Markers, Score, exchanges
from ..rules.state import State
from ..rules.words import moved_by, points
from .meanings import minus


class Stage(NamedTuple):
    state: State
    """With the markers and the ducats as they are after this step."""
    words: Text


def stages(state: State, seat: int) -> list[Stage]:
    player, score, price = state.players[seat], state.score(seat), state.board.numbers.ducats_a_step

    def stage(key: str, markers: Markers, ducats: int, **facts: object) -> Stage:
        players = put(state.players, seat, player._replace(markers=markers, ducats=ducats))
        words = Text(f"ale.table.reckoning.{key}", rate=score.rate, multiplier=score.multiplier, **facts)
        return Stage(state.changed(players=players), words)

    markers, ducats = player.markers, player.ducats
    found = [stage("begin", markers, ducats, spot=minus(player.brewmaster))]
    for after in exchanges(markers, score.rate):
        found.append(stage("exchange", after, ducats, changes=_changes(markers, after)))
        markers = after
    changes, left = _changes(markers, score.markers), ducats % price if score.markers != markers else ducats
    facts = {"price": price, "held": Text("ale.ducats", n=ducats), "changes": changes}
    found.append(stage("bought" if changes else "not_bought", score.markers, left, **facts))
    lowest = min(score.markers)
    key = "production" if lowest > 0 else "no_production"
    found.append(stage(key, score.markers, left, lowest=minus(lowest), n=score.production))
    return [*found, stage("total", score.markers, left, sum=sum_of(score), n=points(score.total))]


def _changes(before: Markers, after: Markers) -> list[Text]:
    moves = zip(RESOURCES, before, after, strict=True)
    return [moved_by(kind.word, new - old) for kind, old, new in moves if new != old]


def sum_of(score: Score) -> Text:
    parts = [Text("ale.table.score.production", n=score.production)]
    for part in "barrels", "first_player", "inns", "storage", "cart":
        if value := getattr(score, part):
            parts.append(Text(f"ale.table.score.{part}", n=points(value)))
    return joined(parts, " + ")

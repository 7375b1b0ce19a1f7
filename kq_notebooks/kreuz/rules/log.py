"""What has happened in a game, in words."""

from collections.abc import Sequence

from ...core.game import Step
from ...core.text import Text, joined
from .actions import Deal, Draw, Plain, Roll
from .movement import Move
from .pieces import GWB_POINTS
from .state import Phase


def narrate(step: Step, names: Sequence[str]) -> Text:
    before, action, after = step
    name = names[before.seat]
    parts = [_happened(step, name)]
    if before.turn == 0 and after.turn == 1:
        by_lamp = isinstance(action, Deal)
        parts.append(Text("kreuz.log.tail_lamp" if by_lamp else "kreuz.log.starts", name=names[after.seat]))
    if after.finished != before.finished:
        parts.append(Text("kreuz.log.finishes", name=name, n=len(after.finished)))
    return joined(parts)


def _happened(step: Step, name: str) -> Text:
    before, action, after = step
    match action:
        case Deal():
            journeys = [train.itinerary for train in after.players[-1].trains]
            return Text("kreuz.log.deal", name=name, card=action.card, journeys="; ".join(journeys))
        case Roll(colour=None):
            return Text("kreuz.log.roll_for_start", name=name, number=action.number)
        case Roll():
            key = "kreuz.log.roll_own" if after.phase is Phase.EVENT else "kreuz.log.roll"
            return Text(key, name=name, number=action.number, colour=Text(f"core.colour.{action.colour}"))
        case Draw():
            return Text(
                "kreuz.log.draw", name=name, story=after.hand.event.story, order=after.hand.event.order
            )
        case Plain.TRADE:
            return Text("kreuz.log.trade", name=name, worth=GWB_POINTS, points=after.points)
        case Plain.PASS if before.moves():
            return Text("kreuz.log.pass", name=name)
        case Plain.PASS:
            return joined(
                [Text("kreuz.log.stuck", name=name), before.why_stuck(before.players[before.seat].trains)]
            )
    return _move_in_words(action, name)


def _move_in_words(move: Move, name: str) -> Text:
    route = move.route
    facts = {
        "points": route.points,
        "multiplier": move.multiplier,
        "squares": Text("kreuz.squares", n=route.squares),
    }
    parts = [Text("kreuz.log.move", name=name, train=move.train.kind.word, end=move.end.words, **facts)]
    if route.reverses_at:
        parts.append(
            Text("kreuz.log.reverses", station=route.reverses_at, cost=Text("kreuz.points", n=route.paid))
        )
    if move.gwb:
        parts.append(Text("kreuz.why.overtakes", n=move.gwb))
    if passed := list(move.train.stops[:-1][: route.stops_made]):
        parts.append(Text("kreuz.why.passes", stations=passed))
    if not move.stops:
        parts.append(Text("kreuz.log.home"))
    return joined(parts)

"""The coach's hint in Kreuz und Quer, and its reasons. It counts in rounds: the turns of one player."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...core.coach import Analysis, Choice, percent
from ...core.text import Text, decimal
from ...screens.html import Html, tag, together
from ..rules.movement import Move
from .panels import Panels

if TYPE_CHECKING:
    from ..solver.coach import HoldUp

MOST_LISTED = 150
"""On a dense board a roll has thousands of uses. The worse ones can still be chosen on the map."""
_MOST_REASONS = 2
_SLOWER = 0.02
"""Rounds by which a choice must be slower for that to need a reason."""


def listing(panels: Panels, found: Analysis, only: Sequence[Move]) -> Html:
    """Every legal action, or ``only`` some, best first, with its chance of winning and the rounds to go."""
    rows: list[Html] = []
    choices = [each for each in found.choices if each.action in only or not only]
    for n, each in enumerate(choices):
        if n >= MOST_LISTED and isinstance(each.action, Move):
            continue
        chance = tag("b", percent(each.chance, each.error, panels.lang))
        to_go = tag("span", panels.say("kreuz.coach.rounds", turns=_tenths(each, panels.lang)))
        rows.append(panels.choice(each.action, together(chance, " ", to_go), not rows, icon=True))
    heading = "kreuz.coach.heading_for_places" if found.state.winners else "kreuz.coach.heading"
    return together(tag("small", panels.say(heading)), tag("div.kq-list.kq-hints", *rows))


def hold_ups(found: Analysis) -> list["HoldUp"]:
    """Those that explain the best choice: what it avoids, and what it meets or causes."""
    avoided, met = _avoided(found), _weightiest(found.choices[0])
    return [avoided[1], *met[: _MOST_REASONS - 1]] if avoided else met


def _weightiest(choice: Choice) -> list["HoldUp"]:
    return list(choice.reasons[:_MOST_REASONS])


def why_best(panels: Panels, found: Analysis) -> list[Text]:
    """Empty where it is simply the quickest, on a free track."""
    if found.remark:
        return [found.remark]
    best, sentences = found.choices[0], in_words(panels, found.choices[0])
    advice = panels.named(best.action)
    if avoided := _avoided(found):
        direct, hold_up = avoided
        facts = _facts(panels, hold_up)
        detour = Text("kreuz.coach.avoids", best=advice, move=panels.named(direct.action), **facts)
        return [detour, *sentences[: _MOST_REASONS - 1]]
    fastest = min(found.choices, key=_turns)
    is_blocking = any(each.seat == found.state.seat != each.victim for each in best.reasons)
    if _turns(best) - _turns(fastest) > _SLOWER and found.cost(fastest, errors=0.5) and not is_blocking:
        is_behind = best.chance < max(found.chances)
        key = "kreuz.coach.risk" if is_behind else "kreuz.coach.safety"
        sentences.insert(0, Text(key, best=advice, move=panels.named(fastest.action)))
    return sentences


def in_words(panels: Panels, choice: Choice) -> list[Text]:
    sentences, seat = [], panels.state.seat
    for each in _weightiest(choice):
        if each.victim == seat:
            key = "kreuz.coach.own_way" if each.seat == seat else "kreuz.coach.held_up"
        else:
            key = "kreuz.coach.blocks" if each.on_purpose else "kreuz.coach.in_the_way"
        sentences.append(Text(key, **_facts(panels, each)))
    return sentences


def rounds(hold_up: "HoldUp") -> int:
    return max(1, round(hold_up.turns))


def _facts(panels: Panels, hold_up: "HoldUp") -> dict[str, object]:
    return {
        "owner": panels.names[hold_up.seat],
        "victim": panels.names[hold_up.victim],
        "train": hold_up.train.kind.word,
        "rounds": Text("kreuz.coach.about", n=rounds(hold_up)),
    }


def _avoided(found: Analysis) -> tuple[Choice, "HoldUp"] | None:
    """The choice that would be quickest on an empty track, if a rival's train spoils it, and that train."""

    def waits(choice: Choice) -> list["HoldUp"]:
        return [each for each in choice.reasons if each.victim == found.state.seat]

    def waiting(choice: Choice) -> float:
        return sum(each.turns for each in waits(choice))

    direct = min(found.choices, key=lambda choice: _turns(choice) - waiting(choice))
    by_rivals = [each for each in waits(direct) if each.seat != each.victim]
    is_spoilt = by_rivals and waiting(direct) > waiting(found.choices[0]) + 0.5
    return (direct, by_rivals[0]) if is_spoilt else None


def _turns(choice: Choice) -> float:
    return choice.outlook or 0


def _tenths(choice: Choice, lang: str) -> str:
    return decimal(_turns(choice), lang, 1)

"""Describes a move in the small race of two trains, and works out its chance of winning in words."""

from fractions import Fraction
from math import isclose

from ...core.text import Messages, Text, joined
from ...screens.topic import equals, number
from ..rules.state import FACES
from ..solver.duel import Duel, DuelOption

_text = Messages("kreuz.duel")


def label(duel: Duel, outcome: DuelOption) -> Text:
    if not (move := outcome.move):
        return Text("kreuz.table.pass")
    words = _text("move", multiplier=move.multiplier, squares=Text("kreuz.squares", n=len(move.path)))
    upper, *lower = duel.railway.rows
    if lower and duel.anna.at in lower[0]:
        return _text("upper" if move.path[0] in upper else "lower", move=words)
    return words


def explained(duel: Duel, outcome: DuelOption) -> Text:
    if not outcome.train.stops:
        return _text("home")
    turns = _text("turns", turns=number(Fraction(round(10 * outcome.turns), 10)))
    if outcome.chance in (0, 1):
        return joined([turns, _text("blocks" if outcome.chance else "stuck")])
    return joined([turns, _race(duel, outcome)])


def _race(duel: Duel, outcome: DuelOption) -> Text:
    railway, anna, ben = duel.railway, outcome.train, duel.ben
    percent = number(Fraction(100 * outcome.chance), 1)
    if anna.at.station == ben.at.ahead:
        rolls = [n for n in FACES if any(anna.at in move.path[:-1] for move in railway.moves(ben, n, anna))]
        return joined(
            [
                _text("lets_by", rolls=rolls) if rolls else _text("in_station"),
                _text("in_all", percent=percent),
            ]
        )
    hits = railway.hits(anna, ben)
    if not hits:
        return joined([_text("no_hits"), _text("in_all", percent=percent)])
    hit, he_misses = Fraction(len(hits), 6), 1 - Fraction(len(railway.hits(ben, anna)), 6)
    at_once, again = he_misses * hit, he_misses * (1 - hit)
    first = _text("at_once", rolls=hits, he_misses=he_misses, hit=hit, at_once=at_once)
    waiting = at_once / (1 - again)
    if not isclose(waiting, outcome.chance, abs_tol=1e-8):  # one of them can do better than wait
        return joined([first, _text("in_all", percent=percent)])
    result = equals(100 * waiting, 1)
    return joined([first, _text("waiting", at_once=at_once, again=again, chance=waiting, percent=result)])

"""Lists the sensible ways to finish a turn, and chooses among them: at a glance, or by playing on."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import ceil
from typing import NamedTuple, Self

import numpy as np

from ...core.coach import Depth
from ..rules import legality
from ..rules.actions import Action, Go, Plain, Plant, Sell, Take
from ..rules.pieces import NEIGHBOURS, RING, SHADY, SHEDS, SUNNY, Card, Garden, Piece
from ..rules.position import Phase, Stage
from ..rules.state import State
from .valuation.estimate import GOLDEN_RATIO, chances, expected, laps_to_go, sure_winners
from .valuation.features import Array

SOLD_FIRST = Card.COLOUR, Card.BARRELS, Card.LAGGARD, Card.BREWMASTER, Card.MONEY
"""The order in which a search sells cards. When it comes to the real sale, every card is weighed."""
RING_APPEAL = 0, 1, 2, 4, 7, 14
"""The appeal of a spot beside a shed spot, by the number of tiles already around that."""
MONK_APPEAL, FIELD_APPEAL, ROOM_APPEAL = 3, 4, 3
"""The appeal of a monk beside a resource tile, and of a tile and an empty spot beside a monk."""
MOST_ENDINGS = 150
"""The most endings tried after one choice. Only a heap of tiles with cargo or sheds gives more."""
SHORTLIST = 12
"""So many endings, the best for the player, are also valued for the rivals; and so is each action's best."""
TURNS = 2
"""So many further turns are played from a finalist."""
MARGIN = 1.5
"""A move that seems this many VP worse than the best is no finalist."""
RIVALS_WEIGHT = 0.5
"""The share that counts of what a turn seems to do to a rival's VP."""


class Breadth(NamedTuple):
    """How many of the possibilities a search tries."""

    spots: int
    """Tried for a tile on each side of the garden."""
    purchases: int
    reach: int = RING
    """Tiles and cargo further ahead than this are not looked at."""
    discs: int = RING
    """Only so many of the next spaces with a disc are looked at."""


NARROW = Breadth(spots=1, purchases=1)


class Ending(NamedTuple):
    """One way to finish the turn, and where it leads."""

    actions: tuple[Action, ...]
    state: State


def endings(state: State, breadth: Breadth, before: tuple[Action, ...] = ()) -> Iterator[Ending]:
    """Cards are sold only just before the money is needed, even if the move itself depends on it."""
    for actions in _choices(state, breadth, before):
        yield from islice(endings_after(state, actions, breadth, before), MOST_ENDINGS)


def endings_after(
    state: State, actions: tuple[Action, ...], breadth: Breadth, before: tuple[Action, ...] = ()
) -> Iterator[Ending]:
    after = state
    for action in actions:
        after = after.apply_unchecked(action)
    if not state.turn or _turn_has_ended(state, after):
        yield Ending(before + actions, after)
    else:
        yield from endings(after, breadth, before + actions)


def needs_sale(state: State, ending: Ending) -> bool:
    """Whether a card must be sold before anything else can be done."""
    first = ending.actions[0]
    return isinstance(first, Sell) or legality.objection(state, first) is not None


def with_sale(state: State, ending: Ending, sale: Sell) -> Ending:
    """The same turn, with this sale first and in place of a planned one; or another, if that fails."""
    sales = [action for action in ending.actions if isinstance(action, Sell)]
    rest = [action for action in ending.actions if action not in sales]
    other_sales = [each for each in sales if each != sale] if sale in sales else sales[1:]
    played: tuple[Action, ...] = ()
    after = state
    for action in sale, *other_sales, *rest:
        if _turn_has_ended(state, after):
            break
        if legality.objection(after, action):
            return next(endings(after, NARROW, played), Ending(played, after))
        played, after = (*played, action), after.apply_unchecked(action)
    return Ending(played, after)


def _turn_has_ended(state: State, after: State) -> bool:
    return after.turn != state.turn or after.phase in (Phase.ROLL, Phase.DEAL, Phase.OVER)


def _choices(state: State, breadth: Breadth, before: tuple[Action, ...]) -> Iterator[tuple[Action, ...]]:
    player = state.player
    match state.phase:
        case Phase.MOVE:
            yield from ((Go(position),) for position in _stops(state, breadth))
        case Phase.START if player.hand and state.turn and state.round == state.rounds:
            yield tuple(map(Sell, player.hand))
        case Phase.ACT | Phase.SUPPLIES:
            if state.phase is Phase.ACT and state.visit.stage is Stage.BASE:
                yield from _base_actions(state, breadth, before)
            yield from _cargo(state, before)
            if state.die and not legality.objection(state, Plain.DRIVE):
                yield (Plain.DRIVE,)
            if state.visit.acted and not legality.objection(state, Plain.DONE):
                yield (Plain.DONE,)
        case _:
            yield from ((action,) for action in state.legal_actions() if not isinstance(action, Sell))


def _stops(state: State, breadth: Breadth) -> Iterator[int]:
    here, discs = state.player.position, 0
    for position in range(here + 1, RING):
        lot, near = state.lots[position], position <= here + breadth.reach
        discs += lot.discs > 0
        if (
            (lot.discs and discs <= breadth.discs)
            or (near and (lot.tiles or any(lot.cargo)))
            or (state.die and state.die.space == position)
            or state.board.track[position].kind == "barrel"
        ):
            yield position
    yield RING


def _base_actions(state: State, breadth: Breadth, before: tuple[Action, ...]) -> Iterator[tuple[Action, ...]]:
    lot = state.lots[state.space]
    if lot.discs:
        yield from ((disc,) for disc in legality.DISCS if not legality.objection(state, disc))
    elif state.board.track[state.space].kind == "barrel" and state.barrels_due(state.seat):
        yield (Plain.CLAIM,)
    bought = [action.tile for action in before if isinstance(action, Plant)]
    if len(bought) >= breadth.purchases:
        return
    for tile in dict.fromkeys(lot.tiles):
        for side in ranked_spots(state.player.garden, not tile.fertility):
            for spot in side[: 1 if bought else breadth.spots]:
                yield from _paying(state, state.price(state.space, tile, spot), Plant(tile, spot))


def _cargo(state: State, before: tuple[Action, ...]) -> Iterator[tuple[Action, ...]]:
    """Kegs are taken before hay, and the paid place is filled last."""
    delivery, last = state.player.delivery, before[-1] if before else None
    cargo = state.visit.supplies if state.phase is Phase.SUPPLIES else state.lots[state.space].cargo
    for piece in Piece:
        if not cargo.of(piece) or (piece is Piece.KEG and last == Take(Piece.HAY)):
            continue
        if delivery.room:
            yield (Take(piece),)
        elif not delivery.paid:
            yield from _paying(state, state.board.numbers.paid_place, Take(piece, paid=True))


def _paying(state: State, price: int, action: Action) -> Iterator[tuple[Action, ...]]:
    """The action after the sales that it takes, if those are enough."""
    player, sale = state.player, state.board.numbers.card_sale
    if price <= player.ducats:
        yield (action,)
    elif price <= player.ducats + sale * len(player.hand):
        cards = [card for card in SOLD_FIRST if card in player.hand]
        needed = ceil((price - player.ducats) / sale)
        yield (*map(Sell, cards[:needed]), action)


@lru_cache(maxsize=512)
def ranked_spots(garden: Garden, monk: bool) -> tuple[list[int], ...]:
    """The empty spots in the shade and in the sun, the likeliest first."""
    appeal = [0] * len(garden)
    for shed in SHEDS:
        empty = [spot for spot in NEIGHBOURS[shed] if not garden[spot]]
        for spot in empty:
            appeal[spot] += RING_APPEAL[-len(empty)]
    sides = tuple([spot for spot in side if not garden[spot]] for side in (SHADY, SUNNY))
    for side in sides:
        for spot in side:
            for near in NEIGHBOURS[spot]:
                if monk:
                    appeal[spot] += FIELD_APPEAL if garden[near] else ROOM_APPEAL
                elif (tile := garden[near]) and not tile.fertility:
                    appeal[spot] += MONK_APPEAL
        side.sort(key=appeal.__getitem__, reverse=True)
    return sides


GLANCE = Breadth(spots=1, purchases=1, reach=6, discs=2)


class Effort(NamedTuple):
    moving: Breadth
    acting: Breadth
    finalists: int
    lines: int
    """How often each finalist is played on, with other rolls."""


_QUICK = Effort(Breadth(spots=1, purchases=2, reach=8, discs=3), Breadth(spots=6, purchases=1), 3, 1)
_THOROUGH = Effort(Breadth(spots=2, purchases=2), Breadth(spots=6, purchases=2), 4, 4)
EFFORTS = {Depth.BOT: _QUICK, Depth.QUICK: _QUICK, Depth.THOROUGH: _THOROUGH}


class TurnPlan(NamedTuple):
    """A way for ``seat`` to finish the turn, with everybody's final VP and chance of winning after it."""

    seat: int
    ending: Ending
    points: Array
    chances: Array

    @classmethod
    def rated(cls, state: State, ending: Ending, points: Array) -> Self:
        if winners := sure_winners(ending.state):
            shares = np.isin(range(len(points)), winners) / len(winners)
            return cls(state.seat, ending, points, shares.astype(np.float32))
        return cls(state.seat, ending, points, chances(points, laps_to_go(state)))

    @property
    def merit(self) -> tuple[float, float]:
        """The player's chance, and for equal chances the VP."""
        return float(self.chances[self.seat]), float(self.points[self.seat])

    @property
    def lead(self) -> float:
        """The player's lead in VP over the average rival."""
        return float(self.points[self.seat] - np.delete(self.points, self.seat).mean())


def forecast(states: Sequence[State]) -> Array:
    """The final VP to expect, by state and seat."""
    cases = [(state, seat) for state in states for seat in range(len(state.players))]
    return np.array(expected(cases)).reshape(len(states), -1)


def best_at_a_glance(state: State) -> Ending:
    ends = list(endings(state, GLANCE))
    return ends[0] if len(ends) == 1 else _ranked(ends, state.seat)[0]


def first_step(state: State, ending: Ending) -> Action:
    """The ending's first action or, if that needs a sale, the card that will be missed least."""
    if not needs_sale(state, ending):
        return ending.actions[0]
    ends = [with_sale(state, ending, Sell(card)) for card in state.player.hand]
    return _ranked(ends, state.seat)[0].actions[0]


def plans(state: State, effort: Effort) -> list[TurnPlan]:
    """The best plan that begins with each action, best first. Cards are sold only where a plan needs it."""
    ends = _shortlist(state, effort.moving if state.phase is Phase.MOVE else effort.acting)
    points = _foreseen(state, [end.state for end in ends])
    best: dict[Action, TurnPlan] = {}
    for plan in _best_first(TurnPlan.rated(state, *each) for each in zip(ends, points, strict=True)):
        best.setdefault(plan.ending.actions[0], plan)
    found = list(best.values())
    finalists = [plan for plan in found[: effort.finalists] if plan.lead > found[0].lead - MARGIN]
    if state.phase is not Phase.MOVE or len(finalists) == 1:
        return found
    for plan in _looked_at_again(state, finalists, effort.lines):
        best[plan.ending.actions[0]] = plan
    return _best_first(best.values())


def _shortlist(state: State, breadth: Breadth) -> list[Ending]:
    """The likely actions are tried in this breadth, and the other legal ones narrowly."""
    ends = list(endings(state, breadth))
    tried = {end.actions[0] for end in ends}
    for action in state.legal_actions():
        if action not in tried and not isinstance(action, Sell):
            ends += islice(endings_after(state, (action,), NARROW), MOST_ENDINGS)
    shortlist: list[Ending] = []
    for end in _ranked(ends, state.seat):
        if len(shortlist) < SHORTLIST or all(end.actions[0] != other.actions[0] for other in shortlist):
            shortlist.append(end)
    return shortlist


def _foreseen(state: State, later: Sequence[State]) -> Array:
    """The forecast for later states, in which only a share of the change to each rival's VP is believed."""
    points = forecast([state, *later])
    weights = np.where(np.arange(len(state.players)) == state.seat, 1, RIVALS_WEIGHT)
    return np.asarray(points[0] + weights * (points[1:] - points[0]))


def _looked_at_again(state: State, finalists: list[TurnPlan], lines: int) -> list[TurnPlan]:
    """Each is judged by its mean forecast along the way, in which the network's errors partly cancel.

    The rolls move all of them alike, so the finalists' mean is put back to what it was at first sight.
    """
    # Multiples of the golden ratio spread evenly over 0 to 1.
    luck = ((state.turn + np.arange(lines * TURNS)) * GOLDEN_RATIO % 1).reshape(lines, TURNS).tolist()
    later = [each for plan in finalists for rolls in luck for each in _played_on(plan.ending.state, rolls)]
    points = _foreseen(state, later).reshape(len(finalists), -1, len(state.players)).mean(1)
    points += np.mean([plan.points for plan in finalists], 0) - points.mean(0)
    return [TurnPlan.rated(state, plan.ending, own) for plan, own in zip(finalists, points, strict=True)]


def _played_on(state: State, luck: Sequence[float]) -> list[State]:
    """The position now and after each of the next turns, while the round lasts. ``luck`` sets the die."""
    line = [state]
    for share in luck:
        if state.phase is Phase.ROLL and state.chance:
            state = state.apply_unchecked(state.chance.pick(share))
        if state.phase is Phase.MOVE:
            state = best_at_a_glance(state).state
        line.append(state)
    return line


def _ranked(ends: Sequence[Ending], seat: int) -> list[Ending]:
    """Sort endings by the VP that the seat can expect, best first."""
    points = expected([(end.state, seat) for end in ends])
    return [end for _, end in sorted(zip(points, ends, strict=True), key=lambda rated: -rated[0])]


def _best_first(found: Iterable[TurnPlan]) -> list[TurnPlan]:
    return sorted(found, key=lambda plan: plan.merit, reverse=True)

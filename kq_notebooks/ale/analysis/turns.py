"""The sensible ways to finish a turn, which are few among the legal ones."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from math import ceil
from typing import NamedTuple

from ..rules import legality
from ..rules.actions import Action, Arrange, Go, Plain, Plant, Sell, Take
from ..rules.garden import NEIGHBOURS, SHADY, SHEDS, SUNNY, Garden
from ..rules.pieces import RING, Card, Piece, Storage
from ..rules.position import Phase, Stage
from ..rules.state import State

ARRANGEMENT = Arrange(
    (
        Storage.SHORT_DRIVE,
        Storage.SMALL_VALUE,
        Storage.SMALL_BONUS,
        Storage.LARGE_BONUS,
        Storage.LARGE_VALUE,
        Storage.LONG_DRIVE,
        Storage.SUPPLIES,
    )
)
"""What pays early lies in the shade, which is filled first."""
SOLD_FIRST = Card.COLOUR, Card.BARRELS, Card.LAGGARD, Card.BREWMASTER, Card.MONEY
"""While looking ahead. When it comes to the sale, every card is weighed."""
RING_APPEAL = 0, 1, 2, 4, 7, 14
"""Of a spot beside a shed spot, by the number of tiles already around that."""
MONK_APPEAL, FIELD_APPEAL, ROOM_APPEAL = 3, 4, 3
"""Of a monk beside a resource tile; of a tile, and of an empty spot, beside a monk."""
MOST_ENDINGS = 150
"""After one choice. Only a heap of tiles together with cargo or sheds gives more."""


class Breadth(NamedTuple):
    """How many of the possibilities a search tries."""

    spots: int
    """Tried for a tile on each side of the garden."""
    purchases: int
    reach: int = RING
    """Tiles and cargo further ahead than this are not looked at."""
    discs: int = RING
    """Only so many of the next spaces with a disc are."""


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

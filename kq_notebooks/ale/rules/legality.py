"""What is allowed. One function, ``objection``, decides, and names the rule in the way.

Its helpers read as "the objection to …": ``_to_planting`` gives the reason against planting, or None.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations

from ...core.text import Text, joined
from .actions import (
    Action,
    Activate,
    Arrange,
    Arranged,
    Deal,
    Disc,
    Flip,
    Go,
    Load,
    Plain,
    Plant,
    Play,
    Roll,
    Sell,
    Start,
    Take,
    Use,
)
from .delivery import INNS_WITH_A_SLOT
from .pieces import (
    FERTILITIES,
    MONKS,
    PLOTS,
    RESOURCES,
    RING,
    SHADY,
    SHEDS,
    SUNNY,
    Card,
    Cargo,
    Kind,
    Piece,
    Spot,
    Storage,
    shed_choices,
)
from .position import Phase, Position, Stage

STARTS = (
    Start(Spot.FIRST),
    Start(Spot.BREWMASTER),
    Start(Spot.MONEY),
    *(Start(Spot.RESOURCE, resource) for resource in RESOURCES),
)
DISCS = (*(Disc(Kind.X, fertility) for fertility in FERTILITIES), *map(Disc, RESOURCES + MONKS))
TAKES = tuple(Take(piece, paid) for paid in (False, True) for piece in Piece)
_PLAYS = (
    *(Play(card, resource) for card in (Card.COLOUR, Card.LAGGARD) for resource in RESOURCES),
    *map(Play, (Card.BARRELS, Card.MONEY, Card.BREWMASTER)),
)
_DUE: dict[Phase, tuple[object, ...]] = {
    Phase.DEAL: (Deal,),
    Phase.START: (Start, Sell),
    Phase.ARRANGE: (Arrange, Arranged),
    Phase.ROLL: (Roll,),
    Phase.MOVE: (Go, Sell),
    Phase.ACT: (Plant, Disc, Plain.CLAIM, Take, Plain.DRIVE, Plain.DONE, Sell),
    Phase.STORAGE: (Flip, Use, Sell),
    Phase.SUPPLIES: (Take, Plain.DONE, Sell),
    Phase.LOAD: (Load, Sell),
    Phase.SHED: (Activate, Sell),
    Phase.PRIVILEGE: (Play, Plain.DONE, Sell),
}


def _no(rule: str, /, **facts: object) -> Text:
    return Text(f"ale.illegal.{rule}", **facts)


@cache
def _arrangements() -> tuple[Arrange, ...]:
    return tuple(map(Arrange, permutations(Storage)))


def decisions(state: Position) -> list[Action]:
    if state.phase is Phase.ARRANGE:
        return list(_arrangements())
    candidates = (*_candidates(state), *map(Sell, state.player.hand))
    return [action for action in candidates if not objection(state, action)]


def _candidates(state: Position) -> Iterator[Action]:
    player = state.player
    match state.phase:
        case Phase.START:
            yield from STARTS
        case Phase.MOVE:
            yield from map(Go, range(player.position + 1, RING + 1))
        case Phase.ACT:
            lot, empty = state.lots[state.space], [spot for spot in PLOTS if not player.garden[spot]]
            yield from (Plant(tile, spot) for tile in dict.fromkeys(lot.tiles) for spot in empty)
            yield from DISCS if lot.discs else ()
            yield Plain.CLAIM
            yield from TAKES
            yield from (Plain.DRIVE, Plain.DONE)
        case Phase.STORAGE:
            for tile in tiles_won(state):
                yield from (Use(tile, inn) for inn in _inns_for(tile))
                yield Flip(tile)
        case Phase.SUPPLIES:
            yield from TAKES
            yield Plain.DONE
        case Phase.LOAD:
            yield from map(Load, reversed(range(player.delivery.loadable + 1)))
        case Phase.SHED:
            yield from map(Activate, shed_choices(*player.sheds[-1]))
        case Phase.PRIVILEGE:
            yield from _PLAYS
            yield Plain.DONE


def _inns_for(tile: Storage) -> Sequence[int]:
    """Only a value tile is used at an inn."""
    return range(1, INNS_WITH_A_SLOT + 1) if tile.effect == "value" else [0]


def tiles_won(state: Position) -> list[Storage]:
    """The storage tiles on the shed spots that have just been enclosed."""
    tiles = (state.player.delivery.tiles[SHEDS.index(shed)] for shed in state.visit.enclosed)
    return [tile for tile in tiles if tile]


def objection(state: Position, action: Action) -> Text | None:
    if (action if isinstance(action, Plain) else type(action)) not in _DUE[state.phase]:
        return _no("not_now", due=Text(f"ale.due.{state.phase}"))
    player, visit = state.player, state.visit
    match action:
        case Plant() | Disc() | Plain.CLAIM if visit.stage > Stage.BASE:
            return _no("base_is_over")
        case Plant():
            return _to_planting(state, action)
        case Disc():
            return _to_disc(state, state.space, action)
        case Plain.CLAIM if state.board.track[state.space].kind != "barrel":
            return _no("no_barrel_space")
        case Plain.CLAIM:
            return _to_base_action(state, state.space, player.ducats)
        case Go(position):
            return _to_going(state, position)
        case Start(spot):
            return _to_spot(state, spot)
        case Take():
            return _to_taking(state, action)
        case Plain.DRIVE:
            return _to_driving(state, state.space)
        case Plain.DONE if state.phase is Phase.SUPPLIES and not visit.took_supplies:
            return _no("no_supplies_taken")
        case Plain.DONE if not visit.acted:
            return _no("nothing_done")
        case Sell() if not state.turn:
            return _no("sell_in_turn")
        case Sell(card) | Play(card) if card not in player.hand:
            return _no("not_in_hand", card=card.word)
        case Play(Card.LAGGARD, resource) if player.markers[RESOURCES.index(resource)] > min(player.markers):
            return _no("not_lowest")
        case Activate(spots) if spots not in shed_choices(*player.sheds[-1]):
            return _no("pattern", pattern=Text(f"ale.pattern.{player.sheds[-1].type}"))
        case Flip(tile) | Use(tile) if tile not in tiles_won(state):
            return _no("tile_not_won")
        case Use():
            return _to_using(state, action)
        case Load(kegs) if kegs > player.delivery.loadable:
            return _no("load", **player.delivery.cargo.words)
        case Load(0) if visit.must_load:
            return _no("must_load")
        case Deal(tile) if tile not in state.pile:
            return _no("not_in_pile", tile=tile.words)
        case Roll(value) if not 1 <= value <= state.board.numbers.die_faces:
            return _no("roll", most=state.board.numbers.die_faces)
        case Arrange(tiles) if sorted(tiles) != sorted(Storage):
            return _no("arrangement")
        case Arranged(each) if len(each) != len(state.players):
            return _no("arrangements", n=len(state.players))
        case Arranged(each):
            return next(filter(None, (objection(state, own) for own in each)), None)
    return None


def can_go_on(state: Position) -> bool:
    """Whether anything is left to do on this space, if need be with emergency money."""
    ducats = state.player.ducats + state.board.numbers.card_sale * len(state.player.hand)
    if state.phase is Phase.SUPPLIES:
        return not _to_cargo(state, state.visit.supplies, ducats)
    return not all(_to_each_action(state, state.space, ducats, state.visit.stage))


def _to_each_action(state: Position, space: int, ducats: int, stage: Stage) -> Iterator[Text | None]:
    """The objections to those of a space's actions that are on offer there."""
    if stage is Stage.BASE:
        yield _to_base_action(state, space, ducats)
    if stage is not Stage.NONE and any(cargo := state.lots[space].cargo):
        yield _to_cargo(state, cargo, ducats)
    if stage is not Stage.NONE and state.die and state.die.space == space:
        yield _to_driving(state, space)


def _to_going(state: Position, position: int) -> Text | None:
    player = state.player
    if not player.position < position <= RING:
        return _no("forward", least=player.position + 1, most=RING)
    if position == RING:
        return None
    reasons = []
    for reason in _to_each_action(state, position, player.ducats, Stage.BASE):
        if not reason:
            return None
        reasons.append(reason)
    return _no("cannot_stop", n=position, reasons=joined(reasons))


def _to_base_action(state: Position, space: int, ducats: int) -> Text | None:
    kind, lot, player = state.board.track[space].kind, state.lots[space], state.player
    if kind == "barrel":
        return None if state.barrels_due(state.seat) else _no("no_barrel")
    if kind == "disc":
        if not lot.discs:
            return _no("no_disc")
        usable = any(not _to_disc(state, space, disc) for disc in DISCS)
        return None if usable else _no("nothing_to_score", letters="/".join(state.board.track[space].letters))
    if not lot.tiles:
        return _no("no_tiles")
    cheapest = next((spot for spot in SHADY + SUNNY if not player.garden[spot]), None)
    if cheapest is None:
        return _no("garden_full")
    return _to_paying(state, min(state.price(space, tile, cheapest) for tile in lot.tiles), ducats)


def _to_paying(state: Position, price: int, ducats: int) -> Text | None:
    if price <= ducats:
        return None
    sale = state.board.numbers.card_sale
    rule = "sell_first" if price <= ducats + sale * len(state.player.hand) else "too_dear"
    return _no(rule, price=Text("ale.ducats", n=price), ducats=ducats, sale=sale)


def _to_planting(state: Position, action: Plant) -> Text | None:
    if action.tile not in state.lots[state.space].tiles:
        return _no("tile_not_here", tile=action.tile.words)
    if action.spot not in PLOTS:
        return _no("shed_spot" if action.spot in SHEDS else "no_such_spot", n=action.spot)
    if state.player.garden[action.spot]:
        return _no("spot_taken")
    return _to_paying(state, state.price(state.space, action.tile, action.spot), state.player.ducats)


def _to_disc(state: Position, space: int, disc: Disc) -> Text | None:
    if not state.lots[space].discs:
        return _no("no_disc")
    if disc.kind.letter not in (letters := state.board.track[space].letters):
        return _no("wrong_letter", letter=disc.kind.letter, letters="/".join(letters))
    if disc.kind in state.player.discs:
        return _no("scored_before")
    return None if state.player.spots_of(disc.kind, disc.fertility) else _no("no_such_tile")


def _to_spot(state: Position, spot: Spot) -> Text | None:
    others = [player for seat, player in enumerate(state.players) if seat != state.seat]
    taken = [player.spot for player in others]
    if spot in taken:
        return _no("start_taken")
    if Spot.FIRST not in (spot, *taken) and all(player.position == RING for player in others):
        return _no("must_be_first")
    return None


def _to_cargo(state: Position, cargo: Cargo, ducats: int) -> Text | None:
    delivery = state.player.delivery
    if not any(cargo):
        return _no("supply_empty")
    if delivery.room:
        return None
    if delivery.paid:
        return _no("storage_full")
    dear = _to_paying(state, state.board.numbers.paid_place, ducats)
    return dear and joined([_no("free_places_full"), dear])


def _to_taking(state: Position, action: Take) -> Text | None:
    delivery = state.player.delivery
    cargo = state.visit.supplies if state.phase is Phase.SUPPLIES else state.lots[state.space].cargo
    if not cargo.of(action.piece):
        return _no(f"no_{action.piece}")
    if not action.paid:
        return None if delivery.room else _no("free_places_full")
    if delivery.paid:
        return _no("paid_place_full")
    return _to_paying(state, state.board.numbers.paid_place, state.player.ducats)


def _to_driving(state: Position, space: int) -> Text | None:
    if not state.die or state.die.space != space:
        return _no("no_die")
    return None if state.player.delivery.can_drive else _no("cannot_leave")


def supplies_on_offer(state: Position) -> Cargo:
    return Cargo(*(min(1, count) for count in state.supply))


def _to_using(state: Position, action: Use) -> Text | None:
    delivery, effect = state.player.delivery, action.tile.effect
    if action.inn not in _inns_for(action.tile):
        return _no("which_inn")
    if effect == "value" and delivery.values[action.inn - 1]:
        return _no("slot_taken")
    if effect == "drive" and not delivery.can_drive:
        return _no("cannot_leave")
    return _to_cargo(state, supplies_on_offer(state), state.player.ducats) if effect == "supplies" else None

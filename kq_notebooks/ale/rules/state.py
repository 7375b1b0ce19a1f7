"""What follows from each action: the set-up, a turn, the die, and the next round."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Self, final

from ...core import game
from ...core.checks import whole_number
from ...core.errors import IllegalAction
from ...core.game import put, without
from . import legality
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
    read_action,
)
from .delivery import Delivery, Die, landings
from .pieces import (
    FERTILITIES,
    MONKS,
    RESOURCES,
    RING,
    SHEDS,
    Cargo,
    Piece,
    Spot,
    Storage,
    Tile,
    enclosed_by,
    shed_choices,
)
from .position import Lot, Phase, Player, Position, Score, Setup, Stage, Tiles, Visit, score


@final
class State(Position, game.State[Action]):  # type: ignore[override]  # seat is read-only
    """A position of Heaven & Ale. It never changes: ``apply`` gives the next one."""

    @classmethod
    def opening(cls, setup: Setup) -> Self:
        numbers, seats = setup.board.numbers, len(setup.colours)
        delivery = Delivery(numbers.free_places) if setup.expansion else Delivery(0, Cargo())
        player = Player(numbers.ducats, numbers.starts, numbers.start_brewmaster, delivery)
        players = (player._replace(spot=Spot.FIRST), *[player] * (seats - 1))
        resources = sorted(
            [Tile(kind, n) for kind in RESOURCES for n in FERTILITIES] * numbers.resource_copies
        )
        monks = [Tile(kind) for kind in MONKS for _ in range(numbers.monk_copies)]
        supply = Cargo(numbers.kegs - seats, numbers.hay - seats) if setup.expansion else Cargo()
        piles = (tuple(resources), tuple(resources)), (tuple(monks), tuple(monks))
        return _next_round(cls(setup, players, (Lot(),) * RING, *piles, supply))

    @property
    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    def score(self, seat: int) -> Score:
        """A player's score if the game ended now, with its parts as ``final_score`` gives them.

        Raises:
            KqError: There is no such ``seat``. They count from 0.

        >>> kq.Match("ale").state.score(0).total
        0.5
        """
        return score(self.board, self.players[whole_number(seat, "seat", 0, len(self.players) - 1)])

    @property
    def winners(self) -> tuple[int, ...]:
        if not self.is_over:
            return ()
        totals = [score(self.board, player).total for player in self.players]
        return tuple(seat for seat, total in enumerate(totals) if total == max(totals))

    @property
    def chance(self) -> game.Chance[Action] | None:
        if self.phase is Phase.ROLL:
            return _die(self.board.numbers.die_faces)
        return _draw_from(self.pile) if self.phase is Phase.DEAL else None

    def _decisions(self) -> list[Action]:
        return legality.decisions(self)

    def _legal(self, action: object) -> Action:
        read = read_action(action)
        if objection := legality.objection(self, read):
            raise IllegalAction(objection)
        return read

    @property
    def is_sealed(self) -> bool:
        return self.phase is Phase.ARRANGE

    def is_secret(self, action: Action) -> bool:
        return isinstance(action, Arrange)

    def asking(self, seat: int) -> Self:
        return self.changed(arranging=seat, supposed=())

    def combined(self, actions: Sequence[Any]) -> Action:
        return Arranged(tuple(actions))

    def separated(self, action: Action) -> Sequence[Action]:
        assert isinstance(action, Arranged)
        return action.each

    def apply_unchecked(self, action: Action) -> Self:
        player, numbers = self.player, self.board.numbers
        match action:
            case Go(position):
                moved = _with_player(self, player._replace(position=position, spot=None))
                phase = Phase.START if position == RING else Phase.ACT
                return moved.changed(phase=phase, visit=Visit(came_from=player.position))
            case Plant(tile, spot):
                return _planted(self, tile, spot)
            case Disc():
                return _scored(self, action)
            case Plain.CLAIM:
                barrels = player.barrels + self.barrels_due(self.seat)
                claimed = _with_player(self, player._replace(barrels=barrels))
                return _resumed(_with_visit(claimed, stage=Stage.CARGO, acted=True))
            case Start():
                return _arrived(self, action)
            case Sell(card):
                hand = without(player.hand, card)
                sold = _with_player(self, player.earning(numbers.card_sale)._replace(hand=hand))
                return _resumed(sold) if self.phase is Phase.PRIVILEGE and not hand else sold
            case Play(card, resource):
                return _resumed(_with_player(self, player.privileged(numbers, card, resource)))
            case Activate(spots):
                return _resumed(_with_player(self, player.activated(numbers, spots)))
            case Take(piece, paid):
                return _taken(self, piece, paid)
            case Plain.DRIVE:
                assert self.die
                steps = self.die.value + player.delivery.bonus
                return _driven(_with_visit(self, stage=Stage.NONE, acted=True), steps)
            case Load(kegs):
                loaded = _with_delivery(self, player.delivery.loaded(kegs))
                loaded = loaded.changed(supply=self.supply.plus(Piece.HAY, kegs))
                return _driven(loaded, self.visit.steps if kegs else 0)
            case Flip() | Use():
                return _storage_tile_taken(self, action)
            case Plain.DONE:
                return _turn_ended(self) if self.phase is Phase.ACT else _resumed(self)
            case Deal(tile):
                return _dealt(self, tile)
            case Roll(value):
                return _rolled(self, value)
            case Arrange():
                return _supposing(self, action)
        return _arranged(self, action.each)

    def __repr__(self) -> str:
        scores = "/".join(f"{score(self.board, player).total:g}" for player in self.players)
        return f"<Heaven & Ale: round {self.round}, seat {self.seat}, {self.phase}; {scores} VP>"


# The set-up and the rounds


def _next_round(state: State) -> State:
    track, is_last = state.board.track, state.round + 1 == state.rounds
    lots = list(state.lots)
    for number, space in enumerate(track):
        if space.kind == "disc":
            gets_two = is_last and len(state.players) in space.second_disc
            lots[number] = lots[number]._replace(discs=2 if gets_two else 1)
    return _dealing(
        state.changed(
            round=state.round + 1,
            lots=tuple(lots),
            players=tuple(player._replace(position=0) for player in state.players),
            active=[player.spot for player in state.players].index(Spot.FIRST),
            to_deal=tuple((n for n, space in enumerate(track) if space.kind in ("resource", "monk"))),
            phase=Phase.DEAL,
        )
    )


def _dealt(state: State, tile: Tile) -> State:
    first, second = state.resource_piles if tile.fertility else state.monk_piles
    piles = (without(first, tile), second) if first else (first, without(second, tile))
    after = state.changed(resource_piles=piles) if tile.fertility else state.changed(monk_piles=piles)
    space, *later = state.to_deal
    after = with_lot(after, space, tiles=(*state.lots[space].tiles, tile))
    return _dealing(after.changed(to_deal=tuple(later)))


def _dealing(state: State) -> State:
    """Wait for the next tile, pass over a space whose piles are empty, or begin the round."""
    if state.to_deal:
        return state if state.pile else _dealing(state.changed(to_deal=state.to_deal[1:]))
    if state.round == 1:
        return state.changed(phase=Phase.START, active=len(state.players) - 1)
    return _turn_of(cargo_spread(state), state.seat)


def _supposing(state: State, own: Arrange) -> State:
    """Apply one arrangement when looking ahead. Those that earlier seats have sealed count as any order."""
    earlier = state.supposed or (Arrange(tuple(Storage)),) * state.arranging
    each = (*earlier, own)
    if len(each) < len(state.players):
        return state.changed(supposed=each, arranging=state.arranging + 1)
    return _arranged(state, each)


def _arranged(state: State, each: Sequence[Arrange]) -> State:
    players = (
        player._replace(delivery=player.delivery._replace(tiles=own.tiles))
        for player, own in zip(state.players, each, strict=True)
    )
    return state.changed(players=tuple(players), supposed=(), arranging=0, phase=Phase.ROLL)


def cargo_spread(state: State) -> State:
    if not state.die:
        return state
    after = state
    for piece, space in landings(state.board, state.die):
        if after.supply.of(piece):
            after = with_lot(after, space, cargo=after.lots[space].cargo.plus(piece))
            after = after.changed(supply=after.supply.plus(piece, -1))
    return after


# A turn


def _turn_of(state: State, seat: int) -> State:
    return state.changed(phase=Phase.MOVE, active=seat, turn=state.turn + 1, visit=Visit())


def _arrived(state: State, start: Start) -> State:
    """During the set-up, the players after the first choose their spots counter-clockwise."""
    player, numbers = state.player._replace(spot=start.spot), state.board.numbers
    if start.resource:
        player = player.advanced(numbers, start.resource, numbers.spot_resource)
    elif start.spot is Spot.BREWMASTER:
        player = player.brewing(numbers, numbers.spot_brewmaster)
    elif start.spot is Spot.MONEY:
        player = player.earning(numbers.spot_ducats)
    after = _with_player(state, player)
    if state.turn:
        return _resumed(_with_visit(after, stage=Stage.CARGO, acted=True))
    if state.seat > 1:
        return after.changed(active=state.seat - 1)
    return after.changed(phase=Phase.ARRANGE, active=0) if state.expansion else _turn_of(after, 0)


def _planted(state: State, tile: Tile, spot: int) -> State:
    garden = put(state.player.garden, spot, tile)
    player = state.player.earning(-state.price(state.space, tile, spot))._replace(garden=garden)
    tiles_left = without(state.lots[state.space].tiles, tile)
    after = with_lot(_with_player(state, player), state.space, tiles=tiles_left)
    return _resumed(_with_visit(after, acted=True, enclosed=enclosed_by(garden, spot)))


def _scored(state: State, disc: Disc) -> State:
    player = state.player._replace(discs=(*state.player.discs, disc.kind))
    player = player.activated(state.board.numbers, player.spots_scored(disc.kind, disc.fertility))
    after = with_lot(_with_player(state, player), state.space, discs=state.lots[state.space].discs - 1)
    after = _with_visit(after, stage=Stage.CARGO, acted=True)
    completes_a_pair = disc.kind.partner in player.discs
    return after.changed(phase=Phase.PRIVILEGE) if completes_a_pair and player.hand else _resumed(after)


def _resumed(state: State) -> State:
    """Go on with whatever waits: a shed's reward, the next shed, the space's other actions, the end."""
    visit = state.visit
    if visit.shed is not None:
        after = _with_visit(_with_player(state, state.player.with_shed(state.board, visit.shed)), shed=None)
        has_choice = shed_choices(*after.player.sheds[-1])
        return after.changed(phase=Phase.SHED) if has_choice else _resumed(after)
    if visit.enclosed and state.expansion:
        return state.changed(phase=Phase.STORAGE)
    if visit.enclosed:
        return _resumed(_with_visit(state, shed=visit.enclosed[0], enclosed=visit.enclosed[1:]))
    after = state.changed(phase=Phase.ACT)
    return after if legality.can_go_on(after) else _turn_ended(after)


def _turn_ended(state: State) -> State:
    return state.changed(phase=Phase.ROLL) if _die_moves(state) else _next_turn(state)


def _next_turn(state: State) -> State:
    clockwise = ((state.seat + n + 1) % len(state.players) for n in range(len(state.players)))
    for seat in clockwise:
        if state.players[seat].position < RING:
            return _turn_of(state, seat)
    return state.changed(phase=Phase.OVER) if state.round == state.rounds else _next_round(state)


# The expansion


def _taken(state: State, piece: Piece, paid: bool) -> State:
    player = state.player.earning(-state.board.numbers.paid_place) if paid else state.player
    after = _with_player(state, player._replace(delivery=player.delivery.storing(piece, paid)))
    if state.phase is Phase.ACT:
        after = with_lot(after, state.space, cargo=state.lots[state.space].cargo.plus(piece, -1))
        return _resumed(_with_visit(after, stage=Stage.CARGO, acted=True))
    after = _with_visit(after, supplies=state.visit.supplies.plus(piece, -1), took_supplies=True)
    after = after.changed(supply=state.supply.plus(piece, -1))
    return after if legality.can_go_on(after) else _resumed(after)


def _driven(state: State, steps: int) -> State:
    delivery, left = state.player.delivery.driven(state.board, steps)
    after = _with_delivery(state, delivery)
    if left and delivery.loadable:
        return _with_visit(after, steps=left, must_load=left == steps).changed(phase=Phase.LOAD)
    return _resumed(after)


def _storage_tile_taken(state: State, action: Flip | Use) -> State:
    """Of two sheds, the one whose tile is named comes first."""
    delivery, tile = state.player.delivery, action.tile
    number = state.board.numbers.on(tile)
    place = delivery.tiles.index(tile)
    delivery = delivery._replace(tiles=put(delivery.tiles, place, None))
    after = _with_visit(state, shed=SHEDS[place], enclosed=without(state.visit.enclosed, SHEDS[place]))
    if isinstance(action, Flip):
        delivery = delivery._replace(places=delivery.places + 1)
    elif tile.effect == "bonus":
        delivery = delivery._replace(bonus=delivery.bonus + number)
    elif tile.effect == "value":
        delivery = delivery._replace(values=put(delivery.values, action.inn - 1, tile))
    elif tile.effect == "drive":
        return _driven(_with_delivery(after, delivery), number)
    else:
        after = _with_visit(after, supplies=legality.supplies_on_offer(state))
        return _with_delivery(after, delivery).changed(phase=Phase.SUPPLIES)
    return _resumed(_with_delivery(after, delivery))


def _die_moves(state: State) -> bool:
    """The figure stands on the die, or was the last to jump over it."""
    if not state.die:
        return False
    jumped = state.visit.came_from < state.die.space < state.player.position
    last = all(player.position >= state.die.space for player in state.players)
    return state.space == state.die.space or (jumped and last)


def _rolled(state: State, value: int) -> State:
    if not state.die:
        return _turn_of(cargo_spread(state.changed(die=Die(value, value))), 0)
    leader = max(player.position for player in state.players)
    space = state.die.space + value if state.space == state.die.space else leader + 1
    return _next_turn(state.changed(die=Die(space % RING, value)))


# Small changes


def _with_player(state: State, player: Player) -> State:
    return state.changed(players=put(state.players, state.seat, player))


def _with_delivery(state: State, delivery: Delivery) -> State:
    return _with_player(state, state.player._replace(delivery=delivery))


def with_lot(state: State, space: int, **changes: Any) -> State:
    return state.changed(lots=put(state.lots, space, state.lots[space]._replace(**changes)))


def _with_visit(state: State, **changes: Any) -> State:
    return state.changed(visit=state.visit._replace(**changes))


@lru_cache(maxsize=4)
def _die(faces: int) -> game.Chance[Action]:
    return game.Chance.even("die", [Roll(value) for value in range(1, faces + 1)])


@lru_cache(maxsize=256)
def _draw_from(pile: Tiles) -> game.Chance[Action]:
    outcomes = tuple((Deal(tile), n / len(pile)) for tile, n in Counter(pile).items())
    return game.Chance("resource" if pile[0].fertility else "monk", outcomes)

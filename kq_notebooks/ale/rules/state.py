"""What follows from each action: the set-up, a turn, the die, and the next round."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Self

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
        return cls(setup, players, (Lot(),) * RING, *piles, supply)._next_round()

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
                moved = self._with_player(player._replace(position=position, spot=None))
                phase = Phase.START if position == RING else Phase.ACT
                return moved.changed(phase=phase, visit=Visit(came_from=player.position))
            case Plant(tile, spot):
                return self._planted(tile, spot)
            case Disc():
                return self._scored(action)
            case Plain.CLAIM:
                barrels = player.barrels + self.barrels_due(self.seat)
                claimed = self._with_player(player._replace(barrels=barrels))
                return claimed._with_visit(stage=Stage.CARGO, acted=True)._resumed()
            case Start():
                return self._arrived(action)
            case Sell(card):
                hand = without(player.hand, card)
                sold = self._with_player(player.earning(numbers.card_sale)._replace(hand=hand))
                return sold._resumed() if self.phase is Phase.PRIVILEGE and not hand else sold
            case Play(card, resource):
                return self._with_player(player.privileged(numbers, card, resource))._resumed()
            case Activate(spots):
                return self._with_player(player.activated(numbers, spots))._resumed()
            case Take(piece, paid):
                return self._taken(piece, paid)
            case Plain.DRIVE:
                assert self.die
                steps = self.die.value + player.delivery.bonus
                return self._with_visit(stage=Stage.NONE, acted=True)._driven(steps)
            case Load(kegs):
                loaded = self._with_delivery(player.delivery.loaded(kegs))
                loaded = loaded.changed(supply=self.supply.plus(Piece.HAY, kegs))
                return loaded._driven(self.visit.steps if kegs else 0)
            case Flip() | Use():
                return self._storage_tile_taken(action)
            case Plain.DONE:
                return self._turn_ended() if self.phase is Phase.ACT else self._resumed()
            case Deal(tile):
                return self._dealt(tile)
            case Roll(value):
                return self._rolled(value)
            case Arrange():
                return self._supposing(action)
        return self._arranged(action.each)

    # The set-up and the rounds

    def _next_round(self) -> Self:
        track, is_last = self.board.track, self.round + 1 == self.rounds
        lots = list(self.lots)
        for number, space in enumerate(track):
            if space.kind == "disc":
                gets_two = is_last and len(self.players) in space.second_disc
                lots[number] = lots[number]._replace(discs=2 if gets_two else 1)
        return self.changed(
            round=self.round + 1,
            lots=tuple(lots),
            players=tuple(player._replace(position=0) for player in self.players),
            active=[player.spot for player in self.players].index(Spot.FIRST),
            to_deal=tuple(n for n, space in enumerate(track) if space.kind in ("resource", "monk")),
            phase=Phase.DEAL,
        )._dealing()

    def _dealt(self, tile: Tile) -> Self:
        first, second = self.resource_piles if tile.fertility else self.monk_piles
        piles = (without(first, tile), second) if first else (first, without(second, tile))
        state = self.changed(resource_piles=piles) if tile.fertility else self.changed(monk_piles=piles)
        space, *later = self.to_deal
        state = state._with_lot(space, tiles=(*self.lots[space].tiles, tile))
        return state.changed(to_deal=tuple(later))._dealing()

    def _dealing(self) -> Self:
        """Wait for the next tile, pass over a space whose piles are empty, or begin the round."""
        if self.to_deal:
            return self if self.pile else self.changed(to_deal=self.to_deal[1:])._dealing()
        if self.round == 1:
            return self.changed(phase=Phase.START, active=len(self.players) - 1)
        return self._cargo_spread()._turn_of(self.seat)

    def _supposing(self, own: Arrange) -> Self:
        """For looking ahead. What earlier seats have sealed in a match is unknown, so any order serves."""
        earlier = self.supposed or (Arrange(tuple(Storage)),) * self.arranging
        each = (*earlier, own)
        if len(each) < len(self.players):
            return self.changed(supposed=each, arranging=self.arranging + 1)
        return self._arranged(each)

    def _arranged(self, each: Sequence[Arrange]) -> Self:
        players = (
            player._replace(delivery=player.delivery._replace(tiles=own.tiles))
            for player, own in zip(self.players, each, strict=True)
        )
        return self.changed(players=tuple(players), supposed=(), arranging=0, phase=Phase.ROLL)

    def _cargo_spread(self) -> Self:
        if not self.die:
            return self
        state = self
        for piece, space in landings(self.board, self.die):
            if state.supply.of(piece):
                state = state._with_lot(space, cargo=state.lots[space].cargo.plus(piece))
                state = state.changed(supply=state.supply.plus(piece, -1))
        return state

    # A turn

    def _turn_of(self, seat: int) -> Self:
        return self.changed(phase=Phase.MOVE, active=seat, turn=self.turn + 1, visit=Visit())

    def _arrived(self, start: Start) -> Self:
        """During the set-up, the players after the first choose their spots counter-clockwise."""
        player, numbers = self.player._replace(spot=start.spot), self.board.numbers
        if start.resource:
            player = player.advanced(numbers, start.resource, numbers.spot_resource)
        elif start.spot is Spot.BREWMASTER:
            player = player.brewing(numbers, numbers.spot_brewmaster)
        elif start.spot is Spot.MONEY:
            player = player.earning(numbers.spot_ducats)
        state = self._with_player(player)
        if self.turn:
            return state._with_visit(stage=Stage.CARGO, acted=True)._resumed()
        if self.seat > 1:
            return state.changed(active=self.seat - 1)
        return state.changed(phase=Phase.ARRANGE, active=0) if self.expansion else state._turn_of(0)

    def _planted(self, tile: Tile, spot: int) -> Self:
        garden = put(self.player.garden, spot, tile)
        player = self.player.earning(-self.price(self.space, tile, spot))._replace(garden=garden)
        tiles_left = without(self.lots[self.space].tiles, tile)
        state = self._with_player(player)._with_lot(self.space, tiles=tiles_left)
        return state._with_visit(acted=True, enclosed=enclosed_by(garden, spot))._resumed()

    def _scored(self, disc: Disc) -> Self:
        player = self.player._replace(discs=(*self.player.discs, disc.kind))
        player = player.activated(self.board.numbers, player.spots_scored(disc.kind, disc.fertility))
        state = self._with_player(player)._with_lot(self.space, discs=self.lots[self.space].discs - 1)
        state = state._with_visit(stage=Stage.CARGO, acted=True)
        completes_a_pair = disc.kind.partner in player.discs
        return state.changed(phase=Phase.PRIVILEGE) if completes_a_pair and player.hand else state._resumed()

    def _resumed(self) -> Self:
        """Go on with whatever waits: a shed's reward, the next shed, the space's other actions, the end."""
        visit = self.visit
        if visit.shed is not None:
            state = self._with_player(self.player.with_shed(self.board, visit.shed))._with_visit(shed=None)
            has_choice = shed_choices(*state.player.sheds[-1])
            return state.changed(phase=Phase.SHED) if has_choice else state._resumed()
        if visit.enclosed and self.expansion:
            return self.changed(phase=Phase.STORAGE)
        if visit.enclosed:
            return self._with_visit(shed=visit.enclosed[0], enclosed=visit.enclosed[1:])._resumed()
        state = self.changed(phase=Phase.ACT)
        return state if legality.can_go_on(state) else state._turn_ended()

    def _turn_ended(self) -> Self:
        return self.changed(phase=Phase.ROLL) if self._die_moves() else self._next_turn()

    def _next_turn(self) -> Self:
        clockwise = ((self.seat + n + 1) % len(self.players) for n in range(len(self.players)))
        for seat in clockwise:
            if self.players[seat].position < RING:
                return self._turn_of(seat)
        return self.changed(phase=Phase.OVER) if self.round == self.rounds else self._next_round()

    # The expansion

    def _taken(self, piece: Piece, paid: bool) -> Self:
        player = self.player.earning(-self.board.numbers.paid_place) if paid else self.player
        state = self._with_player(player._replace(delivery=player.delivery.storing(piece, paid)))
        if self.phase is Phase.ACT:
            state = state._with_lot(self.space, cargo=self.lots[self.space].cargo.plus(piece, -1))
            return state._with_visit(stage=Stage.CARGO, acted=True)._resumed()
        state = state._with_visit(supplies=self.visit.supplies.plus(piece, -1), took_supplies=True)
        state = state.changed(supply=self.supply.plus(piece, -1))
        return state if legality.can_go_on(state) else state._resumed()

    def _driven(self, steps: int) -> Self:
        delivery, left = self.player.delivery.driven(self.board, steps)
        state = self._with_delivery(delivery)
        if left and delivery.loadable:
            return state._with_visit(steps=left, must_load=left == steps).changed(phase=Phase.LOAD)
        return state._resumed()

    def _storage_tile_taken(self, action: Flip | Use) -> Self:
        """Of two sheds, the one whose tile is named comes first."""
        delivery, tile = self.player.delivery, action.tile
        number = self.board.numbers.on(tile)
        place = delivery.tiles.index(tile)
        delivery = delivery._replace(tiles=put(delivery.tiles, place, None))
        state = self._with_visit(shed=SHEDS[place], enclosed=without(self.visit.enclosed, SHEDS[place]))
        if isinstance(action, Flip):
            delivery = delivery._replace(places=delivery.places + 1)
        elif tile.effect == "bonus":
            delivery = delivery._replace(bonus=delivery.bonus + number)
        elif tile.effect == "value":
            delivery = delivery._replace(values=put(delivery.values, action.inn - 1, tile))
        elif tile.effect == "drive":
            return state._with_delivery(delivery)._driven(number)
        else:
            state = state._with_visit(supplies=legality.supplies_on_offer(self))
            return state._with_delivery(delivery).changed(phase=Phase.SUPPLIES)
        return state._with_delivery(delivery)._resumed()

    def _die_moves(self) -> bool:
        """The figure stands on the die, or was the last to jump over it."""
        if not self.die:
            return False
        jumped = self.visit.came_from < self.die.space < self.player.position
        last = all(player.position >= self.die.space for player in self.players)
        return self.space == self.die.space or (jumped and last)

    def _rolled(self, value: int) -> Self:
        if not self.die:
            return self.changed(die=Die(value, value))._cargo_spread()._turn_of(0)
        leader = max(player.position for player in self.players)
        space = self.die.space + value if self.space == self.die.space else leader + 1
        return self.changed(die=Die(space % RING, value))._next_turn()

    # Small changes

    def _with_player(self, player: Player) -> Self:
        return self.changed(players=put(self.players, self.seat, player))

    def _with_delivery(self, delivery: Delivery) -> Self:
        return self._with_player(self.player._replace(delivery=delivery))

    def _with_lot(self, space: int, **changes: Any) -> Self:
        return self.changed(lots=put(self.lots, space, self.lots[space]._replace(**changes)))

    def _with_visit(self, **changes: Any) -> Self:
        return self.changed(visit=self.visit._replace(**changes))

    def __repr__(self) -> str:
        scores = "/".join(f"{score(self.board, player).total:g}" for player in self.players)
        return f"<Heaven & Ale: round {self.round}, seat {self.seat}, {self.phase}; {scores} VP>"


@lru_cache(maxsize=4)
def _die(faces: int) -> game.Chance[Action]:
    return game.Chance.even("die", [Roll(value) for value in range(1, faces + 1)])


@lru_cache(maxsize=256)
def _draw_from(pile: Tiles) -> game.Chance[Action]:
    outcomes = tuple((Deal(tile), n / len(pile)) for tile, n in Counter(pile).items())
    return game.Chance("resource" if pile[0].fertility else "monk", outcomes)

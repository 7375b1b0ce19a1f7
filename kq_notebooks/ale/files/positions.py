"""Positions of Heaven & Ale as text. They stand before a figure moves."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

from ...core.checks import one_of
from ...core.errors import BadArgument
from ...core.text import Text
from ...files.positions import NONE, Pairs, PositionSection, PositionText, number
from ..rules.board import Board
from ..rules.delivery import INNS_WITH_A_SLOT, Delivery, Die
from ..rules.pieces import (
    FERTILITIES,
    HEXES,
    MONKS,
    NEIGHBOURS,
    PLOTS,
    RESOURCES,
    RING,
    SHEDS,
    Barrel,
    Card,
    Cargo,
    Kind,
    Piece,
    Spot,
    Storage,
    Tile,
    fertility_around,
)
from ..rules.position import Lot, Phase, Player, Setup, Shed, Tiles
from ..rules.state import State

T = TypeVar("T")

_MOST = 999
_TILES_FOR = {
    "monk": [Tile(kind) for kind in MONKS],
    "resource": [Tile(kind, fertility) for kind in RESOURCES for fertility in FERTILITIES],
}
_PLAYER = ["at", "spot", "ducats", "markers", "brewmaster", "garden", "discs", "hand", "played", "barrels"]
_DELIVERY = ["storage tiles", "places", "stored", "paid", "cart", "load", "delivered", "values", "bonus"]


def _among(things: Iterable[T], name: Callable[[T], str] = str) -> Callable[[str], T]:
    """A reader for the name of one of these things."""
    named = {NONE if thing is None else name(thing): thing for thing in things}
    return lambda text: named[one_of(text, named, Text("ale.positions.thing"))]


def placed(opening: State, position: PositionText) -> State:
    """The state of a position. What it leaves out is as at the start of a game, but the ring is empty."""
    table, board = position.table, opening.board
    expansion = table.flag("expansion", opening.expansion)
    spaces = [f"space {space}" for space in range(RING)]
    if expansion:
        position.allow(["expansion", "round", *spaces, "die"], _PLAYER + _DELIVERY)
    else:
        position.allow(["expansion", "round", *spaces], _PLAYER)
    state = State.opening(Setup(board, expansion, opening.setup.colours))
    lots = tuple(_lot(table, board, space, expansion) for space in range(RING))
    players = _on_their_spots(table, [_player(each, state) for each in position.players])
    table.require(players[position.seat].position < RING, "ale.positions.finished")
    barrels = Counter(barrel for player in players for barrel in player.barrels)
    in_turn = all(count == 1 and Barrel(goal, True) in barrels for (goal, _), count in barrels.items())
    table.require(in_turn, "ale.positions.barrels")
    tiles = [tile for lot in lots for tile in lot.tiles]
    tiles += [tile for player in players for tile in player.garden if tile]
    return state.changed(
        players=players,
        lots=lots,
        resource_piles=_piles(table, state.resource_piles, (tile for tile in tiles if tile.fertility)),
        monk_piles=_piles(table, state.monk_piles, (tile for tile in tiles if not tile.fertility)),
        supply=_supply(table, board, lots, players) if expansion else Cargo(),
        die=table.one("die", lambda text: _die(board, text), Die(1, 1)) if expansion else None,
        round=table.number("round", 1, state.rounds, 1),
        turn=position.turn,
        phase=Phase.MOVE,
        active=position.seat,
        to_deal=(),
    )


def _die(board: Board, text: str) -> Die:
    value, on, space = text.partition(" on ")
    if not on:
        raise BadArgument(Text("ale.positions.die"))
    return Die(number(space, "die", 0, RING - 1), number(value, "die", 1, board.numbers.die_faces))


def _lot(table: PositionSection, board: Board, space: int, expansion: bool) -> Lot:
    kind = board.track[space].kind
    fitting: list[Tile | str] = [*_TILES_FOR.get(kind, ())]
    if kind == "disc":
        fitting.append("disc")
    if expansion:
        fitting += Piece
    things = table.listed(f"space {space}", _among(fitting))
    table.require(things.count("disc") <= 2, "ale.positions.discs", n=space)
    cargo = Cargo(things.count(Piece.KEG), things.count(Piece.HAY))
    return Lot(tuple(thing for thing in things if isinstance(thing, Tile)), things.count("disc"), cargo)


def _planted(text: str) -> tuple[int, Tile]:
    tile, on, spot = text.partition(" on ")
    if not on or not spot.isdecimal() or number(spot, "garden", 0, len(HEXES) - 1) not in PLOTS:
        raise BadArgument(Text("ale.positions.planted", given=text, sheds=list(SHEDS)))
    return int(spot), _among(_TILES_FOR["monk"] + _TILES_FOR["resource"])(tile)


def _player(section: PositionSection, state: State) -> Player:
    board, start, numbers = state.board, state.players[0], state.board.numbers
    planted = section.listed("garden", _planted)
    garden = tuple(map(dict(planted).get, range(len(HEXES))))
    enclosed = [shed for shed in SHEDS if all(garden[spot] for spot in NEIGHBOURS[shed])]
    least = min(*numbers.starts, numbers.start_brewmaster)
    markers = section.numbers("markers", least, numbers.track_end, start.markers)
    discs, played = section.listed("discs", _among(Kind)), section.listed("played", _among(Card))
    hand = section.listed("hand", _among(Card), (card for card in Card if card not in played))
    every_barrel = [Barrel(goal, large) for goal in state.goals for large in (True, False)]
    barrels = section.listed(
        "barrels", _among(every_barrel, lambda b: f"{'large' if b.large else 'small'} {b.goal}")
    )
    section.require(len(markers) == len(RESOURCES), "ale.positions.count", key="markers", n=len(RESOURCES))
    for once in discs, hand + played, [spot for spot, _ in planted], [goal for goal, _ in barrels]:
        twice = [str(thing) for thing, count in Counter(once).items() if count > 1]
        section.require(not twice, "ale.positions.twice", things=twice)
    return Player(
        section.number("ducats", 0, _MOST, start.ducats),
        markers,
        section.number("brewmaster", least, numbers.track_end, start.brewmaster),
        _delivery(section, board, enclosed) if state.expansion else start.delivery,
        section.number("at", 0, RING, 0),
        section.one("spot", _among([None, *Spot]), None),
        garden,
        discs,
        hand,
        played,
        tuple(Shed(shed, board.shed_type(fertility_around(garden, shed))) for shed in enclosed),
        barrels,
    )


def _delivery(section: PositionSection, board: Board, enclosed: list[int]) -> Delivery:
    free = board.numbers.free_places
    tiles: tuple[Storage | None, ...] = section.listed("storage tiles", _among([None, *Storage]), Storage)
    values = section.listed("values", _among([None, Storage.SMALL_VALUE, Storage.LARGE_VALUE]))
    stored = section.listed("stored", _among(Piece), Piece)
    delivered = section.numbers("delivered", 0, _MOST, [0] * len(board.inns))
    section.require(len(tiles) == len(SHEDS), "ale.positions.count", key="storage tiles", n=len(SHEDS))
    section.require(
        len(delivered) == len(board.inns), "ale.positions.count", key="delivered", n=len(board.inns)
    )
    section.require(len(values) <= INNS_WITH_A_SLOT, "ale.positions.count", key="values", n=INNS_WITH_A_SLOT)
    waiting = [tile for shed, tile in zip(SHEDS, tiles, strict=True) if shed not in enclosed]
    section.require(all(waiting) and len(set(waiting)) == len(waiting), "ale.positions.storage_tiles")
    delivery = Delivery(
        section.number("places", free, free + len(SHEDS), free),
        Cargo(stored.count(Piece.KEG), stored.count(Piece.HAY)),
        section.one("paid", _among([None, *Piece]), None),
        section.number("cart", 0, len(board.road) - 1, 0),
        section.number("load", 0, _MOST, 0),
        delivered,
        (*values, *[None] * (len(board.inns) - len(values))),
        section.number("bonus", 0, board.numbers.small_bonus + board.numbers.large_bonus, 0),
        tuple(None if shed in enclosed else tile for shed, tile in zip(SHEDS, tiles, strict=True)),
    )
    section.require(delivery.room >= 0, "ale.positions.room", n=delivery.places)
    section.require(not delivery.load or 0 < delivery.cart < board.inns[-1], "ale.positions.load")
    return delivery


def _on_their_spots(table: PositionSection, players: list[Player]) -> tuple[Player, ...]:
    """Give the first free spot to each figure in the start area that names none."""
    named = [player.spot for player in players if player.spot]
    on_the_ring = [player.spot for player in players if player.position % RING]
    table.require(len(set(named)) == len(named) and not any(on_the_ring), "ale.positions.spots")
    free = (spot for spot in Spot if spot not in named)
    return tuple(
        each if each.spot or each.position % RING else each._replace(spot=next(free)) for each in players
    )


def _piles(table: PositionSection, piles: tuple[Tiles, Tiles], seen: Iterable[Tile]) -> tuple[Tiles, ...]:
    first, second = map(list, piles)
    for tile in seen:
        table.require(tile in first + second, "ale.positions.copies", tile=tile.words)
        pile = first if tile in first else second
        pile.remove(tile)
    return tuple(first), tuple(second)


def _supply(table: PositionSection, board: Board, lots: Iterable[Lot], players: tuple[Player, ...]) -> Cargo:
    cargo = [*(lot.cargo for lot in lots), *(player.delivery.cargo for player in players)]
    on_the_road = sum(player.delivery.load + sum(player.delivery.delivered) for player in players)
    kegs, hay = map(sum, zip(*cargo, strict=True))
    supply = Cargo(board.numbers.kegs - kegs - on_the_road, board.numbers.hay - hay)
    table.require(min(supply) >= 0, "ale.positions.supply", kegs=board.numbers.kegs, hay=board.numbers.hay)
    return supply


# Writing


def describe(state: State) -> tuple[Pairs, list[Pairs]] | None:
    """The lines of a position. Piles, sheds and the supply follow from what is written."""
    if state.phase is not Phase.MOVE:
        return None
    table: Pairs = [
        ("expansion", "yes" if state.expansion else "no"),
        ("round", state.round),
        ("die", f"{state.die.value} on {state.die.space}" if state.die else ""),
    ]
    for space, (tiles, discs, cargo) in enumerate(state.lots):
        table.append((f"space {space}", [*tiles, *["disc"] * discs, *_pieces(cargo)]))
    return table, [
        _player_lines(each) + (_delivery_lines(each.delivery) if state.expansion else [])
        for each in state.players
    ]


def _pieces(cargo: Cargo) -> list[Piece]:
    return [piece for piece in Piece for _ in range(cargo.of(piece))]


def _player_lines(player: Player) -> Pairs:
    return [
        ("at", player.position),
        ("spot", player.spot or ""),
        ("ducats", player.ducats),
        ("markers", list(player.markers)),
        ("brewmaster", player.brewmaster),
        ("garden", [f"{tile} on {spot}" for spot, tile in enumerate(player.garden) if tile]),
        ("discs", list(player.discs)),
        ("hand", list(player.hand) or NONE),
        ("played", list(player.played)),
        ("barrels", [f"{'large' if large else 'small'} {goal}" for goal, large in player.barrels]),
    ]


def _delivery_lines(delivery: Delivery) -> Pairs:
    return [
        ("storage tiles", [tile or NONE for tile in delivery.tiles]),
        ("places", delivery.places),
        ("stored", _pieces(delivery.stored) or NONE),
        ("paid", delivery.paid or ""),
        ("cart", delivery.cart),
        ("load", delivery.load or ""),
        ("delivered", list(delivery.delivered) if any(delivery.delivered) else ""),
        (
            "values",
            [tile or NONE for tile in delivery.values[:INNS_WITH_A_SLOT]] if any(delivery.values) else "",
        ),
        ("bonus", delivery.bonus or ""),
    ]

"""A position as lines. Piles, sheds and the supply follow from what is written."""

from ....files.positions import NONE, Pairs
from ...rules.delivery import INNS_WITH_A_SLOT, Delivery
from ...rules.pieces import Cargo, Piece
from ...rules.player import Player
from ...rules.position import Phase
from ...rules.state import State


def describe(state: State) -> tuple[Pairs, list[Pairs]] | None:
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
        _player(each) + (_delivery(each.delivery) if state.expansion else []) for each in state.players
    ]


def _pieces(cargo: Cargo) -> list[Piece]:
    return [piece for piece in Piece for _ in range(cargo.of(piece))]


def _player(player: Player) -> Pairs:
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


def _delivery(delivery: Delivery) -> Pairs:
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

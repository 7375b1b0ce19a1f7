"""The pieces that move: figures, the die, markers and carts. A browser takes each along its way."""

from ...drawing.paints import PAINT
from ...drawing.sketch import INK, Sketch, disc, line, reused
from ..rules.board import Board, Numbers
from ..rules.delivery import Die
from ..rules.pieces import RESOURCES, RING, Kind
from ..rules.player import Player
from ..rules.state import State
from . import art, layout
from .art import Point


def lanes(player: Player) -> list[tuple[Kind | None, int]]:
    """Each marker of the production track with its spot. None is the brewmaster."""
    return [*zip(RESOURCES, player.markers, strict=True), (None, player.brewmaster)]


def movers(before: State, state: State, seat: int) -> Sketch:
    """The markers and the cart are those of ``seat``, and any of another player that have just moved."""
    sketch, board = Sketch(0, 0), state.board
    for owner, (then, now) in enumerate(zip(before.players, state.players, strict=True)):
        paint, is_shown = PAINT[state.setup.colours[owner]], owner == seat
        for lane, ((kind, old), (_, new)) in enumerate(zip(lanes(then), lanes(now), strict=True)):
            if is_shown:
                _draw_bar(sketch, board.numbers, lane, kind, new)
            if is_shown or new != old:
                at = layout.marker_at(board.numbers, lane, new)
                _draw_marker(sketch, owner, kind, at, None if is_shown else paint)
        old, new = then.delivery.cart, now.delivery.cart
        if state.expansion and (is_shown or new != old):
            _draw_cart(sketch, board, owner, paint, old, new, now.delivery.load)
        _draw_figure(sketch, owner, paint, _walk(before, state, owner))
    if state.die:
        _draw_die(sketch, before.die or state.die, state.die)
    return sketch


@reused
def _draw_bar(sketch: Sketch, numbers: Numbers, lane: int, kind: Kind | None, spot: int) -> None:
    x, y = layout.marker_at(numbers, lane, spot)
    bar = line([(layout.PRODUCTION.left + 5, y), (x, y)])
    sketch.add(bar, None, INK, 4.2, alpha=0.5)
    sketch.add(bar, None, art.KIND_PAINT[kind] if kind else art.BREWMASTER, 3)


@reused
def _draw_marker(sketch: Sketch, owner: int, kind: Kind | None, at: Point, rim: str | None) -> None:
    with sketch.piece(f"marker {owner} {kind}", at):
        if rim:
            sketch.add(disc(at, 10), rim, INK, 0.6)
        art.draw_marker(sketch, kind, at, 7)


@reused
def _draw_cart(sketch: Sketch, board: Board, owner: int, paint: str, old: int, new: int, load: int) -> None:
    steps = (new - old) % len(board.road)
    way = [layout.cart_at(board, old + step) for step in range(steps + 1)]
    with sketch.piece(f"cart {owner}", way[-1], way, range(1, steps + 1)):
        art.draw_cart(sketch, paint, way[-1], 15, load)


def _standing(state: State, seat: int) -> Point:
    player = state.players[seat]
    if player.spot:
        box = layout.start_spot(player.spot)
        return box.right - 10, box.middle[1] - 2
    earlier = sum(other.position == player.position and not other.spot for other in state.players[:seat])
    return layout.figure_at(player.position, earlier)


def _walk(before: State, state: State, seat: int) -> tuple[Point, ...]:
    """Round the ring's corners, and not across the garden."""
    old, new = before.players[seat].position, state.players[seat].position
    if new <= old:
        return (_standing(state, seat),)
    corners = [layout.figure_at(corner) for corner in layout.CORNERS if old < corner < new]
    return _standing(before, seat), *corners, _standing(state, seat)


@reused
def _draw_figure(sketch: Sketch, seat: int, paint: str, way: tuple[Point, ...]) -> None:
    with sketch.piece(f"figure {seat}", way[-1], way):
        art.draw_figure(sketch, paint, str(seat + 1), way[-1], 9.5)


@reused
def _draw_die(sketch: Sketch, old: Die, new: Die) -> None:
    """Its spaces are counted off when it moves by its own number."""
    steps = (new.space - old.space) % RING
    way = [layout.die_box(old.space + step).middle for step in range(steps + 1)]
    with sketch.piece("die", way[-1], way if steps == new.value else (), range(1, new.value + 1), "pop"):
        art.draw_die(sketch, new.value, way[-1], 8.5)

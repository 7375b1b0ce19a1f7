"""The HTML beside the board: the choices, the players at a glance, and the result."""

from collections.abc import Sequence
from functools import lru_cache

from ...core.coach import Advice
from ...core.text import Text, decimal, joined
from ...drawing.sketch import INK, PAPER, WHITE, Box, Sketch, merged, moved, rounded
from ...screens import panels
from ...screens.html import Html, button, tag, together
from ..drawing import art, backdrop, layout
from ..drawing.monastery import lanes
from ..rules.actions import Action, Arrange, Deal, Go, Plain, Plant
from ..rules.garden import SHADY, SHEDS, SUNNY, Garden
from ..rules.pieces import RING, Kind, Storage, Tile
from ..rules.player import Player
from ..rules.position import Phase, Setup
from ..rules.scoring import Score, score
from ..rules.state import State
from ..rules.words import choice_in_words, gains, points, result
from .meanings import contents

_HINTS_SHOWN = 12


def _painted(kind: Kind | None) -> str:
    """None is the brewmaster."""
    paint, ink = (art.KIND_PAINT[kind], art.ink_of(kind)) if kind else (art.BREWMASTER, WHITE)
    return f"background: {paint}; color: {ink}"


class Panels(panels.Panels[State]):
    def question(self, undecided: bool) -> Html:
        facts = {"n": self.state.visit.steps, "space": self.state.space}
        key = "which" if undecided else f"ask.{self.state.phase}"
        return tag("small", self.say(f"ale.table.{key}", **facts))

    def chance(self, by_hand: bool) -> Html:
        """The button that rolls or deals and, for a teacher, every outcome."""
        throw = self.throw(self.say(f"ale.table.chance.{self.state.phase}", n=(*self.state.to_deal, 0)[0]))
        outcomes = (
            button(f"do:{each}", each.tile.words.say(self.lang), style=_painted(each.tile.kind))
            if isinstance(each, Deal)
            else button(f"do:{each}", str(each).removeprefix("roll "))
            for each in self.state.legal_actions()
        )
        grid = "div.kq-dice" if self.state.phase is Phase.ROLL else "div.kq-tiles"
        return together(throw, by_hand and tag(grid, *outcomes))

    def tiles(self, chosen: Tile | None) -> Html | None:
        tiles = self.state.lots[self.state.space].tiles if chosen else ()
        tabs = (
            button(
                f"show:tile:{n}",
                tile.words.say(self.lang),
                pressed=tile == chosen,
                data_point=f"show:tile:{n}",
                data_hotkey=n + 1,
            )
            for n, tile in enumerate(tiles)
            if tile not in tiles[:n]
        )
        return tag("div.kq-tiles", *tabs) if len(set(tiles)) > 1 else None

    def _choice(self, action: Action, first: bool, aside: str = "") -> Html:
        state = self.state
        words = choice_in_words(state, action)
        if isinstance(action, Go):
            details = contents(state, action.position % RING)
        else:
            details = gains(state, state.apply_unchecked(action))
        label = words.say(self.lang) + (f" ({action.spot})" if isinstance(action, Plant) else "")
        return _choice_button(action, label, ", ".join(part.say(self.lang) for part in details), aside, first)

    def choices(self, actions: Sequence[Action]) -> Html:
        """One way to plant on each side comes first. The many others come last, so that they hide nothing."""
        plants = [action for action in actions if isinstance(action, Plant)]
        sides = [[plant for plant in plants if plant.spot in side] for side in (SHADY, SUNNY)]
        ordered: list[Action] = [side[0] for side in sides if side]
        ordered += [action for action in actions if not isinstance(action, Plant)]
        ordered += [plant for side in sides for plant in side[1:]]
        return tag("div.kq-list", *(self._choice(action, n == 0) for n, action in enumerate(ordered)))

    def hints(self, advice: Sequence[Advice]) -> Html:
        """Of the spots for one tile on one side of the garden, only the best is listed."""
        best, distinct = advice[0], dict[str, Advice]()
        for each in advice:
            planting = isinstance(each.action, Plant) and choice_in_words(self.state, each.action)
            distinct.setdefault(str(planting or each.action), each)
        if isinstance(best.action, Arrange):
            return self.arrangement(best.action.tiles, None, swappable=False)
        rows = (
            self._choice(
                action,
                n == 0,
                f"≈ {decimal(value - best.value, self.lang, 1)}" if n else self.say("ui.coach.best"),
            )
            for n, (action, value, _) in enumerate(list(distinct.values())[:_HINTS_SHOWN])
        )
        heading = tag("small", self.say("ale.table.coach.heading", points=round(best.value)))
        return together(heading, tag("div.kq-list", *rows))

    def arrangement(self, tiles: Sequence[Storage], lifted: int | None, swappable: bool = True) -> Html:
        rows = []
        for place, (shed, tile) in enumerate(zip(SHEDS, tiles, strict=True)):
            words = tag("span", self.state.board.numbers.words(tile).say(self.lang))
            content = words, tag("small", self.say(f"ale.table.shed.{shed}"))
            rows.append(
                button(f"show:swap:{place}", *content, pressed=place == lifted, disabled=not swappable)
            )
        key = f"do:{Arrange(tuple(tiles))}"
        done = button(key, self.say("ale.table.arranged"), css=".kq-main", data_primary=True)
        return together(tag("div.kq-list", *rows), done)

    def tools(self, undecided: bool, selling: bool | None, hint: Html | None) -> Html:
        """``selling`` is None where no card can be sold."""
        back = undecided and button("show:all", self.say("ale.table.all"))
        sell = button(
            "show:sell", self.say("ale.table.sell"), css=".kq-wide", pressed=selling, data_hotkey="s"
        )
        return tag("div.kq-line", back, selling is not None and sell, hint)

    def players(self, shown: int) -> Html:
        return together(*(self._player(seat, seat == shown) for seat in range(len(self.names))))

    def _player(self, seat: int, shown: bool) -> Html:
        total, face, details = _at_a_glance(self.state.setup, self.state.players[seat], self.lang)
        look = button(f"show:seat:{seat}", face, pressed=shown, title=self.say("ale.table.look"))
        return tag("div.kq-card.kq-glance", self.banner(seat, total), look, details, data_current=shown)

    def result(self) -> Html:
        totals = [self.state.score(seat).total for seat in range(len(self.names))]
        asides = [self.say("ale.table.vp", n=points(total)) for total in totals]
        return self.ending(result(self.state, self.names), totals, asides)


@lru_cache(maxsize=1024)
def _choice_button(action: Action, label: str, details: str, aside: str, first: bool) -> Html:
    key, hotkey = f"do:{action}", "p" if action is Plain.DONE else None
    content = tag("span", label, " ", tag("small", details)), aside and tag("small", aside)
    return button(key, *content, data_point=key, data_primary=first, data_hotkey=hotkey)


@lru_cache(maxsize=64)
def _at_a_glance(setup: Setup, player: Player, lang: str) -> tuple[str, Html, Html]:
    """A player's card: the total, the garden and markers, and the details. Most clicks change only one."""
    markers = []
    for kind, spot in lanes(player):
        name = (kind.word if kind else Text("ale.brewmaster")).say(lang)
        markers.append(tag("span", str(spot).replace("-", "−"), style=_painted(kind), title=name))
    facts = [Text("ale.ducats", n=player.ducats), Text("ale.table.cards", n=len(player.hand))]
    if setup.expansion:
        facts.append(Text("ale.table.stored", **player.delivery.cargo._asdict()))
    garden = _small_garden(player.garden, tuple(shed.spot for shed in player.sheds))
    face = together(garden, tag("span", tag("span.kq-chips", *markers), joined(facts, ", ").say(lang)))
    now = score(setup.board, player)
    details = [tag("p", tag("small", _sum_of(now).say(lang)))]
    if player.played:
        played = Text("ale.table.played", cards=[card.word for card in player.played])
        details.append(tag("p", played.say(lang)))
    return Text("ale.table.vp", n=points(now.total)).say(lang), face, together(*details)


def _sum_of(now: Score) -> Text:
    lowest = min(now.markers)
    key = "ale.table.score.production" if lowest > 0 else "ale.table.score.none"
    parts = [Text(key, lowest=str(lowest).replace("-", "−"), multiplier=now.multiplier, n=now.production)]
    for part in "barrels", "first_player", "inns", "storage", "cart":
        if value := getattr(now, part):
            parts.append(Text(f"ale.table.score.{part}", n=points(value)))
    return joined(parts, " + ")


@lru_cache(maxsize=16)
def _small_garden(garden: Garden, sheds: tuple[int, ...]) -> Html:
    sketch, (x, y), scale = Sketch(62, 56), layout.hex_at(SHEDS[2]), 0.19
    sketch.add(rounded(Box(0, 0, sketch.width, sketch.height), 4), PAPER)
    paints = {
        **dict.fromkeys(SUNNY, backdrop.SUN),
        **dict.fromkeys(SHADY, backdrop.SHADE),
        **dict.fromkeys(sheds, INK),
    }
    paints |= {spot: art.KIND_PAINT[tile.kind] for spot, tile in enumerate(garden) if tile}
    for paint in dict.fromkeys(paints.values()):
        centres = (layout.hex_at(spot) for spot in paints if paints[spot] == paint)
        hexes = merged(
            moved(art.HEXAGON, (31 + (cx - x) * scale, 28 + (cy - y) * scale), 4.3) for cx, cy in centres
        )
        sketch.add(hexes, paint, None if paint in (backdrop.SUN, backdrop.SHADE) else INK, 0.5)
    return Html(sketch.svg())

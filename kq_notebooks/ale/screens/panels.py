"""The HTML beside the board: the choices, the players at a glance, and the result."""

from collections.abc import Sequence
from functools import lru_cache

from ...core.coach import Advice
from ...core.text import Text, decimal
from ...drawing.sketch import INK, PAPER, WHITE, Box, Sketch, merged, moved, rounded
from ...screens import panels
from ...screens.html import Html, button, tag, together
from ..drawing import art, backdrop, layout
from ..rules.actions import Action, Arrange, Deal, Go, Plain, Plant
from ..rules.garden import SHADY, SHEDS, SUNNY, Garden
from ..rules.pieces import RESOURCES, RING, Kind, Storage, Tile
from ..rules.position import Phase
from ..rules.state import State
from ..rules.words import choice_in_words, gains, points, result
from .meanings import contents

_HINTS_SHOWN = 12


def _painted(kind: Kind | None) -> str:
    """None is the brewmaster."""
    paint, ink = (art.KIND_PAINT[kind], art.ink_of(kind)) if kind else (art.BREWMASTER, WHITE)
    return f"background: {paint}; color: {ink}"


class Panels(panels.Panels[State]):
    def _listed(self, parts: Sequence[Text]) -> str:
        return ", ".join(part.say(self.lang) for part in parts)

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
        state, key = self.state, f"do:{action}"
        words = choice_in_words(state, action).say(self.lang)
        if isinstance(action, Plant):
            words += f" ({action.spot})"
        details = (
            contents(state, action.position % RING)
            if isinstance(action, Go)
            else gains(state, state.apply_unchecked(action))
        )
        content = tag("span", words, " ", tag("small", self._listed(details))), aside and tag("small", aside)
        hotkey = "p" if action is Plain.DONE else None
        return button(key, *content, data_point=key, data_primary=first, data_hotkey=hotkey)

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
        state, player = self.state, self.state.players[seat]
        markers = (
            tag(
                "span",
                str(spot).replace("-", "−"),
                style=_painted(kind),
                title=(kind.word if kind else Text("ale.brewmaster")).say(self.lang),
            )
            for kind, spot in zip((*RESOURCES, None), (*player.markers, player.brewmaster), strict=True)
        )
        facts = [Text("ale.ducats", n=player.ducats), Text("ale.table.cards", n=len(player.hand))]
        if state.expansion:
            facts.append(Text("ale.table.stored", **player.delivery.cargo._asdict()))
        glance = tag("span", tag("span.kq-chips", *markers), self._listed(facts))
        face = _small_garden(player.garden, tuple(shed.spot for shed in player.sheds)), glance
        look = button(f"show:seat:{seat}", *face, pressed=shown, title=self.say("ale.table.look"))
        played = player.played and tag(
            "p", self.say("ale.table.played", cards=[card.word for card in player.played])
        )
        parts = tag("p", tag("small", self._score(seat)))
        return tag(
            "div.kq-card.kq-glance",
            self.banner(seat, self._total(seat)),
            look,
            parts,
            played or None,
            data_current=shown,
        )

    def _total(self, seat: int) -> str:
        return self.say("ale.table.vp", n=points(self.state.score(seat).total))

    def _score(self, seat: int) -> str:
        score, lowest = self.state.score(seat), min(self.state.score(seat).markers)
        production = {
            "lowest": str(lowest).replace("-", "−"),
            "multiplier": score.multiplier,
            "n": score.production,
        }
        parts = [
            self.say("ale.table.score.production" if lowest > 0 else "ale.table.score.none", **production)
        ]
        for part in "barrels", "first_player", "inns", "storage", "cart":
            if value := getattr(score, part):
                parts.append(self.say(f"ale.table.score.{part}", n=points(value)))
        return " + ".join(parts)

    def result(self) -> Html:
        totals = [self.state.score(seat).total for seat in range(len(self.names))]
        return self.ending(result(self.state, self.names), totals, list(map(self._total, range(len(totals)))))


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

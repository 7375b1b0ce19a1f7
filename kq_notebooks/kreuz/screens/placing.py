"""Setting up a position at the table, by clicking."""

from ...core.errors import BadArgument
from ...core.game import put
from ...core.text import Text
from ...screens.html import Html, button, tag, together
from ..rules.network import Place
from ..rules.pieces import Effect, Kind, Train
from ..rules.state import Driver, State
from .panels import KreuzPanels

PLACING = "show:placing:"


class Placing:
    """A draft of a position, and the train that the next click moves."""

    def __init__(self, state: State) -> None:
        self.state = state
        running = next(train for train in state.players[state.seat].trains if train.stops)
        self.chosen = state.seat, running.kind

    @property
    def _player(self) -> Driver:
        return self.state.players[self.chosen[0]]

    @property
    def _train(self) -> Train:
        return next(train for train in self._player.trains if train.kind is self.chosen[1])

    def choose(self, seat: int, kind: Kind) -> None:
        """A train that has arrived stays where it is."""
        if any(train.kind is kind and train.stops for train in self.state.players[seat].trains):
            self.chosen = seat, kind

    def put(self, square: Place) -> None:
        """The train faces its way home or, if it stands there already, the next way."""
        train, network = self._train, self.state.board.network
        if square.station == train.stops[0]:
            raise BadArgument(Text("kreuz.positions.placing.at_stop"))
        taken = set(self.state.traffic()) - {train.at}
        ways = [place for place in network.places if network.square(place) == square and place not in taken]
        if not ways:
            raise BadArgument(Text("kreuz.positions.placing.taken"))
        ways.sort(key=lambda place: network.squares_to(place, train.stops[0]))
        facing = (ways.index(train.at) + 1) % len(ways) if train.at in ways else 0
        self._change(train._replace(at=ways[facing]))

    def click(self, key: str) -> None:
        train, player, pile = self._train, self._player, self.state.pile
        spare = [
            card
            for card in pile.unseen + pile.under
            if self.state.board.events[card - 1].effect is Effect.GWB
        ]
        match key.removeprefix(PLACING):
            case "stop" if len(train.stops) > 1:
                self._change(train._replace(stops=train.stops[1:]))
            case "restore":
                self._change(next(start for start in player.duty.trains if start.kind is train.kind))
            case "next":
                self.state = self.state.changed(seat=self.chosen[0])
            case "more" if spare:
                self._seat(player._replace(cards=(*player.cards, spare[0])), pile=pile.without(spare[0]))
            case "fewer":
                self._seat(player._replace(cards=player.cards[1:]), pile=pile.put_under(player.cards[:1]))

    def _change(self, train: Train) -> None:
        trains = tuple(train if old.kind is train.kind else old for old in self._player.trains)
        self._seat(self._player._replace(trains=trains))

    def _seat(self, player: Driver, **more: object) -> None:
        self.state = self.state.changed(players=put(self.state.players, self.chosen[0], player), **more)

    def panel(self, panels: KreuzPanels) -> Html:
        def control(key: str, css: str = "", **facts: object) -> Html:
            return button(PLACING + key, panels.say(f"kreuz.positions.placing.{key}", **facts), css=css)

        (seat, kind), train = self.chosen, self._train
        count = tag("span.kq-wide", panels.say("kreuz.positions.placing.gwb", n=self._player.gwb))
        return together(
            panels.banner(seat, kind.word.say(panels.lang)),
            tag("p", train.at.words.say(panels.lang)),
            len(train.stops) > 1 and control("stop", station=train.stops[0]),
            control("restore"),
            tag("div.kq-line", count, button(f"{PLACING}fewer", "−"), button(f"{PLACING}more", "+")),
            seat != self.state.seat and control("next", name=panels.names[seat]),
            control("play", ".kq-main"),
            tag("small", panels.say("kreuz.positions.placing.new_game")),
            control("cancel"),
        )

"""The game in words: what an action is, what it costs and gives, and the log."""

from collections.abc import Sequence

from ...core.game import Step, put
from ...core.text import Text, joined
from .actions import (
    Action,
    Activate,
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
from .board import Board, Numbers
from .delivery import Delivery
from .pieces import RESOURCES, RING, SUNNY, Cargo, Goal, Kind, Spot, fertility_around
from .position import Phase, Player
from .state import State


def minus(number: int) -> str:
    """Write a number with a true minus sign."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def points(number: float) -> str:
    """Such as 12 or 12½."""
    return f"{int(number) or ''}½" if number % 1 else str(int(number))


def moved_by(marker: Text, steps: int) -> Text:
    return Text("ale.gain.marker", what=marker, by=signed(steps), n=abs(steps))


def goal_in_words(numbers: Numbers, player: Player, goal: Goal) -> Text:
    return Text(goal.word.key, n=player.progress(numbers)[goal][1])


def _facts(state: State, action: Action) -> tuple[str, dict[str, object]]:
    """The entry under ``choice`` and ``log`` for a player's action, and what fills it."""
    player, numbers = state.player, state.board.numbers
    match action:
        case Go(position):
            return ("home" if position == RING else "go"), {"n": position}
        case Start(spot):
            return ("start_first" if spot is Spot.FIRST else "start"), {}
        case Plant(tile, spot):
            return "plant", {"tile": tile.words, "side": Text("ale.sun" if spot in SUNNY else "ale.shade")}
        case Activate(spots):
            return "activate", {"tiles": [each.words for spot in spots if (each := player.garden[spot])]}
        case Disc(kind, fertility):
            return "disc", {"what": Text("ale.fertility", n=fertility) if kind is Kind.X else kind.word}
        case Play(card) | Sell(card):
            return type(action).__name__.lower(), {"card": card.word}
        case Take(piece, paid):
            return ("take_paid" if paid else "take"), {"piece": piece.word}
        case Load(kegs):
            return ("load" if kegs else "load_nothing"), {**Cargo(kegs, kegs).words}
        case Flip(tile):
            return "flip", {"tile": numbers.words(tile)}
        case Use(tile, inn):
            return ("use_at" if inn else "use"), {"tile": numbers.words(tile), "inn": inn}
        case Plain.DRIVE if state.die:
            bonus = player.delivery.bonus
            steps = f"{state.die.value} + {bonus}" if bonus else state.die.value
            return "drive", {"steps": steps, "n": state.die.value + bonus}
        case Plain.DONE if state.phase is not Phase.ACT:
            return f"done_{state.phase}", {}
    return str(action), {}


def choice_in_words(state: State, action: Action) -> Text:
    key, facts = _facts(state, action)
    return Text(f"ale.choice.{key}", **facts)


def _changes(before: State, after: State) -> list[Text]:
    """What has changed for the player whose action it was."""
    then, now = before.player, after.players[before.seat]
    steps = [
        *zip((kind.word for kind in RESOURCES), then.markers, now.markers, strict=True),
        (Text("ale.brewmaster"), then.brewmaster, now.brewmaster),
    ]
    parts = [moved_by(what, new - old) for what, old, new in steps if new != old]
    if ducats := now.ducats - then.ducats:
        parts.append(Text("ale.gain.ducats", by=signed(ducats), n=abs(ducats)))
    for goal, large in now.barrels[len(then.barrels) :]:
        words = goal_in_words(before.board.numbers, now, goal)
        parts.append(Text("ale.gain.large" if large else "ale.gain.small", goal=words))
    return parts + _delivery_changes(before.board, then.delivery, now.delivery)


def _delivery_changes(board: Board, then: Delivery, now: Delivery) -> list[Text]:
    parts = []
    for inn in range(len(board.inns)):
        if kegs := now.delivered[inn] - then.delivered[inn]:
            parts.append(Text("ale.gain.delivered", kegs=Text("ale.kegs", n=kegs), inn=inn + 1))
        if now.values[inn] != then.values[inn]:
            parts.append(
                Text("ale.gain.value", old=then.inn_value(board, inn), new=now.inn_value(board, inn))
            )
    if now.cart != then.cart and now.cart in board.inns:
        parts.append(Text("ale.gain.inn", inn=board.inns.index(now.cart) + 1))
    elif now.cart != then.cart:
        parts.append(Text("ale.gain.cart" if now.cart else "ale.gain.gate", n=now.cart))
    return parts


def consequences(before: State, after: State) -> list[Text]:
    """The gate, sheds and pairs, which lead to further decisions."""
    now, parts = after.players[before.seat], []
    if after.phase is Phase.LOAD and before.phase is not Phase.LOAD:
        parts.append(Text("ale.log.at_gate", n=after.visit.steps))
    if before.player.delivery.cart and not now.delivery.can_drive:
        parts.append(Text("ale.log.stuck"))
    if after.phase is Phase.STORAGE and before.phase is Phase.ACT:
        parts.append(Text("ale.log.encloses", n=len(after.visit.enclosed)))
    for spot, shed_type in now.sheds[len(before.player.sheds) :]:
        facts = {"sum": fertility_around(now.garden, spot), "pattern": Text(f"ale.pattern.{shed_type}")}
        steps = before.board.sheds[shed_type].brewmaster
        key = "ale.log.shed" if steps else "ale.log.shed_without_steps"
        parts.append(Text(key, type=shed_type, steps=moved_by(Text("ale.brewmaster"), steps), **facts))
    if after.phase is Phase.PRIVILEGE and before.phase is Phase.ACT:
        parts.append(Text("ale.log.pair"))
    return parts


def gains(before: State, action: Action, after: State) -> list[Text]:
    """What an action itself costs and gives. A shed that follows has its own sentence."""
    then, now = before.player, after.players[before.seat]
    if now.sheds == then.sheds:
        return _changes(before, after)
    own = then.activated(before.board.numbers, action.spots if isinstance(action, Activate) else ())
    players = put(after.players, before.seat, now._replace(brewmaster=own.brewmaster))
    return _changes(before, after.changed(players=players))


def narrate(step: Step, names: Sequence[str]) -> Text:
    before, action, after = step
    name = names[before.seat]
    match action:
        case Deal(tile):
            parts = [Text("ale.log.deal", tile=tile.words, n=before.to_deal[0])]
        case Arranged():
            parts = [Text("ale.log.arranged")]
        case Roll(value):
            how = "first" if not before.die else "on" if before.space == before.die.space else "ahead"
            space = Text("ale.on_space" if after.die.space else "ale.in_start", n=after.die.space)
            parts = [Text(f"ale.log.roll_{how}", name=name, value=value, space=space)]
        case _:
            key, facts = _facts(before, action)
            what, gained = Text(f"ale.log.{key}", name=name, **facts), gains(*step)
            parts = [Text("ale.log.gains" if gained else "ale.log.plain", what=what, gains=gained)]
            parts += consequences(before, after)
    if after.die and before.phase in (Phase.DEAL, Phase.ROLL) and after.supply != before.supply:
        spread = Cargo(*(had - has for had, has in zip(before.supply, after.supply, strict=True)))
        parts.append(Text("ale.log.spread", value=after.die.value, **spread.words))
    if after.round > before.round:
        parts.append(Text("ale.log.round", n=after.round, of=after.rounds, name=names[after.seat]))
    return joined([*parts, result(after, names)] if after.is_over else parts)


def result(state: State, names: Sequence[str]) -> Text:
    winners = [names[seat] for seat in state.winners]
    return Text(
        "ale.log.wins", names=winners, n=len(winners), points=points(state.score(state.winners[0]).total)
    )

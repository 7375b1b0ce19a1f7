"""What the parts of the picture mean: their actions, their descriptions, and the final scoring in steps."""

from collections.abc import Sequence
from typing import NamedTuple

from ...core.game import put
from ...core.text import Messages, Text, joined
from ..drawing.layout import Target
from ..drawing.monastery import lanes
from ..rules.actions import (
    Action,
    Activate,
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
from ..rules.legality import DISCS, STARTS
from ..rules.pieces import (
    NEIGHBOURS,
    RESOURCES,
    RING,
    SCORING_SPOTS,
    SHADY,
    SHEDS,
    SUNNY,
    Card,
    Goal,
    Kind,
    Piece,
    Spot,
    Storage,
    Tile,
    fertility_around,
    shed_choices,
)
from ..rules.position import Markers, Phase, Score, exchanges
from ..rules.state import State
from ..rules.words import consequences, gains, goal_in_words, minus, moved_by, points

say = Messages("ale.table.about")


def meant(state: State, target: Target, tile: Tile | None) -> Sequence[Action]:
    """The actions that a click means, even illegal ones, to be refused. ``tile`` is the one to plant."""
    part, number = target
    match state.phase, part:
        case Phase.MOVE, "space":
            return [Go(number or RING)]
        case Phase.MOVE, "start":
            return [Go(RING)]
        case Phase.START, "start":
            return [start for start in STARTS if start.spot is list(Spot)[number]]
        case Phase.ACT, "hex" if tile:
            return [Plant(tile, number)]
        case Phase.ACT, "disc":
            return [disc for disc in DISCS if disc.kind is SCORING_SPOTS[number]]
        case Phase.ACT, "goal" if list(Goal)[number] in dict(state.barrels_due(state.seat)):
            return [Plain.CLAIM]
        case Phase.ACT, "space" if number == state.space:
            # The base action is among them, so that no click on the space gives it up unasked.
            return [
                each
                for each in state.legal_actions()
                if not isinstance(each, Sell) and each is not Plain.DONE
            ]
        case Phase.PRIVILEGE, "card":
            card = list(Card)[number]
            return [each for each in state.legal_actions() if isinstance(each, Play) and each.card is card]
        case Phase.SHED, "hex":
            return [Activate(spots) for spots in shed_choices(*state.player.sheds[-1]) if number in spots]
        case Phase.STORAGE, "hex" if number in state.visit.enclosed:
            won = state.player.delivery.tiles[SHEDS.index(number)]
            return [
                each for each in state.legal_actions() if isinstance(each, Use | Flip) and each.tile is won
            ]
    return []


def touched(state: State, action: Action) -> list[Target]:
    """The parts of the picture that an action concerns."""
    match action:
        case Go(position):
            return [Target("space", position % RING)]
        case Start(spot):
            return [Target("start", list(Spot).index(spot))]
        case Plant(_, spot):
            return [Target("hex", spot)]
        case Activate(spots):
            return [Target("hex", spot) for spot in spots]
        case Disc(kind, fertility):
            hexes = (Target("hex", spot) for spot in set(state.player.spots_scored(kind, fertility)))
            return [Target("disc", SCORING_SPOTS.index(kind)), *hexes]
        case Plain.CLAIM:
            return [Target("goal", list(Goal).index(goal)) for goal, _ in state.barrels_due(state.seat)]
        case Flip(tile) | Use(tile):
            return [Target("hex", SHEDS[state.player.delivery.tiles.index(tile)])]
        case Take(_, paid):
            return [Target("paid" if paid else "storage", 0)]
        case Play(card) | Sell(card):
            return [Target("card", list(Card).index(card))]
        case Plain.DRIVE | Load():
            return [Target("place", state.apply_unchecked(action).players[state.seat].delivery.cart)]
    return []


def rule_behind(state: State, action: Action) -> Text | None:
    """The rule by which an action works. It speaks to a player and to an onlooker alike."""
    match action:
        case Deal() | Roll():
            return Text(f"ale.table.how.{state.phase}")
        case Activate():
            return say("activation")
        case Plain.DRIVE:
            return about_die(state)
        case Load():
            return Text("ale.table.how.load")
        case Flip():
            return Text("ale.table.how.storage")
        case Use(tile):
            return _about_storage_tile(state, tile)
    targets = touched(state, action)
    return about(state, state.seat, targets[0]) if targets else None


def explanation(state: State, action: Action) -> Text:
    """What a legal action would bring, and why."""
    rule, after = rule_behind(state, action), state.apply_unchecked(action)
    if rule and isinstance(action, Go):
        return rule
    parts = [Text("ale.table.gives", gains=gained)] if (gained := gains(state, action, after)) else []
    parts += consequences(state, after)
    base_is_open = any(
        isinstance(each, Plant | Disc) or each is Plain.CLAIM for each in state.legal_actions()
    )
    if base_is_open and (isinstance(action, Take) or action is Plain.DRIVE):
        parts.append(Text("ale.table.skips_base"))
    elif rule and not (gained and isinstance(action, Start)):
        parts.append(rule)
    then, now = (points(each.score(state.seat).total) for each in (state, after))
    score = Text("ale.table.score_stays" if then == now else "ale.table.score_changes", then=then, now=now)
    return joined([*parts, score])


def contents(state: State, space: int) -> list[Text]:
    """What lies on a space, in few words."""
    lot, printed = state.lots[space], state.board.track[space]
    things = [tile.words for tile in lot.tiles]
    things += [say("disc", letters="/".join(printed.letters))] * lot.discs
    if printed.kind == "barrel":
        things.append(say("barrels"))
    things += [say(piece, n=lot.cargo.of(piece)) for piece in Piece if lot.cargo.of(piece)]
    if state.die and state.die.space == space:
        things.append(say("die", n=state.die.value))
    return things


def about(state: State, seat: int, target: Target) -> Text:
    """Describe a part of the picture. ``seat`` is whose monastery is shown."""
    (part, number), player, numbers = target, state.players[seat], state.board.numbers._asdict()
    match part:
        case "space":
            space, things = state.board.track[number], contents(state, number)
            lying = [say("lying", things=things)] if things else []
            return joined(
                [*lying, say(f"space.{space.kind}", price=Text("ale.ducats", n=space.price), **numbers)]
            )
        case "start":
            return say(f"start.{list(Spot)[number]}", **numbers)
        case "hex":
            return _about_hex(state, seat, number)
        case "sun" | "moon":
            return joined([say("sun" if part == "sun" else "shade", **numbers), say("fertility")])
        case "disc":
            kind = SCORING_SPOTS[number]
            how = say("used") if kind in player.discs else say(f"scores.{kind.letter}", kind=kind.word)
            return joined([how, say("pair", first=kind.word, second=kind.partner.word)])
        case "card":
            card = list(Card)[number]
            where = "held" if card in player.hand else "played" if card in player.played else "sold"
            return joined([say(f"card.{card}", **numbers), say(f"card.{where}", **numbers)])
        case "goal":
            goal = list(Goal)[number]
            left = say(f"barrels_left.{len(state.owners(goal))}", **numbers)
            has = player.progress(state.board.numbers)[goal][0]
            return joined(
                [say("goal", goal=goal_in_words(state.board.numbers, player, goal), has=minus(has)), left]
            )
        case "place":
            return _about_place(state, seat, number)
        case "lane":
            return _about_marker(state, seat, *lanes(player)[number])
        case "purse":
            return say("purse", held=Text("ale.ducats", n=player.ducats), of=state.rounds, **numbers)
        case "storage":
            worth = points(state.board.numbers.stored_keg_halves / 2)
            return say("stored", places=player.delivery.places, worth=worth, **player.delivery.cargo.words)
        case "paid":
            return say("paid", **numbers)
    score = state.score(seat)
    lowest = minus(min(score.markers))
    return say("exchange", rate=score.rate, multiplier=score.multiplier, lowest=lowest, **numbers)


def prices(state: State, tile: Tile) -> Text:
    shade, sun = (Text("ale.ducats", n=state.price(state.space, tile, side[0])) for side in (SHADY, SUNNY))
    return say("prices", tile=tile.words, shade=shade, sun=sun)


def about_die(state: State) -> Text:
    assert state.die
    return say("coachman", n=state.die.value)


def about_player(state: State, seat: int) -> Text:
    """The figures on a player's card."""
    spots = [say("on", what=name_of(kind), spot=minus(spot)) for kind, spot in lanes(state.players[seat])]
    return say("player", spots=spots)


def name_of(marker: Kind | None) -> Text:
    return marker.word if marker else Text("ale.brewmaster")


def _about_marker(state: State, seat: int, kind: Kind | None, spot: int) -> Text:
    if kind:
        return say("marker", kind=kind.word, spot=minus(spot), **state.board.numbers._asdict())
    score = state.score(seat)
    return say("brewmaster", spot=minus(spot), rate=score.rate, multiplier=score.multiplier)


def _about_place(state: State, seat: int, number: int) -> Text:
    board, delivery = state.board, state.players[seat].delivery
    if number in board.inns:
        inn = board.inns.index(number)
        facts = {"inn": inn + 1, "kegs": Text("ale.kegs", n=delivery.delivered[inn])}
        place = say(
            "last_inn" if number == board.inns[-1] else "inn", n=delivery.inn_value(board, inn), **facts
        )
    else:
        place = say("place", place=number, n=board.road[number].cart_points) if number else say("monastery")
    cart = [say("cart", kegs=Text("ale.kegs", n=delivery.load))] if delivery.cart == number else []
    return joined([place, *cart])


def _about_storage_tile(state: State, tile: Storage) -> Text:
    numbers = state.board.numbers
    return say(f"storage.{tile.effect}", tile=numbers.words(tile), n=numbers.on(tile))


def _about_hex(state: State, seat: int, spot: int) -> Text:
    player, numbers = state.players[seat], state.board.numbers
    if spot not in SHEDS:
        side = say("sun" if spot in SUNNY else "shade", sun_factor=numbers.sun_factor)
        tile = player.garden[spot]
        return (
            joined([say("tile" if tile.fertility else "monk", tile=tile.words, n=tile.fertility), side])
            if tile
            else side
        )
    total = fertility_around(player.garden, spot)
    missing = sum(not player.garden[near] for near in NEIGHBOURS[spot])
    shed_type = state.board.shed_type(total)
    facts = {"steps": state.board.sheds[shed_type].brewmaster, "pattern": Text(f"ale.pattern.{shed_type}")}
    parts = [say("shed", n=missing, sum=total, type=shed_type, **facts)]
    if waiting := dict(zip(SHEDS, player.delivery.tiles, strict=False)).get(spot):
        parts.append(_about_storage_tile(state, waiting))
    return joined(parts)


class ScoringStep(NamedTuple):
    state: State
    """With the markers and the ducats as they are after this step."""
    words: Text


def stages(state: State, seat: int) -> list[ScoringStep]:
    player, score, price = state.players[seat], state.score(seat), state.board.numbers.ducats_a_step

    def stage(key: str, markers: Markers, ducats: int, **facts: object) -> ScoringStep:
        players = put(state.players, seat, player._replace(markers=markers, ducats=ducats))
        words = Text(f"ale.table.reckoning.{key}", rate=score.rate, multiplier=score.multiplier, **facts)
        return ScoringStep(state.changed(players=players), words)

    markers, ducats = player.markers, player.ducats
    found = [stage("begin", markers, ducats, spot=minus(player.brewmaster))]
    for after in exchanges(markers, score.rate):
        found.append(stage("exchange", after, ducats, changes=_changes(markers, after)))
        markers = after
    changes, left = _changes(markers, score.markers), ducats % price if score.markers != markers else ducats
    facts = {"price": price, "held": Text("ale.ducats", n=ducats), "changes": changes}
    found.append(stage("bought" if changes else "not_bought", score.markers, left, **facts))
    lowest = min(score.markers)
    key = "production" if lowest > 0 else "no_production"
    found.append(stage(key, score.markers, left, lowest=minus(lowest), n=score.production))
    return [*found, stage("total", score.markers, left, sum=sum_of(score), n=points(score.total))]


def _changes(before: Markers, after: Markers) -> list[Text]:
    moves = zip(RESOURCES, before, after, strict=True)
    return [moved_by(kind.word, new - old) for kind, old, new in moves if new != old]


def sum_of(score: Score) -> Text:
    parts = [Text("ale.table.score.production", n=score.production)]
    for part in "barrels", "first_player", "inns", "storage", "cart":
        if value := getattr(score, part):
            parts.append(Text(f"ale.table.score.{part}", n=points(value)))
    return joined(parts, " + ")

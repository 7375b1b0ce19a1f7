"""What each part of the picture stands for: the actions that a click on it means, and its description."""

from collections.abc import Sequence

from ...core.text import Text, joined
from ..drawing.layout import Target
from ..rules.actions import Action, Activate, Disc, Flip, Go, Plain, Plant, Start, Take, Use
from ..rules.garden import NEIGHBOURS, SHEDS, SUNNY, fertility_around, shed_choices
from ..rules.legality import DISCS, STARTS, TAKES
from ..rules.pieces import RING, SCORING_SPOTS, Goal, Piece, Spot, Tile
from ..rules.position import Phase
from ..rules.state import State
from ..rules.words import goal_in_words


def say(key: str, /, **facts: object) -> Text:
    return Text(f"ale.table.about.{key}", **facts)


def meant(state: State, target: Target, tile: Tile | None) -> Sequence[Action]:
    """Legal or not, so that a refusal can name its rule. ``tile`` is the one chosen for planting."""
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
            here = [Plain.CLAIM, *TAKES, Plain.DRIVE]
            return [action for action in state.legal_actions() if action in here]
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
        case Take() if state.phase is Phase.ACT:
            return [Target("space", state.space)]
        case Plain.DRIVE:
            return [Target("place", state.apply_unchecked(action).players[state.seat].delivery.cart)]
    return []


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
    """``seat`` is whose monastery is shown."""
    (part, number), board, player = target, state.board, state.players[seat]
    numbers = board.numbers._asdict()
    if part == "space":
        space, things = board.track[number], contents(state, number)
        lying = [say("lying", things=things)] if things else []
        return joined([*lying, say(f"space.{space.kind}", price=space.price, **numbers)])
    if part == "start":
        return say(f"start.{list(Spot)[number]}", **numbers)
    if part == "hex":
        return _about_hex(state, seat, number)
    if part == "disc":
        kind = SCORING_SPOTS[number]
        how = say("used") if kind in player.discs else say(f"scores.{kind.letter}", kind=kind.word)
        return joined([how, say("pair", first=kind.word, second=kind.partner.word)])
    if part == "goal":
        goal = list(Goal)[number]
        left = say(f"barrels_left.{len(state.owners(goal))}", **numbers)
        has, words = player.progress(board.numbers)[goal][0], goal_in_words(board.numbers, player, goal)
        return joined([say("goal", goal=words, has=has), left])
    if part == "place":
        place = board.road[number]
        inn = board.inns.index(number) if place.kind == "inn" else None
        if inn is None:
            return say("monastery" if place.kind == "monastery" else "place", n=place.cart_points, **numbers)
        return say("last_inn" if number == board.inns[-1] else "inn", n=player.delivery.inn_value(board, inn))
    score = state.score(seat)
    return say(
        "production", rate=score.rate, multiplier=score.multiplier, lowest=min(score.markers), **numbers
    )


def _about_hex(state: State, seat: int, spot: int) -> Text:
    player, numbers = state.players[seat], state.board.numbers
    if spot not in SHEDS:
        side = say("sun" if spot in SUNNY else "shade", sun_factor=numbers.sun_factor)
        tile = player.garden[spot]
        return joined([say("tile" if tile.fertility else "monk", tile=tile.words), side]) if tile else side
    total = fertility_around(player.garden, spot)
    missing = sum(not player.garden[near] for near in NEIGHBOURS[spot])
    shed_type = state.board.shed_type(total)
    facts = {"steps": state.board.sheds[shed_type].brewmaster, "pattern": Text(f"ale.pattern.{shed_type}")}
    parts = [say("shed", n=missing, sum=total, type=shed_type, **facts)]
    if waiting := dict(zip(SHEDS, player.delivery.tiles, strict=False)).get(spot):
        parts.append(say(f"storage.{waiting.effect}", tile=numbers.words(waiting), n=numbers.on(waiting)))
    return joined(parts)

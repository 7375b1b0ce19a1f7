"""The game in words: the log, and the sum behind a price."""

from collections.abc import Sequence
from itertools import pairwise

from ...core.game import Step
from ...core.text import Text, joined
from .actions import Bids, Build, Draw, Take
from .cards import CARDS_TO_WIN
from .state import TIE_ROUNDS, Phase, State


def sum_in_words(state: State, seat: int, bonus_tracks: int = 0) -> Text:
    """Such as "needs 9 tracks, has 4 + 3, 2 missing = £20": the row, the turned-up cards, any bonus."""
    row = state.players[seat].row
    terms = [sum(card.tracks for card in cards) for cards in (row, state.turned_up)]
    missing = max(0, state.missing(seat) - bonus_tracks)
    return Text(
        "kairo.sum" if missing else "kairo.sum_free",
        needs=row[0].terrain.tracks_needed,
        has=" + ".join(str(term) for term in (*terms, bonus_tracks) if term) or "0",
        n=missing,
        price=state.price(seat, bonus_tracks),
    )


def narrate(step: Step, names: Sequence[str]) -> Text:
    before, action, after = step
    name = names[before.seat]
    match action:
        case Draw():
            parts = _draw(step, names)
        case Bids():
            parts = _auction(step, names)
        case Take():
            parts = [Text("kairo.log.take", name=name, card=action.card.words)]
            if not after.offer:
                last = after.order[-1].seats[0]
                parts.append(Text("kairo.log.last", name=names[last], card=after.players[last].row[-1].words))
        case Build():
            parts = _build(step, names)
        case _:
            price = before.price(before.seat, before.useful_bonus(before.seat))
            key = "kairo.log.pass" if before.can_afford(before.seat) else "kairo.log.stuck"
            parts = [Text(key, name=name, price=price)]
    if after.is_over:
        parts.append(result(after, names))
    elif after.nothing_came and not before.nothing_came:
        parts.append(Text("kairo.log.nothing_left"))
    return joined(parts)


def result(state: State, names: Sequence[str]) -> Text:
    arrived = len(state.players[state.winners[0]].built) == CARDS_TO_WIN
    winners = [names[seat] for seat in state.winners]
    return Text("kairo.log.wins" if arrived else "kairo.log.stalled", names=winners, n=len(winners))


def _auction(step: Step, names: Sequence[str]) -> list[Text]:
    bids, order = step.action.pounds, step.after.order
    each = [Text("kairo.log.bid", name=name, pounds=bid) for name, bid in zip(names, bids, strict=True)]
    parts = [Text("kairo.log.bids", bids=each)]
    for earlier, later in pairwise(order):
        if bids[earlier.seats[0]] == bids[later.seats[0]]:
            poorer, richer = ([names[seat] for seat in rank.seats] for rank in (earlier, later))
            parts.append(Text("kairo.log.poorer", poorer=poorer, richer=richer))
    return [*parts, _who_picks(step.after, names)]


def _draw(step: Step, names: Sequence[str]) -> list[Text]:
    before, action, after = step
    parts = [] if before.pile else [Text("kairo.log.shuffle")]
    parts.append(Text(f"kairo.log.{before.phase}", name=names[before.seat], card=action.card.words))
    if before.phase is Phase.TIE and not after.tie_cards:
        rewards = [card.pounds for card in (*before.tie_cards, action.card)]
        if before.level.rounds_drawn + 1 == TIE_ROUNDS and len(set(rewards)) < len(rewards):
            parts.append(Text("kairo.log.by_seat"))
        parts.append(_who_picks(after, names))
    return parts


def _who_picks(state: State, names: Sequence[str]) -> Text:
    if level := state.level:
        return Text("kairo.log.level", names=[names[seat] for seat in level.seats])
    return Text("kairo.log.order", names=[names[rank.seats[0]] for rank in state.order])


def _build(step: Step, names: Sequence[str]) -> list[Text]:
    before, action, after = step
    card, working = before.players[before.seat].row[0], sum_in_words(before, before.seat, action.bonus_tracks)
    facts = {"name": names[before.seat], "terrain": card.terrain.word, "sum": working, "pounds": card.pounds}
    parts = [Text("kairo.log.build", **facts)]
    if action.bonus_tracks:
        parts.append(Text("kairo.log.spends", n=action.bonus_tracks))
    pairs = zip(names, before.players, after.players, strict=True)
    if lucky := [name for name, then, now in pairs if now.bonus_tracks > then.bonus_tracks]:
        parts.append(Text("kairo.log.bonus", names=lucky))
    if after.phase is Phase.OFFER:
        parts.append(Text("kairo.log.new_auction"))
    return parts

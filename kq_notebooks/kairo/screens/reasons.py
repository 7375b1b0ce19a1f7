"""Why a card, a sum or an entry of the history is as it is."""

from collections.abc import Sequence

from ...core.game import Step
from ...core.text import Text, joined
from ..analysis.timing import tracks_to_come
from ..rules.actions import Bids, Build, Draw, Take
from ..rules.cards import Card
from ..rules.state import Phase, State
from ..rules.words import sum_in_words


def about_card(card: Card) -> Text:
    facts = {"needs": card.terrain.tracks_needed, "tracks": Text("kairo.tracks", n=card.tracks)}
    return Text("kairo.table.why.card", terrain=card.terrain.word, pounds=card.pounds, **facts)


def about_turned_up(card: Card) -> Text:
    return Text("kairo.table.why.turned_up", n=card.tracks)


def about_taking(card: Card) -> Text:
    return joined([about_card(card), Text("kairo.table.why.take")])


def about_sum(state: State, seat: int, bonus_tracks: int = 0) -> Text:
    return Text(
        "kairo.table.why.sum_bonus" if bonus_tracks else "kairo.table.why.sum",
        terrain=state.players[seat].row[0].terrain.word,
        sum=sum_in_words(state, seat, bonus_tracks),
    )


def about_building(state: State, bonus_tracks: int) -> Text:
    player = state.players[state.seat]
    cash, price, reward = player.cash, state.price(state.seat, bonus_tracks), player.row[0].pounds
    paying = Text("kairo.table.why.build", cash=cash, price=price, reward=reward, left=cash - price + reward)
    return joined([about_sum(state, state.seat, bonus_tracks), paying])


def about_passing(state: State, names: Sequence[str]) -> Text:
    left = (state.seat + 1) % len(state.players)
    passing = Text("kairo.table.why.pass", name=names[left])
    if not state.pile and not state.discards:
        return passing
    lacking = state.missing(left) - state.useful_bonus(left)
    percent = round(100 * sum(tracks_to_come(state)[lacking:]))
    return joined([passing, Text("kairo.table.why.free", name=names[left], percent=percent)])


def about_slot(state: State, seat: int, number: int) -> Text:
    player = state.players[seat]
    ahead = number - len(player.built)
    if not 0 <= ahead < len(player.row):
        return Text("kairo.table.why.built" if ahead < 0 else "kairo.table.why.empty", n=number + 1)
    if ahead == 0:
        return about_sum(state, seat)
    return joined([about_card(player.row[ahead]), Text("kairo.table.why.later")])


def about_step(step: Step, names: Sequence[str]) -> Text:
    before, action, after = step
    match action:
        case Draw(card) if before.phase is Phase.OFFER:
            return about_card(card)
        case Draw(card) if before.phase is Phase.TURN_UP:
            return joined([about_turned_up(card), about_sum(after, after.seat)])
        case Draw():
            return Text("kairo.table.how.tie")
        case Bids():
            return Text("kairo.table.why.bids")
        case Take(card):
            return about_taking(card)
        case Build(bonus_tracks):
            return about_building(before, bonus_tracks)
    return about_passing(before, names)

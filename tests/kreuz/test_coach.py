from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.core.progress import watcher
from kq_notebooks.kreuz.analysis import coach, duties
from kq_notebooks.kreuz.rules.state import Phase

from ..helpers import played, race

LAST_SQUARES = [("A", "B", "green", 3)]


def test_a_hint_ranks_every_legal_action():
    state = played(race([("A", "B", "red", 90)]), "roll 4 pink").state
    advice = coach.advise(state)
    assert [str(each.action)[:10] for each in advice] == ["express x3", "express x2", "express x1", "pass"]
    assert advice[-1].value == kreuz.solve(state.board, state.players[0].trains).expected_turns
    assert all(each.exact for each in advice)


def test_a_card_is_kept_for_a_good_moment_and_traded_to_arrive():
    def best(rows, roll):
        match = played(race(rows, train="freight", events="2,gwb,0"), f"roll {roll} yellow", "event 1")
        return coach.advise(match.state)[0]

    assert (str(best(LAST_SQUARES, 2).action), best(LAST_SQUARES, 2).value) == ("trade", 0)
    early = best([("A", "B", "green", 60)], 2)
    assert str(early.action).startswith("freight x1") and not early.exact


def test_a_card_overtakes_when_that_is_worth_it():
    match = played(race([("A", "B", "red", 90)], events="2,gwb,0"), "roll 1 pink", "express x1 to A>B:1")
    assert coach.advise(played(match, "roll 6 violet", "event 1").state)[0].action.gwb == 1


def test_the_chance_of_winning_in_a_race_for_one_roll():
    """Each turn brings a train home with p = 5/36, so whoever rolls first wins 1 / (2 − p) of the games."""
    match = race([("A", "B", "green", 1)], train="freight", events="1,lose,6")
    assert coach.win_chances(match.state) == pytest.approx([36 / 67, 31 / 67], abs=0.003)


def test_the_chance_of_winning_is_calibrated(town):
    """One position from each game, at a turn chosen beforehand, so that the cases are independent."""
    forecasts = []
    for seed in range(500):
        match = kq.Match("kreuz", ["bot:strong"] * 2, seed, board=town)
        match.run()
        rolls = [state for state in match.tree.states() if state.phase is Phase.ROLL]
        for state in rolls[4 + seed % 12 :][:1]:
            forecasts.append((coach.win_chances(state)[0], match.state.winners == (0,)))
    chances, won = np.array(sorted(forecasts)).T
    assert chances[0] < 0.2 and chances[-1] > 0.8
    for said, came in zip(np.array_split(chances, 5), np.array_split(won, 5), strict=True):
        assert abs((came - said).sum()) < 2.8 * np.sqrt((said * (1 - said)).sum())


def reviews(match):
    steps = [match.tree.step(ply) for ply in range(match.ply)]
    return [coach.review(steps, seat) for seat in range(len(match.names))]


def test_a_review_finds_the_costliest_move():
    match = played(race(), "roll 6 pink", "pass", "roll 1 pink", "express x2 to A>B:2")
    ann, bob = reviews(match)
    (mistake,) = ann.mistakes
    assert (mistake.state.turn, str(mistake.played), mistake.best.multiplier) == (1, "pass", 3)
    assert ann.luck == pytest.approx(mistake.cost - 1) and ann.lost > 1 > bob.lost > 0


def test_luck_averages_out_and_skill_does_not(town, no_traffic):
    """Luck has the mean 0 only where the coach's values are exact.

    So there is no traffic, which it does not foresee, and no GWB card, whose worth is a rule of thumb.
    """
    town = replace(town, events=tuple(event for event in town.events if event.effect != "gwb"))
    found = []
    for seed in range(150):
        match = kq.Match("kreuz", ["bot:strong", "bot:greedy"], seed, board=town)
        match.run()
        found.append(reviews(match))
    for seat in 0, 1:
        luck = np.array([pair[seat].luck for pair in found])
        assert abs(luck.mean()) < 3 * luck.std() / np.sqrt(len(luck))
    assert all(strong.lost == 0 for strong, _ in found)
    assert np.mean([greedy.lost for _, greedy in found]) > 1


def test_threads_share_one_plan_and_agree(germany):
    unsolved = replace(germany, events=germany.events[1:])
    match = kq.Match("kreuz", ["Ann", "Bob"], board=unsolved, tail_lamp=0)
    state = played(match, "duty 1", "duty 2", "roll 5 pink").state

    def ask(_):
        plan = coach.plan_for(state, 0)
        return plan, coach.advise(state), plan.variance(plan.trains)

    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(ask, range(3)))
    assert answers == [ask(None)] * 3  # plans are equal only if they are the same object


def test_duty_cards_are_made_once_and_report_their_progress(town):
    heard = []
    with ThreadPoolExecutor(3, initializer=watcher.set, initargs=[heard.append]) as pool:
        decks = list(pool.map(lambda _: duties.fair_deck(town, duties.FULL, 5), range(3)))
    assert heard == [0.2, 0.4, 0.6, 0.8, 1] and decks[0] is decks[1] is decks[2]


def assert_fair(board, cards):
    turns = np.array([kreuz.solve(board, card.trains, regret=0.1).expected_turns for card in cards])
    assert len(turns) == 30 and np.abs(turns / turns.mean() - 1).max() < 0.02


def test_germanys_duty_cards_are_fair_and_varied(germany):
    cards = kreuz.duty_cards(germany)
    assert_fair(germany, cards)
    trains = {train for card in cards for train in card.trains}
    assert len(trains) == 90
    assert {station for train in trains for station in (train.at.ahead, *train.stops)} == set(
        germany.stations
    )


def test_a_users_board_gets_fair_cards(town):
    assert_fair(town, kreuz.duty_cards(town))
    assert len({card.trains for card in kreuz.duty_cards(town)}) >= 20

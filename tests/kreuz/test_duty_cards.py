import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.core.progress import watcher
from kq_notebooks.files import cache
from kq_notebooks.kreuz.solver import duties, fairness

from ..helpers import DATA, board_of, read_json


@pytest.fixture
def made(monkeypatch, tmp_path):
    """The numbers of the hands that are made from now on, with an empty disk. ``forget`` ends the process."""
    numbers, hand = [], fairness.FairHands.hand
    monkeypatch.setenv("KQ_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(fairness.FairHands, "hand", lambda self, n: numbers.append(n) or hand(self, n))
    forget(monkeypatch)
    return numbers


def forget(monkeypatch):
    """As in a new process."""
    duties._maker.cache_clear()
    duties._fair_hands.cache_clear()


def assert_fair(board, cards, **options):
    turns = np.array([kreuz.solve(board, card.trains, **options).expected_turns for card in cards])
    assert np.abs(turns / turns.mean() - 1).max() < 0.02


def named(cards):
    return {station for card in cards for train in card.trains for station in (train.at.ahead, *train.stops)}


def test_germanys_duty_cards_are_fair_and_varied(germany):
    cards = kreuz.duty_cards(germany)
    assert_fair(germany, cards, regret=0.1)
    assert len(cards) == 30 and len({train for card in cards for train in card.trains}) == 90
    assert named(cards) == set(germany.stations)


def greedy_wins(board, games):
    result = kq.tournament("kreuz", ["bot:greedy"] * 4, games, seed=3, board=board, progress=False)
    return np.array([share.rate for share in result.shares("duty").values()])


def test_each_of_germanys_cards_wins_a_quarter_of_its_games_among_greedy_bots(germany):
    """Each is dealt about 2,000 times, so chance alone moves its share by up to 2 points."""
    rates = greedy_wins(germany, 15_000)
    assert len(rates) == 30 and np.abs(rates - 0.25).max() < 0.045


def test_a_users_board_gets_fair_cards(town):
    cards = kreuz.duty_cards(town)
    assert_fair(town, cards, regret=0.1)
    assert len(cards) == 30 and len({card.trains for card in cards}) >= 20


def test_made_up_cards_waste_alike_when_driven_greedily(germany):
    """Cards that are only equally long have a standard deviation of 5 points here. Chance alone gives 1.5."""
    assert greedy_wins(replace(germany, printed_duties=()), 6000).std() < 0.035


def test_a_dense_board_gets_fair_and_varied_cards():
    board = kreuz.load_board(DATA / "boards/dense_board")
    cards = kreuz.duty_cards(board)
    assert_fair(board, cards)
    assert len({card.trains for card in cards}) == 30 and len(named(cards)) >= 0.95 * len(board.stations)


@pytest.mark.parametrize("seats", [2, 6])
def test_the_short_game_deals_different_fair_journeys(town, seats):
    cards = kq.Match("kreuz", ["bot:greedy"] * seats, board=town, short=True).state.board.printed_duties
    assert_fair(town, cards)
    assert len({(card.trains[0].at, card.trains[0].stops[-1]) for card in cards}) == len(cards) >= 6


def test_germanys_short_game_has_its_own_fair_cards(germany):
    cards = duties.short_deck(germany, 2)
    assert_fair(germany, cards)
    assert len(cards) == 12 and cards[0].trains[0].itinerary == "Chemnitz – Nürnberg – München"


def test_a_board_with_two_journeys_seats_six():
    match = kq.Match("kreuz", ["bot:greedy"] * 6, seed=1, board=board_of([("A", "B", "red", 9)]), short=True)
    assert match.run() == "over" and {player.duty.trains[0].stops for player in match.state.players} == {
        ("A",),
        ("B",),
    }


def game(board):
    match = kq.Match("kreuz", ["bot:greedy"] * 2, seed=5, board=board)
    match.run(6)
    return match


def test_a_game_makes_only_its_own_cards_and_is_the_same_when_all_are_kept(town, made, monkeypatch):
    first = game(town)
    first.save("first.json")
    assert len(made) == 3
    cards = kreuz.duty_cards(town)
    assert sorted(made) == list(range(30)) and {player.duty for player in first.state.players} <= set(cards)
    forget(monkeypatch)
    game(town).save("second.json")
    assert read_json("second.json") == read_json("first.json")
    assert kreuz.duty_cards(town) == cards and len(made) == 30


def test_a_card_does_not_depend_on_those_made_before_it(town, made):
    hand = fairness.FairHands(town, duties.FULL).hand(29)
    assert kreuz.duty_cards(town)[29].trains == hand


def test_a_saved_game_replays_when_other_cards_are_made_up(town, made, monkeypatch):
    match = game(town)
    match.save("game.json")
    assert kq.load("game.json").state == match.state == pickle.loads(pickle.dumps(match.state))
    monkeypatch.setenv("KQ_CACHE", "elsewhere")
    monkeypatch.setattr(duties, "FULL", [pattern._replace(share=0.3) for pattern in duties.FULL])
    forget(monkeypatch)
    assert game(town).state.players != match.state.players
    opened = kq.load("game.json")
    assert opened.state.players == match.state.players
    opened.seek(0)
    assert len(opened.state.legal_actions()) == 30


def test_threads_make_each_card_once_and_hear_of_the_progress(town, made):
    heard = []
    with ThreadPoolExecutor(3, initializer=watcher.set, initargs=[heard.append]) as pool:
        decks = list(pool.map(kreuz.duty_cards, [town] * 3))
    assert decks[0] == decks[1] == decks[2] and sorted(made) == list(range(30))
    assert sorted(heard) == sorted([n / 30 for n in range(1, 31)] * 3)


def test_kept_cards_belong_to_their_lines_and_events(town, made):
    for board in town, replace(town, name="other", positions=()):
        duties.full_deck(board)
    assert len(made) == 1
    for board in replace(town, events=town.events[1:]), replace(town, sections=town.sections[:-1]):
        duties.full_deck(board)
    assert len(made) == 3


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data.replace(b"Z", b"K"), bytes.upper]
)
def test_a_damaged_answer_is_not_used(made, damage):
    file = cache.entry(cache.folder("names"), "key")
    cache.write(file, b"Zoo, Zollamt")
    assert cache.read(file) == b"Zoo, Zollamt"
    file.write_bytes(damage(file.read_bytes()))
    assert cache.read(file) is None


def test_a_cache_that_cannot_be_written_does_no_harm(town, made):
    Path("cache").write_text("a file, where the folder would be", encoding="utf-8")
    assert game(town).state.turn > 1 and len(made) == 3


def test_the_cache_stays_small(made, monkeypatch):
    monkeypatch.setattr(cache, "MOST_ENTRIES", 3)
    for number in range(8):
        cache.write(cache.entry(cache.folder("numbers"), number), b"")
    assert len(list(Path("cache").rglob("*.*"))) == 3

"""Every rule and reading of docs/kairo.md, and the log's words for it."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import kq_notebooks as kq
from kq_notebooks import kairo
from kq_notebooks.core.game import Step
from kq_notebooks.kairo.rules.actions import Bid, Bids, Build, Pass
from kq_notebooks.kairo.rules.state import Phase
from kq_notebooks.kairo.rules.words import narrate

from ..helpers import played
from .positions import CARDS, cards, player, position

pytestmark = pytest.mark.quick

NAMES = ("Ann", "Bob", "Cy", "Di")
OFFER = cards("savanna 3 1, village 3 2, desert 3 3, river 3 7")
SIX_TRACKS = cards("savanna 3 2, village 2 3, desert 1 5")


def after(state, *actions):
    for action in actions:
        state = state.apply(action)
    return state


def said(state, *actions, lang="en"):
    """The log's line for the last of the actions."""
    before = after(state, *actions[:-1])
    action = before.parse(actions[-1])
    return narrate(Step(before, action, before.apply(action)), NAMES[: len(state.players)]).say(lang)


def draws(text):
    return [f"draw {card}" for card in cards(text)]


def auction(*cash, row="", pile=CARDS):
    state = position([player(row, pounds) for pounds in cash], pile)
    return replace(state, offer=OFFER[: len(cash)], phase=Phase.BID)


def pickers(state):
    """The seats in the order in which they get a card, if each takes the first on offer."""
    offer = state.offer
    while state.phase is Phase.PICK:
        state = state.apply(state.legal_actions()[0])
    return sorted(range(len(offer)), key=lambda seat: offer.index(state.players[seat].row[-1]))


def purses(state):
    return [each.cash for each in state.players]


def bonuses(state):
    return [each.bonus_tracks for each in state.players]


# The auction


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_game_opens_with_an_auction_of_a_card_a_player(seats):
    match = kq.Match("kairo", NAMES[:seats], seed=1)
    match.run()
    state = match.state
    assert (len(state.offer), len(state.pile), purses(state)) == (seats, 50 - seats, [100] * seats)
    assert match.legal_actions() == [Bid(pounds) for pounds in range(101)]


@pytest.mark.parametrize("seats", [1, 5])
def test_two_to_four_play(seats):
    with pytest.raises(kq.KqError, match=r"2.*4"):
        kq.Match("kairo", ["bot:random"] * seats)


def test_everyone_pays_and_the_highest_bid_picks_first():
    state = auction(100, 100, 30, 100).apply("bids 5 0 30 12")
    assert (purses(state), pickers(state)) == ([95, 100, 0, 88], [2, 3, 0, 1])


def test_bids_one_by_one_are_the_same_as_all_together():
    start = auction(100, 50, 20)
    assert after(start, "bid 7", "bid £50", Bid(0)) == start.apply("bids 7 50 0")
    assert purses(after(start, "bid 7", "bid 50")) == [100, 50, 20]


def test_asking_a_seat_makes_up_no_bids_and_is_the_same_position():
    start = auction(100, 50, 20)
    asked = start.asking(1)
    assert (asked.seat, asked.bids_applied, asked) == (1, (), start)
    assert after(asked, "bid 50", "bid 3") == start.apply("bids 0 50 3")


def test_a_card_goes_to_the_far_end_of_the_row_and_the_last_is_given():
    state = auction(100, 100, row="river 0 9").apply("bids 1 2")
    assert said(state, "take village 3 2") == (
        "Bob takes village (3 tracks, £2). Ann gets the last card, savanna (3 tracks, £1)."
    )
    rows = [each.row for each in state.apply("take village 3 2").players]
    assert rows == [cards("river 0 9, savanna 3 1"), cards("river 0 9, village 3 2")]


def test_on_equal_bids_the_poorer_picks_first_and_no_card_is_drawn():
    start = auction(60, 40, 50, 10)
    assert pickers(start.apply("bids 9 9 9 8")) == [1, 2, 0, 3]
    assert start.apply("bids 9 9 9 8").pile == start.pile
    assert said(auction(60, 40), "bids 9 9") == (
        "Everyone pays their bid: Ann £9, Bob £9. On equal bids less cash goes first: Bob before Ann. "
        "Order of picking: Bob, Ann."
    )


def test_equal_cash_left_after_unequal_bids_is_no_tie():
    assert pickers(auction(50, 60).apply("bids 0 10")) == [1, 0]


def test_with_equal_cash_too_the_higher_reward_wins_and_the_cards_are_discarded():
    level, drawn = auction(100, 100).apply("bids 0 0"), "river 3 8, river 0 9"
    state = after(level, *draws(drawn))
    assert (pickers(state), set(state.discards), len(state.pile)) == ([1, 0], set(cards(drawn)), 48)
    assert said(auction(100, 100), "bids 0 0").endswith("Still level, so they draw a card each: Ann, Bob.")
    assert said(level, *draws(drawn)) == (
        "Bob draws river (0 tracks, £9) to settle the tie. Order of picking: Bob, Ann."
    )


def test_tied_groups_are_settled_from_the_highest_bid_down():
    state, drawers = auction(100, 100, 100, 100).apply("bids 3 8 3 8"), []
    for draw in draws("savanna 1 1, savanna 1 2, river 0 10, river 0 9"):
        drawers.append(state.seat)
        state = state.apply(draw)
    assert (drawers, pickers(state)) == ([1, 3, 0, 2], [3, 1, 0, 2])


def test_only_those_still_level_draw_again_and_they_keep_their_place():
    first_round = draws("savanna 1 2, desert 0 6, village 1 2")
    state = after(auction(100, 100, 100).apply("bids 4 4 4"), *first_round)
    assert (state.phase, state.seat, len(state.discards)) == (Phase.TIE, 0, 3)
    assert pickers(after(state, *draws("river 0 9, river 0 10"))) == [1, 2, 0]


@pytest.mark.parametrize(("last", "order"), [("river 0 5", [0, 1]), ("river 0 6", [1, 0])])
def test_after_ten_rounds_the_lower_seat_goes_first(last, order):
    start = auction(100, 100, pile=cards("river 0 5") * 20 + cards("river 0 6")).apply("bids 0 0")
    drawn = draws("river 0 5") * 19 + draws(last)
    assert pickers(after(start, *drawn)) == order
    assert ("After ten rounds" in said(start, *drawn)) == (order == [0, 1])
    assert "ten rounds" not in said(start, *drawn[:18])


def test_a_tie_can_be_drawn_from_the_last_two_cards_again_and_again():
    state, drawn = auction(9, 9, pile=cards("river 0 5, desert 1 5")).apply("bids 1 1"), 0
    while state.chance:
        state, drawn = state.apply(state.legal_actions()[0]), drawn + 1
    assert (drawn, pickers(state)) == (20, [0, 1])


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("bid -1", "cannot be negative"),
        ("bid −£3", "cannot be negative"),
        (Bid(-1), "cannot be negative"),
        ("bid 2.5", "whole pounds"),
        ("bid 2,5", "whole pounds"),
        (Bid(2.5), "whole pounds"),
        ("bid 101", "cash, which is £100"),
        ("bid " + "9" * 5000, "whole number"),
        ("bid", "whole number"),
        ("bid ten", "whole number"),
        (Bid(True), "whole number"),
        (12, "as text"),
        (None, "bid 12"),
        ("bids 1", "must be 2 bids"),
        ("bids 1 101", "cash"),
        ("bids 1 -1", "negative"),
        ("pass", "bids are due"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_bid_gets_a_message_and_costs_nothing(action, message):
    match = kq.Match("kairo", NAMES[:2], seed=1)
    match.run()
    before = played(match, "bid 7").state
    with pytest.raises(kq.IllegalAction, match=message):
        match.play(action)
    assert match.state is before and purses(played(match, "bid 100").state) == [93, 0]


def test_each_bid_is_limited_by_its_own_players_cash():
    with pytest.raises(kq.IllegalAction, match="£20"):
        auction(100, 20).apply("bids 5 21")
    assert auction(100, 0).apply("bid 50").legal_actions() == [Bid(0)]


def test_only_a_card_on_offer_can_be_taken_and_only_one_in_the_pile_drawn():
    with pytest.raises(kq.IllegalAction, match="offer holds no river"):
        after(auction(9, 9), "bids 1 0", "take river 3 7")
    with pytest.raises(kq.IllegalAction, match="pile holds no river"):
        after(kq.Match("kairo", NAMES).state, *draws("river 3 7, river 3 7"))


# Building


def test_the_first_picker_turns_up_first_and_a_pass_goes_left_leaving_the_cards():
    state = after(auction(100, 100, 100), "bids 5 9 0", "take savanna 3 1", "take desert 3 3")
    turned_up, seats = cards("river 0 9, river 1 8, desert 0 6, desert 0 7"), []
    for card in turned_up:
        assert state.to_move is None
        state = state.apply(f"draw {card}")
        seats.append(state.to_move)
        state = state.apply("pass")
    assert (seats, state.turned_up) == ([1, 2, 0, 1], turned_up)


@pytest.mark.parametrize(
    ("terrain", "price"),
    [("savanna", 60), ("village", 70), ("desert", 80), ("mountains", 90), ("river", 100)],
)
def test_the_tracks_that_each_terrain_needs(terrain, price):
    assert position([player(f"{terrain} 0 1")] * 2).price(0) == price


def test_a_river_with_six_tracks_turned_up_costs_forty_pounds():
    state = position([player("river 0 9, desert 0 6")] * 2, turned_up=SIX_TRACKS)
    assert (state.price(0), purses(state.apply("build"))) == (40, [100 - 40 + 9, 100])


def test_the_four_sources_of_tracks_and_no_others():
    mine = player("river 1 8, desert 2 4", built=5, bonus_tracks=3)
    state = position([mine, player("river 3 7")], turned_up=cards("desert 3 3, river 0 9"))
    built = state.apply("build with 2 bonus")
    assert built.players[0] == (100 - 20 + 8, cards("desert 2 4"), (*mine.built, mine.row[0]), 1)
    assert (built.turned_up, built.discards) == ((), tuple(sorted(state.turned_up)))
    assert said(state, "build with 2 bonus") == (
        "Ann builds over the river: needs 10 tracks, has 3 + 3 + 2, 2 missing = £20. The reward is £8. "
        "That spends 2 bonus tracks. A bonus track for the river ahead: Bob."
    )


def test_you_choose_how_many_bonus_tracks_to_spend():
    state = position([player("desert 0 6", cash=15, bonus_tracks=4)] * 2, turned_up=SIX_TRACKS)
    assert state.legal_actions() == [Build(1), Build(2), Pass()]
    for spent, message in (0, "costs £20"), (3, "number missing is 2"), (5, "has 4 bonus tracks"):
        with pytest.raises(kq.IllegalAction, match=message):
            state.apply(Build(spent))


def test_the_reward_cannot_fund_its_own_build():
    short, exact = (position([player("village 0 6", cash)] * 2, turned_up=SIX_TRACKS) for cash in (9, 10))
    assert (short.legal_actions(), purses(exact.apply("build"))) == ([Pass()], [6, 10])
    with pytest.raises(kq.IllegalAction, match="reward comes only after paying"):
        short.apply("build")
    assert said(short, "pass") == "Ann cannot afford £10, and passes."
    assert said(exact, "pass") == "Ann passes at a price of £10."


def test_spare_tracks_earn_nothing_and_a_free_build_may_be_passed():
    state = position([player("savanna 3 1")] * 2, turned_up=SIX_TRACKS)
    assert (state.legal_actions(), purses(state.apply("build"))) == ([Build(), Pass()], [101, 100])
    assert "none missing = free" in said(state, "build")


def test_a_river_gives_a_bonus_to_the_others_with_a_river_directly_ahead_up_to_five():
    players = [
        player("river 3 7, river 3 8"),
        player("river 0 9", bonus_tracks=4),
        player("desert 0 6, river 0 10"),
        player("river 1 8", bonus_tracks=5),
    ]
    assert bonuses(position(players).apply("build")) == [0, 5, 0, 5]
    assert said(position(players), "build").endswith("for the river ahead: Bob.")


@pytest.mark.parametrize("house_rule", [False, True])
def test_other_terrain_gives_a_bonus_only_under_the_house_rule(house_rule):
    players = [player("desert 3 3, river 0 9"), player("river 0 10"), player("village 0 5")]
    state = position(players, bonus_on_any_build=house_rule)
    assert bonuses(state.apply("build")) == [0, house_rule, 0]


def test_the_builder_goes_on_while_everybody_has_a_card():
    state = position([player("river 0 9"), player("savanna 3 1, desert 0 6")], seat=1).apply("build")
    assert (state.phase, state.seat) == (Phase.TURN_UP, 1)


def test_an_empty_row_brings_an_auction_for_everybody():
    start = position([player("savanna 3 1"), player("river 0 9, desert 0 6")])
    state = after(start, "build", *draws("desert 3 3, river 3 7"), "bids 0 1", "take river 3 7")
    assert ([len(each.row) for each in state.players], state.seat) == ([1, 3], 1)
    assert said(start, "build").endswith("A row is empty, so an auction follows.")


# The end


@pytest.mark.parametrize(("built", "winners"), [(6, ()), (7, (0,))])
def test_the_eighth_card_wins_at_once_whatever_the_cash(built, winners):
    start = position([player("savanna 3 1", 30, built), player("river 0 9", 500, 7)])
    state = start.apply("build")
    assert (state.winners, state.is_over) == (winners, bool(winners))
    assert said(start, "build").endswith("Ann reaches Cairo and wins!") == bool(winners)


def test_each_card_of_the_pile_is_as_likely_as_the_next():
    pile = cards("river 0 9, river 0 9, river 0 9, desert 0 6")
    chance = position([player("river 0 9")] * 2, pile, discards=SIX_TRACKS).apply("pass").chance
    assert {str(draw): share for draw, share in chance.outcomes} == {
        "draw river 0 £9": 0.75,
        "draw desert 0 £6": 0.25,
    }


def test_the_discards_replace_an_empty_pile_and_the_turned_up_cards_stay():
    start = position([player("river 0 9")] * 2, (), SIX_TRACKS, cards("river 0 10"))
    state = after(start, "pass", "draw desert 1 5")
    assert (set(state.pile), state.discards, len(state.turned_up)) == (set(SIX_TRACKS[:2]), (), 2)
    assert said(start, "pass", "draw desert 1 5") == (
        "The discards are shuffled into a new pile. Bob turns up desert (1 track, £5)."
    )


def test_with_nothing_to_turn_up_whoever_can_pay_must_build():
    players = [player("river 0 9"), player("river 0 9", 39), player("river 0 9, desert 0 6", 20, 0, 2)]
    start = position(players, (), turned_up=SIX_TRACKS)
    assert Pass() in start.legal_actions(), "She has just turned up the last card."
    assert said(start, "pass").endswith("whoever can afford to build must.")
    assert start.apply("pass").legal_actions() == [Pass()]
    forced = after(start, "pass", "pass")
    assert forced.legal_actions() == [Build(2)]
    with pytest.raises(kq.IllegalAction, match="must"):
        forced.apply("pass")


def test_the_duty_to_build_ends_when_cards_come_again():
    players = [player("river 0 9"), player("savanna 0 3, savanna 0 4")]
    state = after(position(players, (), turned_up=SIX_TRACKS), "pass", "build", "draw desert 1 5")
    assert state.legal_actions() == [Build(), Pass()]


@pytest.mark.parametrize(
    ("standings", "winners", "words"),
    [
        ([(0, 3), (90, 2), (90, 2)], (0,), "Ann wins on cards built, then cash."),
        ([(5, 3), (6, 3), (90, 2)], (1,), "Bob wins on cards built, then cash."),
        ([(5, 3), (4, 3), (5, 3)], (0, 2), "The win is shared: Ann, Cy."),
    ],
)
def test_if_nobody_can_build_most_cards_win_and_then_most_cash(standings, winners, words):
    start = position([player("river 0 9", cash, built) for cash, built in standings], ())
    assert start.apply("pass").winners == winners
    assert said(start, "pass").endswith(words)


@pytest.mark.parametrize("question", ["missing", "price", "can_afford"])
@pytest.mark.parametrize("seat", [-1, 2, "Ann"])
def test_a_question_about_an_unknown_seat_is_refused(question, seat):
    with pytest.raises(kq.KqError, match="seat"):
        getattr(auction(1, 1), question)(seat)


# Whole games

DECKS = {
    "ours": lambda seats: CARDS,
    "fewest": lambda seats: random.Random(seats).sample(CARDS, 9 * seats),
    "no tracks": lambda seats: cards("river 0 1") * (9 * seats),
}
ENDINGS = {"ours": {"arrived"}, "fewest": {"arrived", "stalled"}, "no tracks": {"stalled"}}


def all_cards(state):
    held = (card for each in state.players for card in each.row + each.built)
    return Counter([*held, *state.pile, *state.discards, *state.offer, *state.turned_up, *state.tie_cards])


def cash_after(state, action):
    """The accounts, kept without the engine's help."""
    cash = purses(state)
    if isinstance(action, Bids):
        return [pounds - bid for pounds, bid in zip(cash, action.pounds, strict=True)]
    if isinstance(action, Build):
        row = state.players[state.seat].row
        needed = 6 + ["savanna", "village", "desert", "mountains", "river"].index(row[0].terrain)
        bought = needed - action.bonus_tracks - sum(card.tracks for card in row + state.turned_up)
        cash[state.seat] -= 10 * max(0, bought)
        assert cash[state.seat] >= 0
        cash[state.seat] += row[0].pounds
    return cash


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_whole_games_keep_the_cards_and_the_accounts(deck, seats):
    deck_of_cards, endings = DECKS[deck](seats), set()
    for seed in range(9):
        bot = ["bot:random", "bot:greedy", kairo.fixed_bidder(0, 30)][seed % 3]
        rules = kairo.Rules(bonus_on_any_build=seed > 5)
        match = kq.Match("kairo", [bot] * seats, seed=seed, cards=deck_of_cards, rules=rules)
        assert match.run(max_turns=5000) == "over"
        for before, action, state in map(match.tree.step, range(match.ply)):
            assert before.apply(str(action)) == state
            assert all_cards(state) == Counter(deck_of_cards)
            assert purses(state) == cash_after(before, action) and min(purses(state)) >= 0
            assert all(0 <= bonus <= 5 for bonus in bonuses(state)) and len(state.auctions) <= 8
            if state.phase is Phase.BUILD:
                assert {len(each.row + each.built) for each in state.players} == {len(state.auctions)}
        assert all(map(str.__ne__, match.log("en"), match.log("de")))
        arrived = len(state.players[state.winners[0]].built) == 8
        stalled = not state.pile + state.discards and not any(map(state.can_afford, range(seats)))
        assert arrived or stalled
        endings.add("arrived" if arrived else "stalled")
    assert endings == ENDINGS[deck]

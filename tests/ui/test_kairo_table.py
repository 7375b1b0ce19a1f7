import json
import random
import re
from pathlib import Path

import pytest
from ipywidgets.embed import dependency_state

import kq_notebooks as kq
from kq_notebooks.kairo.analysis import coach
from kq_notebooks.kairo.drawing import lanes as drawing

from ..helpers import played
from .clicking import click, let_bots_play, notice, offered, send, words

HINT, CHANCES, REVIEW = (f"show:coach:{name}" for name in ("hint", "chances", "review"))
CARDS = [("mountains", 2, 7), ("river", 0, 9), ("savanna", 3, 1), ("village", 2, 4)] * 9


def building(**options):
    """Ann has mountains ahead, and three tracks are turned up."""
    match = kq.Match("kairo", ["Ann", "Bob"], 1, cards=CARDS)
    actions = "draw mountains 2 £7", "draw river 0 £9", "bids 5 3", "take mountains 2 £7", "draw savanna 3 £1"
    return kq.play(played(match, *actions), **options)


def all_that_is_kept(table):
    """Everything that a notebook, the browser, a bot or a file can hold."""
    state = dependency_state(table, drop_defaults=False)
    table.match.save("game.json")
    match, saved = table.match, Path("game.json").read_bytes()
    public = match.log(), match.history, vars(match.state), repr(match), repr(table)
    widgets = sorted(re.sub(r"[0-9a-f]{32}", "", json.dumps(each)) for each in state.values())
    return widgets, public, saved, table._still()


def test_nothing_that_is_kept_depends_on_a_sealed_bid():
    kept = []
    for bid in 0, 73:
        table = kq.play("kairo", ["Ann", "bot:strong", "Cem"], 4)
        send(table, "click", f"do:bid {bid}")
        click(table, HINT, CHANCES)
        assert "Sealed: Ann" in words(table._turn) and "For Cem" in words(table._turn)
        kept.append(all_that_is_kept(table))
    assert kept[0] == kept[1]


@pytest.mark.parametrize("bot", ["bot:strong", "bot:random"])
def test_a_bot_bids_the_same_whatever_is_sealed(bot):
    bids = set()
    for bid in 0, 9, 100:
        match = kq.Match("kairo", ["Ann", bot], 2)
        match.run()
        match.play(f"bid {bid}")
        match.run()
        bids.add(match.state.auctions[0][1])
    assert len(bids) == 1


def test_bids_are_shown_together_and_can_be_taken_back_one_by_one():
    table = kq.play("kairo", ["Ann", "Bob", "Cem"], 4)
    assert table._undo.disabled
    for bid in "12", " £07 ":
        send(table, "click", f"do:bid {bid}")
    assert "Cem, type" in words(table._turn) and table._history.max == 3
    table._undo.click()
    table._undo.click()
    assert "Ann, type" in words(table._turn) and table._undo.disabled
    table._redo.click()
    assert "Bob, type" in words(table._turn)
    for bid in 8, 20:
        send(table, "click", f"do:bid {bid}")
    assert "Ann £12, Bob £8, Cem £20" in words(table._log)
    assert [player.cash for player in table.match.state.players] == [88, 92, 80]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("-37", "negative"),
        ("37.5", "fraction"),
        ("37,5", "fraction"),
        ("137", "more than"),
        ("", "whole number"),
    ],
)
def test_a_bad_bid_gets_a_message_and_costs_nothing(typed, cause):
    table = kq.play("kairo", ["Ann", "Bob"], 4)
    before = table.match.state
    send(table, "click", f"do:bid {typed}")
    assert cause in notice(table) and "37" not in notice(table) and table.match.state is before


def test_the_sum_is_spelt_out_and_a_click_on_the_card_builds():
    table = building()
    assert "needs 9, has 2 + 3, 4 missing = £40" in words(table._turn)
    send(table, "point", "probe:0")
    assert "£95 − £40 + £7 reward = £62" in words(table._why)
    send(table, "point", "do:pass")
    assert "Bob can build for free is 0%" in words(table._why)
    click(table, "probe:8")
    assert table.match.state.players[0].cash == 95
    click(table, "probe:0")
    assert table.match.state.players[0].cash == 62 and "type your bid" in words(table._turn)


def test_a_card_that_is_too_dear_says_why_not():
    table = building()
    table.match.seek(2)
    played(table.match, "bids 90 3", "take river 0 £9", "draw savanna 3 £1")
    send(table, "point", "probe:0")
    assert "Why not? Building costs £70, and the player has £10" in words(table._why)
    assert [key for key in offered(table) if key.startswith("do:")] == ["do:pass"]


def test_the_teacher_sets_the_draws():
    table = building(lang="de")
    assert table._set_dice.description == "Karten legen"
    table._set_dice.value = True
    click(table, "do:pass", "do:draw village 2 £4")
    assert "braucht 10, hat 0 + 5, Lücke 5 = £50" in words(table._turn)


@pytest.mark.parametrize("lang", ["en", "de"])
def test_everything_offered_can_be_pointed_at_and_played_to_the_end(lang):
    table, rng = kq.play("kairo", ["<b>Ann</b>", "$x^$", "bot:greedy"], 5, lang), random.Random(0)
    while not table.match.state.is_over:
        for key in [*offered(table), "probe:7", "probe:0"]:
            if key != "do:bid ":
                send(table, "point", key)
                assert words(table._why) and not notice(table)
        key = rng.choice([key for key in offered(table) if key.startswith("do:") or key == "step"])
        state = table.match.state
        send(table, "click", f"{key}{min(1, state.players[state.seat].cash)}" if key == "do:bid " else key)
        assert not notice(table)
        let_bots_play(table)
    assert "<b>Ann</b>" in words(table._side) and "rematch" in offered(table)


def test_hint_chart_and_review():
    table = building()
    click(table, HINT)
    listed = [key for key in offered(table) if key.startswith("do:")]
    assert listed == [f"do:{advice.action}" for advice in coach.advise(table.match.state)]
    click(table, "do:build")
    send(table, "click", "do:bid 60")
    table._finish.value = True
    let_bots_play(table)
    click(table, CHANCES, REVIEW)
    let_bots_play(table)
    assert "A bid of £60. Better:" in words(table._side) and "<svg" in table._side.frame["html"]
    click(table, "show:coach:8:0")
    assert table.match.ply == 8 and "For Ann" in words(table._turn)
    assert HINT not in offered(building(hints=False))


def test_the_review_finds_a_wasted_bid_and_ends_in_the_result():
    match = played(
        kq.Match("kairo", ["bot:greedy"] * 2, 1, cards=CARDS), *["draw river 0 £9"] * 2, "bids 0 80"
    )
    match.run()
    steps = [match.tree.step(ply) for ply in range(match.ply)]
    first, second = coach.review(steps, 0), coach.review(steps, 1)
    assert (second.mistakes[0].ply, str(second.mistakes[0].played)) == (2, "bid 80")
    assert (first.start, first.end, second.end) == (pytest.approx(0.5, abs=0.02), 1, 0)


def test_the_form_offers_four_seats_and_the_users_cards(tmp_path):
    rows = "".join(f"{terrain},{tracks},{pounds}\n" for terrain, tracks, pounds in CARDS)
    (tmp_path / "cards of the box.csv").write_text("terrain,tracks,pounds\n" + rows, encoding="utf-8")
    table = kq.play("kreuz")
    form = table._form
    form.seats[5].who.value = "random"
    form.game.value = "kairo"
    assert [seat.row.layout.display for seat in form.seats] == [None] * 4 + ["none"] * 2
    form.fields["kairo", "cards"].index = 1
    form.fields["kairo", "bonus_on_any_build"].value = True
    form.start.click()
    state = table.match.state
    assert (len(state.players), len(state.setup.cards), state.rules.bonus_on_any_build) == (2, 36, True)


@pytest.mark.parametrize("count", [1, 6, 7, 12, 13, 22, 50, 500])
def test_turned_up_cards_stay_in_the_middle(count):
    boxes = drawing.in_the_middle(count)
    assert len(boxes) == count and min(box.bottom for box in boxes) >= 66

import html
import json
import random
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from ipywidgets.embed import dependency_state

import kq_notebooks as kq
from kq_notebooks.games import GAMES
from kq_notebooks.kairo.drawing import lanes as drawing
from kq_notebooks.screens.analysis import Replay

from ..driving import Driver, Seated
from ..helpers import played
from .browsing import LONG_NAMES

HINT, CHANCES, REVIEW = (f"show:coach:{name}" for name in ("hint", "chances", "review"))
CARDS = [("mountains", 2, 7), ("river", 0, 9), ("savanna", 3, 1), ("village", 2, 4)] * 9


def building(**options):
    """Ann has mountains ahead, and three tracks are turned up."""
    match = kq.Match("kairo", ["Ann", "Bob"], 1, cards=CARDS)
    actions = "draw mountains 2 £7", "draw river 0 £9", "bids 5 3", "take mountains 2 £7", "draw savanna 3 £1"
    return Driver(kq.play(played(match, *actions), **options))


@pytest.fixture
def equal_stamps(monkeypatch):
    """Each screen counts its positions from a random number."""
    monkeypatch.setattr("kq_notebooks.screens.screen.secrets", SimpleNamespace(randbits=lambda bits: 0))


def without_serials(sent):
    """The numbers of messages and of edits depend on what the process has done before."""
    return re.sub(r'"(n|edit)": \d+', "", sent)


def all_that_is_kept(widget, table):
    """Everything that a notebook, the browser, a bot or a file can hold."""
    picture = widget._repr_mimebundle_()["image/png"]
    state = dependency_state(widget, drop_defaults=False)
    widget.match.save("game.json")
    match, saved = widget.match, Path("game.json").read_bytes()
    public = match.log(), match.history, vars(match.state), repr(match), repr(widget)
    widgets = sorted(re.sub(r"[0-9a-f]{32}", "", json.dumps(each)) for each in state.values())
    frames = [without_serials(each) for each in (*widgets, json.dumps(table.parts))]
    return frames, public, saved, picture


def viewer(match, seats):
    return Driver(kq.api.table(match) if seats is None else Seated(match, next(iter(seats), None)))


def test_a_pupil_can_bid_before_the_first_seat_and_only_once():
    match = kq.Match("kairo", ["Ann", "Bob"], 4)
    match.run()
    ann, bob, spectator = (viewer(match, seats) for seats in ([0], [1], []))
    assert "Bob, type your bid" in bob.words("turn") and "do:bid " not in spectator.offered
    bob.attempt("do:bid 7")
    assert "Sealed: Bob" in ann.words("turn") and "do:bid " not in bob.offered
    bob.attempt("do:bid 30"), spectator.attempt("do:bid 30")
    ann.attempt("do:bid 9")
    assert match.state.auctions == ((9, 7),) and "Ann £9, Bob £7" in spectator.words("log")


@pytest.mark.usefixtures("equal_stamps")
def test_no_viewers_frame_depends_on_a_sealed_bid():
    frames = []
    for bid in 0, 73:
        match = kq.Match("kairo", ["Ann", "Bob", "Cem"], 4)
        match.run()
        viewers = [viewer(match, seats) for seats in ([1], [0], [2], [], None)]
        viewers[0].attempt(f"do:bid {bid}")
        assert match.due == [0, 2]
        frames.append([without_serials(json.dumps(each.parts)) for each in viewers])
    assert frames[0] == frames[1]


@pytest.mark.usefixtures("equal_stamps")
def test_nothing_that_is_kept_depends_on_a_sealed_bid(tmp_path_factory, monkeypatch):
    kept = []
    for bid in 0, 73:
        monkeypatch.chdir(tmp_path_factory.mktemp("home"))
        widget = kq.play("kairo", ["Ann", "bot:strong", "Cem"], 4)
        table = Driver(widget)
        table.attempt(f"do:bid {bid}")
        table.click(HINT, CHANCES)
        assert "Sealed: Ann" in table.words("turn") and "For Cem" in table.words("turn")
        kept.append(all_that_is_kept(widget, table))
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
    table = Driver(kq.play("kairo", ["Ann", "Bob", "Cem"], 4))
    assert not table.control("undo").enabled
    for bid in "12", " £07 ":
        table.attempt(f"do:bid {bid}")
    assert "Cem, type" in table.words("turn") and table.control("history").most == 3
    table.press("undo")
    table.press("undo")
    assert "Ann, type" in table.words("turn") and not table.control("undo").enabled
    table.press("redo")
    assert "Bob, type" in table.words("turn")
    for bid in 8, 20:
        table.attempt(f"do:bid {bid}")
    assert "Ann £12, Bob £8, Cem £20" in table.words("log")
    assert [player.cash for player in table.screen.match.state.players] == [88, 92, 80]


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
    table = Driver(kq.play("kairo", ["Ann", "Bob"], 4))
    before = table.screen.match.state
    table.attempt(f"do:bid {typed}")
    assert cause in table.notice and "37" not in table.notice and table.screen.match.state is before


def test_the_sum_is_spelt_out_and_a_click_on_the_card_builds():
    table = building()
    assert "needs 9 tracks, has 2 + 3, 4 missing = £40" in table.words("turn")
    table.point("probe:0")
    assert "£95 − £40 + £7 reward = £62" in table.words("why")
    table.point("do:pass")
    assert "Bob can build for free is 0%" in table.words("why")
    table.click("probe:8")
    assert table.screen.match.state.players[0].cash == 95
    table.click("probe:0")
    assert table.screen.match.state.players[0].cash == 62 and "type your bid" in table.words("turn")


def test_a_card_that_is_too_dear_says_why_not():
    table = building()
    table.screen.match.seek(2)
    played(table.screen.match, "bids 90 3", "take river 0 £9", "draw savanna 3 £1")
    table.point("probe:0")
    assert "Why not? Building costs £70, and the player has £10" in table.words("why")
    assert [key for key in table.offered if key.startswith("do:")] == ["do:pass"]


def test_the_teacher_sets_the_draws():
    table = building(lang="de")
    assert table.parts["control:set_dice"]["label"] == "Karten legen"
    table.set("set_dice", True)
    table.click("do:pass", "do:draw village 2 £4")
    assert "braucht 10 Gleise und hat 5; die 5 fehlenden Gleise kosten £50" in table.words("turn")


@pytest.mark.parametrize("lang", ["en", "de"])
def test_everything_offered_can_be_pointed_at_and_played_to_the_end(lang):
    table, rng = Driver(kq.play("kairo", ["<b>Ann</b>", "$x^$", "bot:greedy"], 5, lang)), random.Random(0)
    while not table.screen.match.state.is_over:
        for key in [*table.offered, "probe:7", "probe:0"]:
            if key != "do:bid ":
                table.point(key)
                assert table.words("why") and not table.notice
        key = rng.choice([key for key in table.offered if key.startswith("do:") or key == "step"])
        state = table.screen.match.state
        table.attempt(f"{key}{min(1, state.players[state.seat].cash)}" if key == "do:bid " else key)
        assert not table.notice
        table.let_run()
    assert "<b>Ann</b>" in table.words("side") and "rematch" in table.offered


def test_hint_chart_and_review():
    table = building()
    table.click(HINT)
    listed = [key for key in table.offered if key.startswith("do:")]
    assert listed == [f"do:{choice.action}" for choice in kq.analyse(table.screen.match).choices]
    table.click("do:build")
    table.attempt("do:bid 60")
    table.set("finish", True)
    table.let_run()
    table.click(CHANCES, REVIEW)
    table.let_run()
    assert "A bid of £60" in table.words("side") and "<svg" in table.html("side")
    table.click("show:coach:8:0", HINT)
    assert table.screen.match.ply == 8 and "For Ann" in table.words("turn")
    assert HINT not in building(hints=False).offered


def test_a_bid_is_drawn_from_the_mixture_and_nobody_sees_it():
    offer = "draw river 0 £9", "draw village 2 £4"
    match = played(kq.Match("kairo", ["Anna", "Ben"], 1, cards=CARDS), *offer)
    good = {choice.action for choice in kq.analyse(match).choices if choice.share}
    table, drawn, frames = Driver(kq.play(match)), set(), set()
    for _ in range(12):
        table.click(HINT)
        assert "good bids are £" in table.words("turn") and "average" not in table.words("turn")
        table.click("draw_bid")
        drawn.add(match.sealed.made[0].action)
        frames.add(table.html())
        table.press("undo")
    assert len(drawn) > 1 and drawn <= good and len(frames) == 1 and "Sealed: Anna" in frames.pop()


def test_a_single_good_bid_is_not_explained_as_a_mixture():
    table = Driver(kq.play("kairo", ["Anna", "Ben"], seed=1))
    table.let_run()
    table.click(HINT)
    assert "For Anna: bid £0" in table.words("turn") and "draw_bid" not in table.offered
    assert "one bid is best" in table.words("why")


def test_the_form_offers_four_seats_and_the_users_cards(tmp_path):
    rows = "".join(f"{terrain},{tracks},{pounds}\n" for terrain, tracks, pounds in CARDS)
    (tmp_path / "cards of the box.csv").write_text("terrain,tracks,pounds\n" + rows, encoding="utf-8")
    table = Driver(kq.play("kreuz"))
    table.set("who_5", "random")
    table.set("game", "kairo")
    assert [f"control:who_{seat}" in table.parts for seat in range(6)] == [True] * 4 + [False] * 2
    table.set("kairo.cards", table.control("kairo.cards").values[1])
    table.set("kairo.bonus_on_any_build", True)
    table.press("start")
    state = table.screen.match.state
    assert (len(state.players), len(state.setup.cards), state.rules.bonus_on_any_build) == (2, 36, True)


@pytest.mark.parametrize("count", [1, 6, 7, 12, 13, 22, 50, 500])
def test_turned_up_cards_stay_in_the_middle(count):
    boxes = drawing.in_the_middle(count)
    assert len(boxes) == count and min(box.bottom for box in boxes) >= drawing.CARDS.bottom


def pieces(table):
    found = re.findall(r'data-piece="([^"]*)" data-motion="([^"]*)"', "".join(table.layer))
    assert len(dict(found)) == len(found)
    return {key: json.loads(html.unescape(motion)) for key, motion in found}


def moved(table, key):
    before = pieces(table)
    table.click(key)
    return {
        name: now["at"] for name, now in pieces(table).items() if before.get(name, now)["at"] != now["at"]
    }


def test_bids_turn_over_together_and_equal_cards_travel_to_their_own_lanes():
    match = kq.Match("kairo", ["Ann", "Bob", "Cem"], 1, cards=CARDS)
    table = Driver(kq.play(played(match, *["draw river 0 £9"] * 3)))
    assert table.html("turn").count(">£9<") == 3
    for bid in 1, 2, 3:
        assert not [key for key in pieces(table) if key.startswith("bid ")]
        table.attempt(f"do:bid {bid}")
    assert [each["entrance"] for key, each in pieces(table).items() if key.startswith("bid ")] == ["flip"] * 3
    x, y = drawing.slot(2, 3, 0).middle
    assert moved(table, "do:take river 0 £9")["card 0 river 0 £9 1"] == pytest.approx([x, -y], abs=0.1)
    assert set(moved(table, "do:take river 0 £9")) == {"card 0 river 0 £9 2", "card 0 river 0 £9 3"}


def test_a_build_moves_the_engine_and_its_pin():
    assert {"engine 0", "pin 0"} <= set(moved(building(), "do:build"))


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (LONG_NAMES, ["Schröder", "Schreiber", "Müller", "Möller"]),
        (["Ann Lee", "Greedy bot", "W" * 20, "W" * 19 + "X"], ["Ann Lee", "Greedy", "3 WWW.", "WW…WX"]),
        (
            ["Friederike von Bülow", "Anna-Katharina", "Maximiliane", "Maximilian"],
            ["Bülow", "Anna-K.", "Maxi…ne", "Maxi…an"],
        ),
        (["Friederike von Bülow", "Anna-Katharina"], ["Friederike B.", "Anna-K."]),
    ],
)
def test_long_names_stay_apart_on_the_board_and_are_whole_on_the_poster(names, short):
    view = GAMES["kairo"].view()(kq.Match("kairo", names), "en", False)
    written = [shape.label.rows[0] for shape in view.poster().shapes if shape.label]
    assert drawing.lane_names(names) == short and {*names, *short} <= set(written)


def test_the_review_leads_to_the_bid_of_the_player_it_is_about():
    match = played(kq.Match("kairo", ["Anna", "Ben"], 1, cards=CARDS), *["draw river 0 £9"] * 2, "bids 0 80")
    table = Driver(kq.play(match))
    table.set("finish", True)
    table.let_run()
    table.click(REVIEW, "show:coach:2:1")
    assert "Ben, type your bid" in table.words("turn") and "For Ben" not in table.words("turn")
    table.attempt("do:bid 70")
    assert "Try again" in table.words("turn") and "Ben, type your bid" in table.words("turn")
    table.click(HINT)
    assert "For Ben" in table.words("turn") and "Try again" not in table.words("turn")
    assert [str(action) for action in match.variations()] == ["bids 0 80", "bids 0 70"]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_guided_round_is_played_by_hand_as_its_words_say(lang):
    table = Driver(kq.play("kairo", guide=True, lang=lang))
    table.click("show:guide:next", "show:guide:next")
    table.attempt("do:bid 5")
    table.click("do:take savanna 2 £4")
    comes_to = {"en": "=", "de": "koste[nt]"}[lang]
    for key, price in ("do:pass", "£30"), ("probe:0", "£10"):
        assert price in table.words("guide") and re.search(f"{comes_to} {price}", table.words("turn"))
        table.click(key)
    table.click("show:guide:next")
    assert not table.words("guide") and "do:bid " in table.offered
    assert table.screen.match.state.players[0].cash == 100 - 5 - 10 + 4


def test_a_replay_gives_the_reason_for_each_entry():
    match = played(building().screen.match, "build").snapshot()
    replay = Replay(GAMES["kairo"].view()(match, "en", False))
    positions, said = replay.keys(), []
    for key in positions:
        replay.clicked(key)
        said.append(replay.pointed("").words)
    reasons = "An auction", "needs 9", "needs 10", "in secret", "far end", "has 2 + 3", "£95 − £40 + £7"
    assert [reason in words for reason, words in zip(reasons, said, strict=True)] == [True] * 7

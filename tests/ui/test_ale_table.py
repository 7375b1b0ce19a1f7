import random

import pytest

import kq_notebooks as kq
from kq_notebooks.ale.analysis import coach
from kq_notebooks.ale.drawing.layout import Target
from kq_notebooks.ale.rules.pieces import Storage

from ..driving import Driver
from ..helpers import played
from .test_screens import viewer

HINT = "show:coach:hint"


def view(table):
    return table.screen._sitting.view


def part(table, name, number):
    return f"probe:{view(table)._targets.index(Target(name, number))}"


def listed(table):
    return [key for key in table.offered if key.startswith("do:")]


def at_first_move(**options):
    """Space 1 holds hops 3, and Ann is to move."""
    match = played(kq.Match("ale", ["Ann", "Bob"], 1, expansion=False), "deal hops 3")
    match.run()
    return Driver(kq.play(played(match, "start money"), **options))


def test_a_space_then_a_garden_spot_and_each_says_what_it_costs():
    table = at_first_move()
    assert "Space 1 hops 3" in table.words("turn")
    table.click(part(table, "space", 1))
    assert len(listed(table)) == 30
    table.send("point", part(table, "hex", 0))
    assert "Plant hops 3 in the sun: −6 ducats" in table.words("why")
    table.send("point", part(table, "hex", 3))
    assert "Why not? Nothing is planted on a shed spot" in table.words("why")
    table.click(part(table, "hex", 1))
    assert table.screen.match.state.players[0].ducats == 22 and "2 · Bob" in table.words("turn")


def test_a_refused_space_names_its_rule_and_changes_nothing():
    table = at_first_move()
    before = table.screen.match.state
    assert "do:go 14" not in listed(table)
    table.send("point", part(table, "space", 14))
    assert "Why not?" in table.words("why") and "no goal" in table.words("why")
    table.send("click", part(table, "space", 14))
    assert "no goal" in table.notice and table.screen.match.state is before


def test_a_click_that_could_mean_several_actions_asks_which():
    table = at_first_move()
    table.click(part(table, "space", 0), part(table, "start", 2))
    assert len(listed(table)) == 5 and "Which one?" in table.words("turn")
    table.click("do:start hops")
    assert table.screen.match.state.players[0].markers[2] == -2


def test_selling_a_card_and_looking_at_another_monastery():
    table = at_first_move()
    table.click("show:sell", "do:sell money")
    assert "28 ducats, 4 cards" in table.words("side")
    own = table.layer
    table.click("show:seat:1", part(table, "space", 1))
    assert table.layer != own and table.screen.match.state.players[0].position == 0


def test_storage_tiles_are_swapped_by_clicks_and_revealed_together():
    table = Driver(kq.play("ale", ["Ann", "Bob"], 1))
    table.click("do:start money", part(table, "hex", 3), "show:swap:6")
    table.click(*listed(table))
    assert table.screen.match.state.players[0].delivery.tiles == ()
    table.click(*listed(table))
    first, *middle, last = Storage
    tiles = [player.delivery.tiles for player in table.screen.match.state.players]
    assert tiles == [(last, *middle, first), tuple(Storage)]
    table.set("set_dice", True)
    table.click("do:roll 4")
    assert table.screen.match.state.die == (4, 4)


@pytest.mark.parametrize("first", [0, 1])
def test_each_seat_arranges_on_its_own_screen_and_nobody_else_sees_it(first):
    match = kq.Match("ale", ["Ann", "Bob"], 1)
    match.run(), match.play("start money")
    seats, guest = [viewer(match, [0]), viewer(match, [1])], viewer(match, [])
    early, late = seats[first], seats[1 - first]
    late.click("show:swap:0", "show:swap:1")
    before = late.html("turn"), late.layer
    early.click(part(early, "hex", 3), "show:swap:6")
    early.click(*listed(early))
    assert (late.html("turn"), late.layer) == before and match.due == [1 - first]
    for other in early, guest:
        assert not listed(other) and "supplies" not in other.point(part(other, "hex", 3)).lower()
    assert "supplies" in late.point(part(late, "hex", 12)).lower()
    late.click(*listed(late))
    a, b, *middle, z = Storage
    tiles = [player.delivery.tiles for player in match.state.players]
    assert (tiles[first], tiles[1 - first]) == ((z, b, *middle, a), (b, a, *middle, z))


def test_the_hint_and_the_forecast():
    table = at_first_move()
    table.click(HINT)
    assert listed(table) == [f"do:{action}" for action, *_ in coach.advise(table.screen.match.state)[:12]]
    table.click("show:coach:forecast")
    assert "Points at the end" in table.words("side")
    assert HINT not in at_first_move(hints=False).offered


@pytest.mark.parametrize(("lang", "expansion"), [("en", True), ("de", True), ("de", False)])
def test_every_position_can_be_shown_pointed_at_and_clicked(lang, expansion):
    match, rng = kq.Match("ale", ["bot:greedy"] * 4, 2, expansion=expansion), random.Random(0)
    match.run()
    table, by_phase = Driver(kq.play(match, lang=lang)), {}
    for ply, state in enumerate(match.tree.states()):
        by_phase.setdefault(state.phase, []).append(ply)
    assert {"move", "act", "shed", "privilege", "over"} <= set(by_phase)
    for ply in (ply for plies in by_phase.values() for ply in rng.sample(plies, min(3, len(plies)))):
        match.seek(ply)
        state = match.state
        for key in table.offered:
            table.send("point", key)
            assert table.words("why") and not table.notice, key
            if key.startswith("probe:") and (action := view(table).click(key)):
                assert (action in state.legal_actions()) == bool(
                    view(table)._allowed(view(table)._targets[int(key[6:])])
                )
    match.seek(match.tree.end)
    assert "rematch" in table.offered and table.screen.still().startswith(b"\x89PNG")


def test_names_stay_text_and_the_form_starts_the_base_game():
    table = Driver(kq.play("ale"))
    table.set("name_0", "<b>$x^$</b>")
    table.set("ale.expansion", False)
    table.press("start")
    assert not table.screen.match.state.expansion and "<b>$x^$</b>" in table.words("side")


def test_planting_is_offered_before_the_cargo_which_would_end_it():
    table = Driver(kq.play(position=kq.gallery("ale")["order"]))
    assert listed(table)[:3] == ["do:plant hops 2 on 1", "do:plant hops 2 on 0", "do:take hay"]
    table.send("point", "do:take hay")
    assert "gives up" in table.words("why")

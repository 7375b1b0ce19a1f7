import random

import pytest

import kq_notebooks as kq
from kq_notebooks.ale.analysis import coach
from kq_notebooks.ale.drawing.layout import Target
from kq_notebooks.ale.rules.pieces import Storage

from ..helpers import played
from .clicking import click, let_bots_play, notice, offered, send, words

HINT = "show:coach:hint"


def part(table, name, number):
    return f"probe:{table._view._targets.index(Target(name, number))}"


def listed(table):
    return [key for key in offered(table) if key.startswith("do:")]


def at_first_move(**options):
    """Space 1 holds hops 3, and Ann is to move."""
    match = played(kq.Match("ale", ["Ann", "Bob"], 1, expansion=False), "deal hops 3")
    match.run()
    return kq.play(played(match, "start money"), **options)


def test_a_space_then_a_garden_spot_and_each_says_what_it_costs():
    table = at_first_move()
    assert "Space 1 hops 3" in words(table._turn)
    click(table, part(table, "space", 1))
    assert len(listed(table)) == 30
    send(table, "point", part(table, "hex", 0))
    assert "Plant hops 3 in the sun: −6 ducats" in words(table._why)
    send(table, "point", part(table, "hex", 3))
    assert "Why not? Nothing is planted on a shed spot" in words(table._why)
    click(table, part(table, "hex", 1))
    assert table.match.state.players[0].ducats == 22 and "2 · Bob" in words(table._turn)


def test_a_refused_space_names_its_rule_and_changes_nothing():
    table = at_first_move()
    before = table.match.state
    assert "do:go 14" not in listed(table)
    send(table, "point", part(table, "space", 14))
    assert "Why not?" in words(table._why) and "no goal" in words(table._why)
    send(table, "click", part(table, "space", 14))
    assert "no goal" in notice(table) and table.match.state is before


def test_a_click_that_could_mean_several_actions_asks_which():
    table = at_first_move()
    click(table, part(table, "space", 0), part(table, "start", 2))
    assert len(listed(table)) == 5 and "Which one?" in words(table._turn)
    click(table, "do:start hops")
    assert table.match.state.players[0].markers[2] == -2


def test_selling_a_card_and_looking_at_another_monastery():
    table = at_first_move()
    click(table, "show:sell", "do:sell money")
    assert "28 ducats, 4 cards" in words(table._side)
    own = table._picture.frame["layer"]
    click(table, "show:seat:1", part(table, "space", 1))
    assert table._picture.frame["layer"] != own and table.match.state.players[0].position == 0


def test_storage_tiles_are_swapped_by_clicks_and_revealed_together():
    table = kq.play("ale", ["Ann", "Bob"], 1)
    click(table, "do:start money", part(table, "hex", 3), "show:swap:6")
    click(table, *listed(table))
    assert table.match.state.players[0].delivery.tiles == ()
    click(table, *listed(table))
    first, *middle, last = Storage
    tiles = [player.delivery.tiles for player in table.match.state.players]
    assert tiles == [(last, *middle, first), tuple(Storage)]
    table._set_dice.value = True
    click(table, "do:roll 4")
    assert table.match.state.die == (4, 4)


def test_the_hint_and_the_forecast():
    table = at_first_move()
    click(table, HINT)
    let_bots_play(table)
    assert listed(table) == [f"do:{action}" for action, *_ in coach.advise(table.match.state)[:12]]
    click(table, "show:coach:forecast")
    assert "Points at the end" in words(table._side)
    assert HINT not in offered(at_first_move(hints=False))


@pytest.mark.parametrize(("lang", "expansion"), [("en", True), ("de", True), ("de", False)])
def test_every_position_can_be_shown_pointed_at_and_clicked(lang, expansion):
    match, rng = kq.Match("ale", ["bot:greedy"] * 4, 2, expansion=expansion), random.Random(0)
    match.run()
    table, by_phase = kq.play(match, lang=lang), {}
    for ply, state in enumerate(match.tree.states()):
        by_phase.setdefault(state.phase, []).append(ply)
    assert {"move", "act", "shed", "privilege", "over"} <= set(by_phase)
    for ply in (ply for plies in by_phase.values() for ply in rng.sample(plies, min(3, len(plies)))):
        match.seek(ply)
        state = match.state
        for key in offered(table):
            send(table, "point", key)
            assert words(table._why) and not notice(table), key
            if key.startswith("probe:") and (action := table._view.click(key)):
                assert (action in state.legal_actions()) == bool(
                    table._view._allowed(table._view._targets[int(key[6:])])
                )
    match.seek(match.tree.end)
    assert "rematch" in offered(table) and table._still().startswith(b"\x89PNG")


def test_names_stay_text_and_the_form_starts_the_base_game():
    table = kq.play("ale")
    form = table._form
    form.seats[0].name.value = "<b>$x^$</b>"
    form.fields["ale", "expansion"].value = False
    form.start.click()
    assert not table.match.state.expansion and "<b>$x^$</b>" in words(table._side)


def test_planting_is_offered_before_the_cargo_which_would_end_it():
    table = kq.play(position=kq.gallery("ale")["order"])
    assert listed(table)[:3] == ["do:plant hops 2 on 1", "do:plant hops 2 on 0", "do:take hay"]
    send(table, "point", "do:take hay")
    assert "gives up" in words(table._why)

"""Positions at the table: the gallery, placing trains, and saving as text."""

import kq_notebooks as kq

from .clicking import click, notice, send, square, words

POSITION = """
player: Ann
  train: express at München, to Fulda > Berlin
player: Bob
  train: freight at Fulda>Kassel:2, to Kassel
"""


def placing():
    table = kq.play(position=POSITION)
    table._set_dice.value = True
    click(table, "show:placing:begin")
    return table


def at(table, place):
    return square(table, place).replace("probe", "show:placing:square")


def test_trains_are_placed_turned_and_played_from():
    table = placing()
    before = table.match
    click(table, at(table, "Fulda>Würzburg:2"))
    assert "square 5 of Würzburg → Fulda" in words(table._turn)
    click(table, at(table, "Fulda>Würzburg:2"), "show:placing:stop", "show:placing:more")
    click(table, "show:1:freight", "show:placing:next", "show:placing:play")
    ann = table.match.state.players[0]
    assert (str(ann.trains[0]), ann.gwb, table.match.state.seat) == (
        "express at Fulda>Würzburg:2, to Berlin",
        1,
        1,
    )
    assert before.state == kq.Match("kreuz", position=POSITION).state
    click(table, "step", "do:pass")
    assert kq.load(table._storage.files()[0]).state == table.match.state


def test_a_train_cannot_be_put_on_its_stop_or_on_another_train():
    table = placing()
    send(table, "click", at(table, "Fulda"))
    assert "next stop" in notice(table)
    click(table, at(table, "Fulda>Kassel:2"), at(table, "Fulda>Kassel:2"))
    assert "Kassel → Fulda" in words(table._turn)
    click(table, "show:placing:cancel")
    assert "Roll the dice" in words(table._turn) and table.match.ply == 0


def test_a_position_is_saved_as_text_and_offered_on_the_form():
    table = kq.play(position=POSITION)
    click(table, "step")
    table._file_name.value = "for Monday.txt"
    table._save.click()
    other = kq.play()
    assert other._form.saved.label == "for Monday.txt"
    other._form.resume.click()
    assert other.match.state == table.match.state


def test_the_form_opens_the_gallery_with_its_note():
    table = kq.play("kairo", lang="de")
    table._form.gallery.label = "Gleiche Gebote"
    table._form.show.click()
    assert "wer weniger Geld hat" in words(table._side) and table.match.names == ("Anna", "Ben")


def test_the_form_opens_on_the_game_that_was_being_played():
    table = kq.play("ale", ["Ann", "Bob"])
    table._new.click()
    assert table._form.game.value == "ale" and table._form.gallery.label == "Sun and shade"

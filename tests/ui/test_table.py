import shutil
from pathlib import Path

import pytest
from ipywidgets.widgets.widget import _instances

import kq_notebooks as kq

from ..helpers import TOWN, played, race
from .clicking import click, let_bots_play, notice, offered, send, square, words


def saved_games():
    return sorted(Path("saved_games").glob("*"))


def take_turn(table):
    click(table, "step")
    click(table, next(key for key in offered(table) if key.startswith("do:")))
    let_bots_play(table)


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_whole_game_by_clicking_and_pointing(town, lang):
    table = kq.play("kreuz", ["Ann", "bot:greedy", "bot:random"], seed=2, lang=lang, board=town)
    while not table.match.state.is_over:
        let_bots_play(table)
        keys = offered(table)
        for key in [*keys[:8], "probe:3", "probe:30"]:
            send(table, "point", key)
            assert words(table._why) and not notice(table)
        click(table, *[key for key in keys if key == "step" or key.startswith("do:")][:1])
    assert table.match.names[table.match.state.winners[0]] in words(table._turn)
    last = table.match.state.ranking[-1]
    click(table, "rematch")
    assert (table.match.state.turn, table.match.state.seat) == (1, last)


def test_lit_squares_are_the_legal_moves_and_pointing_explains():
    table = kq.play(played(race([("A", "B", "red", 9), ("A", "B", "blue", 20)]), "roll 4 pink"))
    assert [key for key in offered(table) if "probe" in key] == [square(table, f"A>B:{n}") for n in (4, 8)]
    send(table, "point", square(table, "A>B:8"))
    assert "4 points × 2 = 8 squares" in words(table._why) and table._picture.overlay
    send(table, "point", square(table, "A>B:12"))
    assert "Why not square 12 of A → B? ×3 is not allowed" in words(table._why)
    click(table, square(table, "A>B:8"))
    assert str(table.match.history[-1].end) == "A>B:8" and not table._picture.overlay


def test_a_square_that_several_moves_reach_asks_which():
    ring = [("A", "C", "red", 1), ("A", "D", "red", 1), ("C", "D", "red", 3), ("C", "B", "red", 9)]
    table = kq.play(played(race(ring, train="freight"), "roll 4 pink"))
    click(table, square(table, "C>D:2"))
    assert "Which one?" in words(table._turn) and table.match.state.to_move == 0
    assert sum(key.startswith("do:freight") for key in offered(table)) == 2


def test_stale_double_and_illegal_clicks_change_nothing():
    table = kq.play(played(race(events="2,gwb,0"), "roll 1 yellow", "event 1"))
    stamp = table._turn.frame["stamp"]
    click(table, "do:trade")
    state = table.match.state
    for message, words_shown in [
        (("click", "do:pass", stamp), "earlier position"),
        (("double", "do:pass"), "double click"),
        (("click", "do:express x3 to A>B:2"), "cannot go to A>B:2"),
    ]:
        send(table, *message)
        assert words_shown in notice(table) and table.match.state is state


def test_the_teacher_sets_dice_and_card_and_can_take_them_back():
    table = kq.play(race(players=["bot:greedy", "Bob"]))
    table._set_dice.value = True
    assert table._picture.frame["tick"] is None
    click(table, "do:roll 5 yellow", "do:event 31")
    assert "5 + 2 = 7 points" in words(table._turn) and "fresh from the works" in words(table._turn)
    table._undo.click()
    click(table, "do:event 1")
    assert table.match.state.points == 0


def test_history_undo_and_playing_on():
    table = kq.play(race([("A", "B", "green", 90)], players=["Ann", "bot:greedy"]))
    assert table._undo.disabled and table._redo.disabled
    take_turn(table), take_turn(table)
    latest = table.match.state
    table._undo.click()
    assert (table.match.state.turn, table.match.state.to_move) == (3, 0)
    table._redo.click()
    assert table.match.state is latest
    table._history.value = next(
        ply for ply, state in enumerate(table.match.tree.states()) if state.to_move == 1
    )
    assert table._picture.frame["tick"] is None and "Play on from here" in words(table._turn)
    click(table, "step")
    assert table.match.state.turn == 3 and table._redo.disabled
    assert table.match.log()[-1] in words(table._log)


def test_the_bots_finish_and_the_rest_play_on(town):
    table = kq.play("kreuz", ["A", "B", "C"], seed=1, board=town)
    table._finish.value = True
    let_bots_play(table)
    assert len(table.match.state.finished) == 1 and not table._finish.value
    click(table, "places")
    table._finish.value = True
    let_bots_play(table)
    assert len(table.match.state.finished) == 2


def test_a_bot_that_raises_stops_with_a_message_and_a_person_can_take_over():
    table = kq.play(race(players=[lambda state, rng: 1 / 0, "Bob"]))
    let_bots_play(table)
    assert "ZeroDivisionError" in notice(table)
    click(table, "do:pass")
    assert table.match.state.seat == 1


def test_names_stay_text():
    table = kq.play(race(players=["<b>Ann</b>", '"><img src=x>']))
    take_turn(table)
    for panel in table._side, table._log, table._why:
        assert "<b>Ann</b>" in words(panel) and "<b>Ann" not in panel.frame["html"]
    assert "<img" not in table._turn.frame["html"]


def test_the_table_follows_its_match():
    table = kq.play(race())
    table.match.play("roll 6 pink")
    assert "6 points" in words(table._turn)


def test_a_game_saves_itself_and_the_form_resumes_it():
    table = kq.play(race())
    click(table, "step")
    assert not saved_games()
    click(table, "do:pass")
    resumed = kq.play()
    resumed._form.resume.click()
    assert resumed.match.state == table.match.state
    take_turn(resumed)
    assert len(saved_games()) == 1
    click(table, "step")
    assert {kq.load(path).state for path in saved_games()} == {table.match.state, resumed.match.state}


def test_saving_by_name_never_overwrites_or_leaves_the_folder():
    table = kq.play(race())
    table._file_name.value = "7b"
    table._save.click(), table._save.click()
    assert [path.name for path in saved_games()] == ["7b (2).json", "7b.json"]
    table._file_name.value = "../7b"
    table._save.click()
    assert "cannot be the name" in notice(table) and len(saved_games()) == 2


def test_a_folder_that_cannot_be_written_does_not_stop_the_game():
    Path("saved_games").touch()
    table = kq.play(played(race(), "roll 1 pink"))
    send(table, "click", "do:pass")
    assert "cannot be written" in notice(table) and "step" in offered(table)


def test_the_form_sets_everything_up():
    shutil.copytree(TOWN, "town")
    table = kq.play(seed=4)
    form = table._form
    form.seats[0].name.value, form.seats[2].who.value = "bot:greedy", "random"
    form.seats[0].colour.value = "violet"
    form.fields["kreuz", "board"].index = form.fields["kreuz", "short"].index = 1
    form.fields["kreuz", "must_move"].value = True
    form.language.value = "de"
    assert table.match is None and form.start.description == "Spiel beginnen"
    form.start.click()
    match = table.match
    assert (match.names, match.seed) == (("bot:greedy", "Gieriger Bot", "Zufallsbot"), 4)
    assert match.state.setup.colours == ("violet", "yellow", "orange")
    assert match.state.rules.must_move and match.state.board.name == "town"
    assert len(match.state.players[0].trains) == 1 and match.run() == "person"
    table._new.click()
    form.back.click()
    assert table.match is match and table.children == (table._game_box,)


def test_the_form_reports_faults():
    Path("saved_games").mkdir()
    Path("saved_games/cut.json").write_bytes(b'{"format": 1, "ga')
    table = kq.play()
    table._form.resume.click()
    assert "cut off" in notice(table)
    table._form.seats[1].who.value = "nobody"
    table._form.start.click()
    assert "2 to 6 players, not 1" in notice(table) and table.match is None


def test_playing_makes_no_new_widgets(town):
    table = kq.play()
    before = len(_instances)
    for _ in range(2):
        table._form.start.click()
        let_bots_play(table)
        take_turn(table)
        table._undo.click(), table._new.click()
    assert len(_instances) == before


def test_the_output_has_a_picture_and_fixed_text():
    bundle = kq.play(race())._repr_mimebundle_()
    assert bundle["text/plain"] == "<Table: Kreuz und Quer; players: Ann, Bob; turn 1, Ann to play>"
    assert bundle["image/png"].startswith(b"\x89PNG") and "application/vnd.jupyter.widget-view+json" in bundle


@pytest.mark.parametrize(
    "arguments", [{"lang": "fr"}, {"game": "chess"}, {"seed": "x"}, {"players": "ABCDEFG"}]
)
def test_bad_arguments_raise(arguments):
    with pytest.raises(kq.KqError):
        kq.play(**arguments)

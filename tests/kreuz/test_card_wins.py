"""Which typed-in duty cards are easy or hard, in the terminal, the editor and the explorer."""

import re
from dataclasses import replace
from pathlib import Path
from threading import Event

import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.cli import main
from kq_notebooks.core.progress import Cancelled, cancel_flag, checkpoint
from kq_notebooks.kreuz.solver import card_wins, fast_games
from kq_notebooks.kreuz.solver.card_wins import CardWins

from ..editor.driving import Editing
from ..explorer.driving import Exploring, read_csv
from ..helpers import write_board

STAR = "from,to,colour,squares\nHub,Near,green,3\nHub,Far,green,30\nHub,East,green,12\nHub,West,green,12\n"
CARDS = (
    "card,train,from,to\n<a>,freight,Hub,Near\nb,freight,Hub,Far\nc,freight,Hub,East\nd,freight,Hub,West\n"
)
TEST = "show:test:0"


@pytest.fixture
def star(tmp_path):
    return kreuz.load_board(write_board(tmp_path / "star", lines=STAR, duties=CARDS))


def test_the_figures_are_those_of_a_tournament_under_the_same_rules(star):
    rules = kreuz.Rules(exact_arrival=False)
    wins = CardWins(star, rules)
    for bot in "greedy", "planner":
        result = kq.tournament("kreuz", [f"bot:{bot}"] * 4, 2000, board=star, rules=rules, progress=False)
        assert wins.shares[bot] == result.shares("duty")
    assert "Easy among greedy bots: card <a>. Hard among greedy bots: cards b, c, d." in str(wins.summary())


def test_two_equal_cards_play_each_other_and_are_neither_easy_nor_hard(star):
    wins = CardWins(replace(star, printed_duties=star.printed_duties[2:]), kreuz.Rules())
    assert str(wins.summary()) == (
        "With 2 players, a fair card wins 50% of its games. No card is clearly easy or hard."
    )


def test_games_that_never_end_give_no_verdict(star, monkeypatch):
    monkeypatch.setattr(card_wins, "_MOST_TURNS", 1)
    wins = CardWins(replace(star, printed_duties=star.printed_duties[1:]), kreuz.Rules())
    assert "No game among greedy bots came to an end." in str(wins.summary()) and not list(wins.of_card("b"))


def test_the_command_prints_and_saves_the_wins(star, capsys):
    assert main(["duties", "--board", "star", "--csv", "ranked.csv", "--no-events"]) == 0
    share = CardWins(replace(star, events=()), kreuz.Rules()).shares["planner"]["<a>"]
    header, first, *_ = read_csv(Path("ranked.csv"))
    row = dict(zip(header, first, strict=True))
    assert (row["Card"], row["Wins among planners, %"]) == ("<a>", f"{100 * share.rate:.4f}")
    assert float(row["Error among planners"]) == pytest.approx(50 * (share.high - share.low), abs=0.1)
    assert "Easy among planners: card <a>." in capsys.readouterr().out
    assert main(["duties", "--board", "star", "--no-games"]) == 0
    assert "among" not in capsys.readouterr().out


def test_a_board_too_large_for_the_games_is_still_ranked(star, monkeypatch, capsys):
    monkeypatch.setattr(fast_games, "MOST_STATES", 10)
    assert main(["duties", "--board", "star", "--csv", "ranked.csv"]) == 0
    assert "too large" in capsys.readouterr().out and len(read_csv(Path("ranked.csv"))) == 5


def test_the_editor_shows_the_wins_until_a_card_changes(star):
    editor = Editing.of(star, "de")
    editor.take("duties")
    editor.click(TEST)
    assert "Leicht bei gierigen Bots: Karte <a>." in editor.words("card-test") and "<a>" not in editor.html()
    assert re.search(r"Near\d\d ± 2\s% Siege bei gierigen Bots: leicht", editor.words("deck"))
    editor.set("duties.freight", "Near > Far")
    assert "Siege" not in editor.words("deck") and TEST in editor.offered
    editor.press("undo_edit")
    assert "Siege" in editor.words("deck")


def test_the_editor_says_that_one_card_is_too_few(star):
    editor = Editing.of(replace(star, printed_duties=star.printed_duties[:1]))
    editor.take("duties")
    editor.attempt(TEST)
    editor.send("tick")
    assert "at least two" in editor.notice and "Which cards" in editor.words("card-test")


@pytest.mark.parametrize("key", [TEST, "show:tool:0", "show:card:1"])
def test_the_editor_answers_meanwhile_and_cancels_games_that_nobody_waits_for(star, monkeypatch, key):
    started, cancelled, flags = Event(), Event(), []

    def endless(*arguments):
        flags.append(cancel_flag.get())
        started.set()
        flags[0].wait(60)
        with pytest.raises(Cancelled):
            checkpoint()
        cancelled.set()
        raise Cancelled

    monkeypatch.setattr(card_wins, "tournament", endless)
    editor = Editing.of(star)
    editor.take("duties")
    editor.send("click", TEST)
    assert started.wait(60) and "Stop" in editor.words("card-test")
    editor.send("click", key)
    assert flags[0].is_set() == (key != "show:card:1")
    editor.screen.close()
    assert cancelled.wait(60)


def test_the_explorer_shows_and_saves_the_wins_under_its_rules(star):
    explorer = Exploring(star)
    explorer.turn_to("duties")
    explorer.click(TEST)
    assert "wins among planners: easy" in explorer.rows[0][0]
    explorer.press("csv")
    assert "Wins among greedy bots, %" in read_csv(next(Path("exports").iterdir()))[0]
    explorer.set("events", False)
    assert "wins" not in explorer.words("findings") and TEST in explorer.offered

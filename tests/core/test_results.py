"""A tournament's rows, shares, replays and picture, and ``kq tournament``."""

import csv
import itertools
from pathlib import Path

import pytest

import kq_notebooks as kq
from kq_notebooks import kreuz
from kq_notebooks.cli import main
from kq_notebooks.core import tournament as tournaments
from kq_notebooks.core.results import wilson
from kq_notebooks.kreuz.solver import traffic

from ..helpers import TOWN

BOTS = ["bot:greedy", "bot:planner", kreuz.planner(blocking=0.5)]


def played(entrants=BOTS, games=120, game="kreuz", **options):
    return kq.tournament(game, entrants, games, progress=False, **options)


def test_the_arrays_give_the_engines_result_for_any_number_of_jobs(town, monkeypatch):
    options = {"board": town, "duties": [1, 2, 3], "rules": kreuz.Rules(block_distance=2)}
    monkeypatch.setattr(tournaments, "_FAST_GAMES_A_TASK", 50)
    with monkeypatch.context() as no_engine:
        no_engine.setattr(tournaments, "_play", None)
        fast = played(**options)
    assert played(jobs=2, **options) == fast
    monkeypatch.setattr(traffic, "_MOST_ROUTES", 4)  # so that games are handed back to the engine
    assert played(**options) == fast
    monkeypatch.setattr(tournaments, "_WORTH_COMPILING", 1000)
    assert played(**options) == fast != played(seed=1, games=3, **options)


@pytest.mark.parametrize(
    ("game", "games", "options", "own"),
    [
        ("kreuz", 100, {"short": True}, lambda state, seat: {"duty": state.players[seat].duty.card}),
        ("kairo", 6, {}, lambda state, seat: {"cash": state.players[seat].cash}),
        ("ale", 2, {"expansion": False}, lambda state, seat: {"score": state.score(seat).total}),
    ],
)
def test_each_row_is_what_its_match_shows(game, games, options, own):
    result = played(["bot:greedy", "bot:random"], games, game, **options)
    rows = result.rows()
    assert [(row["game"], row["seat"]) for row in rows] == list(itertools.product(range(games), range(2)))
    assert {type(cell) for row in rows for cell in row.values()} == {int, float, str}
    for row in rows[-10:]:
        match, seat = result.match(row["game"]), row["seat"]
        shown = {"entrant": match.names[seat], "won": seat in match.state.winners, "turns": match.state.turn}
        assert (shown | own(match.state, seat)).items() <= row.items()
    match.save("game.json")
    assert kq.load("game.json").state == match.state and kq.play(match).match is match


def test_the_order_of_play_begins_with_the_starter():
    result = played(["bot:greedy"] * 3, short=True)
    for row in result.rows()[:30]:
        if row["order"] == 0:
            assert f"So {row['entrant']} starts." in " ".join(result.match(row["game"]).log())


def test_shares_are_those_of_the_rows():
    result = played(["bot:greedy"] * 3, short=True)
    for column in "entrant", "seat", "order", "duty":
        shares = result.shares(column)
        assert sum(share.games for share in shares.values()) == 360
        for value, share in shares.items():
            won = [row["won"] for row in result.rows() if row[column] == value]
            assert share == (sum(won) / len(won), *wilson(sum(won), len(won)), len(won))
    assert list(shares) == sorted(shares, key=int)
    with pytest.raises(kq.KqError, match='no column "card"'):
        result.shares("card")


def test_a_function_that_never_repeats_itself_is_shown_as_it_played():
    bids = itertools.count()

    def restless(state, rng):
        return kq.kairo.fixed_bidder(next(bids) % 17)(state, rng)

    result = played([restless, "bot:greedy"], 3, "kairo", max_seconds=float("inf"))
    assert [result.match(n).state.turn for n in (2, 0, 1, 2)] == [result.lengths[n] for n in (2, 0, 1, 2)]
    with pytest.raises(kq.KqError, match="from 0 to 2"):
        result.match(3)


def test_fixed_duty_cards_are_dealt_saved_and_checked():
    match = kq.Match("kreuz", ["bot:greedy"] * 3, seed=1, duties=[None, 5, "5"])
    match.run(1)
    first, *others = (player.duty.card for player in match.state.players)
    assert first != "5" and others == ["5", "5"]
    match.save("game.json")
    assert kq.load("game.json").state == match.state
    for duties, message in ([1], "each of the 2 players"), ([1, 31], 'no duty card "31"'), (5, "list"):
        with pytest.raises(kq.KqError, match=message):
            kq.Match("kreuz", duties=duties)


def test_the_command_prints_and_saves_what_the_function_finds(capsys):
    options = (
        f"--games 100 --board {TOWN} --duties 2 None --no-exact-arrival --csv a.csv --picture a.svg --lang de"
    )
    assert main(["tournament", "kreuz", "greedy", "planner", *options.split()]) == 0
    result = played(BOTS[:2], 100, board=TOWN, duties=[2, None], rules=kreuz.Rules(exact_arrival=False))
    printed = capsys.readouterr().out
    assert f"Planender Bot      100       {result.wins[1]:.0f},00".split() == next(
        line.split()[:4] for line in printed.splitlines() if line.startswith("Planender")
    )
    assert "nicht genau erreicht" in printed and Path("a.svg").read_bytes().startswith(b"<?xml")
    rows = list(csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert [int(row["turns"]) for row in rows] == [row["turns"] for row in result.rows()]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("kreuz gredy random", 'Did you mean "greedy"'),
        ("kreuz greedy", "2 to 6"),
        ("kairo greedy greedy --short", "--short"),
        ("kreuz greedy greedy --csv nowhere/a.csv", "nowhere"),
        ("kreuz greedy greedy --picture a.gif", "a.gif"),
        ("chess greedy greedy", "chess"),
    ],
)
def test_the_command_names_a_slip_before_it_plays(arguments, message, capsys):
    assert main(["tournament", *arguments.split()]) == 1
    assert message in capsys.readouterr().err

"""The stand-in cards, and lists that users bring."""

from statistics import mean

import pytest

import kq_notebooks as kq
from kq_notebooks import kairo
from kq_notebooks.files.warnings import ENCODING, collected
from kq_notebooks.kairo.rules.cards import Terrain

from .positions import CARDS, cards

pytestmark = pytest.mark.quick

HEADER = "terrain,tracks,pounds\n"


def sheet(folder, text, encoding="utf-8"):
    (folder / "cards.csv").write_bytes(text.encode(encoding))
    return folder / "cards.csv"


def test_ours_are_ten_a_terrain_and_harder_terrain_pays_more():
    by_terrain = [[card for card in CARDS if card.terrain is terrain] for terrain in Terrain]
    assert [sorted(card.tracks for card in ten) for ten in by_terrain] == [
        [0, 0, 1, 1, 1, tracks, 2, 2, 3, 3] for tracks in (2, 1, 2, 1, 2)
    ]
    rewards = [mean(card.pounds for card in ten) for ten in by_terrain]
    assert rewards == sorted(set(rewards))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (HEADER + "desert,0,6\nriver,3,10", "utf-8"),
        ("Landschaft;Gleise;Pfund\r\nWüste;0;6\r\nFluß;3;10\r\n;;\r\n", "cp1252"),
        ("My box\n\nPounds\tTerrain\tnote\tTracks\n6\t WUESTE \tbent\t0\n10\tRiver\t\t3.0\n", "utf-16"),
        ("terrain;tracks;pounds\ndesert;0;£6.00\nriver;3;10,00 £\n", "utf-8-sig"),
    ],
    ids=["plain", "german", "untidy", "currency"],
)
def test_a_file_or_its_folder_is_read_as_spreadsheets_save_it(tmp_path, text, encoding):
    file = sheet(tmp_path, text, encoding)
    with collected() as notes:
        assert kairo.load_cards(file) == kairo.load_cards(str(tmp_path)) == cards("desert 0 6, river 3 10")
    assert [note.key for note in notes] == [ENCODING] * (encoding == "cp1252")


def test_every_german_terrain(tmp_path):
    rows = "".join(f"{word},1,1\n" for word in ["Savanne", "Dorf", "Wüste", "Gebirge", "Fluss"])
    assert [card.terrain for card in kairo.load_cards(sheet(tmp_path, HEADER + rows))] == list(Terrain)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "river,1,8\nmountain,1,8", r'cards.csv, row 3.*Did you mean "mountains"'),
        (HEADER + "river,4,8", "row 2: tracks.*0 to 3"),
        (HEADER + "river,-1,8", "row 2: tracks.*0 to 3"),
        (HEADER + "river,1.5,8", "row 2: tracks.*whole number"),
        (HEADER + "river,1,0", "row 2: pounds.*1 to 10"),
        (HEADER + "river,1,£11", "row 2: pounds.*1 to 10"),
        (HEADER + "river,1", '"pounds" is empty'),
        (HEADER + "river,1,8,5", "row 2.*4"),
        (HEADER, "no rows"),
        ("river,1,8", "header row"),
        pytest.param(HEADER + "river,1,8\n" * 501, "at most 500", id="too many"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(kq.KqError, match=message):
        kairo.load_cards(sheet(tmp_path, text))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("nowhere.csv", "nowhere.csv"),
        (7, "cards"),
        (["river"], "a card"),
        ([("river", 1, 8), ("river", 1, 8, 5)], "row 2.*3 values, not 4"),
        ([("river", True, 8)], "row 1: tracks"),
        ([], "at least 18"),
    ],
)
def test_a_bad_cards_option_is_refused_with_the_cause(given, message):
    with pytest.raises(kq.KqError, match=message):
        kq.Match("kairo", ["Ann", "Bob"], cards=given)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_list_needs_nine_cards_a_player(seats):
    assert len(kq.Match("kairo", ["bot:random"] * seats, cards=CARDS[: 9 * seats]).state.pile) == 9 * seats
    with pytest.raises(kq.KqError, match=f"at least {9 * seats} cards, and the list has {9 * seats - 1}"):
        kq.Match("kairo", ["bot:random"] * seats, cards=CARDS[: 9 * seats - 1])


def test_a_saved_game_carries_its_own_cards_and_house_rule(tmp_path):
    file, rules = sheet(tmp_path, HEADER + "Dorf,2,3\nFluss,3,9\n" * 10), kairo.Rules(bonus_on_any_build=True)
    match = kq.Match("kairo", ["bot:greedy"] * 2, seed=1, cards=file, rules=rules)
    match.run()
    match.save("game.json")
    file.unlink()
    state = kq.load("game.json").state
    assert (state, state.setup.cards, state.rules) == (
        match.state,
        cards("village 2 3, river 3 9") * 10,
        rules,
    )


def test_the_house_rule_is_true_or_false():
    with pytest.raises(kq.KqError, match="bonus_on_any_build"):
        kairo.Rules(bonus_on_any_build="no")

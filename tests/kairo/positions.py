"""Cards and positions, written briefly."""

from kq_notebooks import kairo
from kq_notebooks.kairo.rules.cards import Card, Rules, Terrain
from kq_notebooks.kairo.rules.state import Phase, Player, Setup, State

CARDS = kairo.load_cards()
COLOURS = ("yellow", "violet", "orange", "black")


def cards(text):
    """From a text such as "river 1 8, desert 0 6"."""
    rows = (card.split() for card in text.split(",") if card)
    return tuple(Card(Terrain(terrain), int(tracks), int(pounds)) for terrain, tracks, pounds in rows)


def player(row, cash=100, built=0, bonus_tracks=0):
    return Player(cash, cards(row), CARDS[:built], bonus_tracks)


def position(players, pile=CARDS, discards=(), turned_up=(), seat=0, **rules):
    """``seat`` is to build or pass."""
    setup = Setup(CARDS, Rules(**rules), COLOURS[: len(players)])
    piles = tuple(sorted(pile)), tuple(sorted(discards))
    return State(setup, tuple(players), *piles, turned_up=tuple(turned_up), phase=Phase.BUILD, active=seat)

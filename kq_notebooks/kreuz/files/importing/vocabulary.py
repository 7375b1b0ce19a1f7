"""The words by which published networks name their columns, their files and their kinds of route."""

import re
from collections.abc import Iterable, Sequence
from itertools import permutations

from ....core.checks import fold
from ....files.headers import is_near
from ...rules.network import Colour

# In each entry, the earlier words are the surer signs.
_HEADINGS = {
    "squares": "squares felder",
    "length": """squares felder length laenge distance dist entfernung distanz afstand km kilometer kilometres
        kilometers miles meters metres len wagons cars trains weight gewicht cost kosten""",
    "time": "time zeit fahrzeit reisezeit duration dauer minutes minuten min mins seconds tijd reistijd",
    "speed": "speed geschwindigkeit maxspeed vmax tempo kmh kph mph",
    "kind": "colour color farbe kind type art typ mode transport gattung category highway railway",
    "identifier": "id nr no number nummer index key code line linie route",
    "other_number": "year jahr date datum zone count anzahl passengers capacity price preis points punkte",
    "name": "name label title bahnhof haltestelle station stop city stadt ort town place",
    "line": """lines line linien linie lignes ligne lineas linea linee linia lijnen lijn routes route
        relations relation""",
    "line_name": "ref name id label title colour color",
    "lat": "lat latitude breite breitengrad",
    "lon": "lon lng long longitude laenge laengengrad",
    "x": "x xpos xcoord easting",
    "y": "y ypos ycoord northing",
    "connections": "lines routes edges connections links strecken verbindungen kanten connecties tracks",
    "stations": "stations stops nodes cities vertices places bahnhoefe haltestellen knoten staedte orte",
}
LINE_WORDS = frozenset(_HEADINGS["line"].split())
"""They say nothing in a route's name, such as "Line 1"."""
_SIDES = """from to, source target, von nach, start end, start ziel, start ende, origin destination,
    from destination, source destination, start destination, src dst, src dest, van naar, departure arrival"""
_LETTERED_SIDES = "u v, a b, 1 2"
_SLOWEST_FIRST = (
    "walk foot footway path ferry water boat faehre cable taxi residential local slow langsam",
    "bus trolleybus tertiary",
    "tram streetcar strassenbahn secondary",
    "underground subway metro tube u primary",
    "rail train zug bahn regional regionalbahn suburban s rb re sprinter stoptrein trunk",
    "intercity ic ec express fast schnell motorway autobahn",
    "ice tgv highspeed plane flight",
)
_RANKS = {word: rank for rank, kinds in enumerate(_SLOWEST_FIRST) for word in kinds.split()}
_COLOURS = {str(colour): colour for colour in Colour}
_COLOURS |= {"rot": Colour.RED, "blau": Colour.BLUE, "gruen": Colour.GREEN}


def parts(heading: str) -> list[str]:
    """The words in "City A", "from_stop_id", "station1" and "travelTime"."""
    return re.findall(r"[^\W\d_]+|\d+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)))


def meaning(topic: str, headings: Iterable[str]) -> list[str]:
    """The headings that speak of the topic, the likeliest first."""
    split = {heading: parts(heading) for heading in sorted(headings, key=len)}
    found = (heading for word in _HEADINGS[topic].split() for heading in split if word in split[heading])
    return list(dict.fromkeys(found))


def named_ends(headings: Sequence[str], lettered: bool = True) -> list[tuple[str, str]]:
    """The pairs of headings that differ as "from" and "to" do, the likeliest first.

    ``lettered`` lets "City A" and "City B" count, although two stations might be called so.
    """
    split = {heading: parts(heading) for heading in headings}
    sides = f"{_SIDES}, {_LETTERED_SIDES}" if lettered else _SIDES
    pairs = []
    for one, other in map(str.split, sides.split(",")):
        sided = [heading for heading in split if one in split[heading] or other in split[heading]]
        pairs += [
            (start, end)
            for start, end in permutations(sided[:20], 2)
            if one in split[start] and [other if word == one else word for word in split[start]] == split[end]
        ]
    return pairs


def colour_named(kind: str) -> Colour | None:
    return _COLOURS.get(fold(kind))


def colour_meant(kind: str) -> Colour | None:
    """The colour that a misspelt word such as "balu" is near to."""
    return next((colour for word, colour in _COLOURS.items() if is_near(fold(kind), [word], 0.75)), None)


def rank_of(kind: str) -> int | None:
    """The faster a kind of route such as "bus" or "ICE 12", the higher."""
    return max((_RANKS[word] for word in parts(kind) if word in _RANKS), default=None)

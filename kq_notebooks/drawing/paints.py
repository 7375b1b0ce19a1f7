"""The players' colours."""

from .sketch import INK, WHITE

PAINT = {
    "yellow": "#ffd21f",
    "violet": "#8a4fd3",
    "orange": "#ff8a1f",
    "black": "#3b3b42",
    "turquoise": "#1fcfc4",
    "pink": "#ff9bcb",
}


def ink_on(paint: str) -> str:
    return WHITE if paint in (PAINT["violet"], PAINT["black"]) else INK

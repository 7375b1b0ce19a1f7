"""The HTML and the plots that the room's screens are made of."""

from functools import cache, lru_cache
from pathlib import Path

import segno

from ...drawing.sketch import Sketch
from ...screens.frame import NOTICE, Backdrop, Frame, Panel, Picture, group
from ...screens.html import Html, tag, together


@cache
def css() -> str:
    return Path(__file__).with_name("room.css").read_text(encoding="utf-8")


def page(heading: str, *content: object, picture: Picture | None = None, about: object = None) -> Frame:
    """A heading, perhaps a picture, and the rest beneath."""
    top = Panel("heading", tag("h2", heading) if heading else None)
    return Frame(group("kq-room", top, picture, NOTICE, Panel("content", together(*content))), about)


def buttons(*each: object) -> Html:
    return tag("div.kq-buttons", *each)


@cache
def qr_code(link: str) -> Html:
    return Html(segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff", svgclass="kq-qr"))


def on_paper(sketch: Sketch, label: str) -> Picture:
    return Picture(paper(sketch.width, sketch.height), sketch, label)


@lru_cache
def paper(width: float, height: float) -> Backdrop:
    return Backdrop(Sketch.on_paper(width, height))

"""HTML in which everything is escaped, except what these functions have built."""

import re
from base64 import b64encode
from html import escape, unescape


class Html(str):
    """Markup that is safe to show."""


def together(*parts: object) -> Html:
    """The parts in a row. None and False are left out."""
    shown = (part for part in parts if part is not None and part is not False)
    return Html("".join(part if isinstance(part, Html) else escape(str(part)) for part in shown))


def tag(name: str, /, *content: object, **attributes: object) -> Html:
    """``tag("p.note", …, data_key="x")`` is ``<p class="note" data-key="x">…</p>``."""
    element, *classes = name.split(".")
    written = "".join(
        f' {key.replace("_", "-")}="{escape(str(value))}"'
        for key, value in {"class": " ".join(classes), **attributes}.items()
        if value
    )
    return Html(f"<{element}{written}>{together(*content)}</{element}>")


def button(
    key: str, *content: object, css: str = "", pressed: bool | None = None, **attributes: object
) -> Html:
    state = None if pressed is None else str(pressed).lower()
    return tag(f"button{css}", *content, data_key=key, aria_pressed=state, **attributes)


def sign_button(key: str, sign: str, meaning: str, hotkey: str, disabled: bool = False) -> Html:
    """A button that shows only a sign, such as an arrow."""
    how = {"title": meaning, "aria_label": meaning, "data_hotkey": hotkey, "disabled": disabled}
    return tag("button.kq-wide", sign, data_key=key, **how)


def field(key: str, label: str, submit: str, **attributes: object) -> Html:
    """A field for text, and a button whose key is ``key`` followed by what was typed."""
    how = {"type": "text", "autocomplete": "off", "maxlength": 40, "placeholder": label} | attributes
    typing = tag("input.kq-submits.kq-wide", data_field=key, aria_label=label, **how)
    return tag("div.kq-line", typing, button(key, submit, css=".kq-main"))


def secret(key: str, label: str, submit: str) -> Html:
    """A masked ``field`` for a number. It is no password field, because browsers would offer to store it."""
    return field(key, label, submit, data_secret=True, inputmode="numeric", maxlength=20, placeholder="£")


def download(name: str, data: bytes, *content: object, kind: str = "application/octet-stream") -> Html:
    """A link that holds a file, because the browser may be on another computer."""
    return tag("a", *content, href=f"data:{kind};base64,{b64encode(data).decode()}", download=name)


def has_key(html: Html, key: str) -> bool:
    """Whether it holds a button, a field or something to point at that would send this key."""
    for kind, written in re.findall(r' data-(key|point|field)="([^"]*)"', html):
        if key.startswith(unescape(written)) if kind == "field" else key == unescape(written):
            return True
    return False


def number_die(number: int) -> Html:
    corners = [(1, 3), (3, 1), (1, 1), (3, 3), (1, 2), (3, 2)][: number // 2 * 2] + [(2, 2)] * (number % 2)
    pips = (tag("circle", cx=1 + 9.5 * x, cy=1 + 9.5 * y, r=3.7, fill="#2a2722") for x, y in corners)
    return _die(str(number), *pips)


def colour_die(paint: str, name: str) -> Html:
    return _die(name, tag("circle", cx=20, cy=20, r=13, fill=paint, stroke="#2a2722"))


def _die(label: str, *marks: Html) -> Html:
    face = tag("rect", x=1, y=1, width=38, height=38, rx=7, fill="#fff", stroke="#777", stroke_width=1.5)
    return tag("svg.kq-die", tag("title", label), face, *marks, viewBox="0 0 40 40", role="img")

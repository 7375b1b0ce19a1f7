"""An explorer driven by the messages that the browser would send."""

import csv
import html
import io
import re

from ..ui.clicking import notice, words

PAGES = ["routes", "heat", "own", "what_if", "duties"]


def send(explorer, kind, key="", stamp=None):
    message = {"kind": kind, "key": key, "stamp": stamp or explorer._picture.frame["stamp"]}
    explorer._picture._receive(None, message, [])
    assert "Error: " not in notice(explorer), notice(explorer)


def keys(explorer):
    return re.findall(r'data-key="([^"]*)"', explorer._findings.frame["html"])


def press(explorer, key):
    assert key in keys(explorer)
    send(explorer, "click", key)


def turn_to(explorer, name):
    send(explorer, "click", f"show:page:{PAGES.index(name)}")
    return explorer._page


def spot(explorer, place):
    return next(spot["key"] for spot in explorer._picture.frame["spots"] if spot["label"] == place)


def click(explorer, *places):
    for place in places:
        send(explorer, "click", spot(explorer, place))


def point(explorer, key):
    send(explorer, "point", key)
    return words(explorer._why)


def rows(explorer):
    """The cells of the table beside the map."""
    found = re.findall(r"<button [^>]*data-point.*?<span>(.*)</span>(.*)", _by_button(explorer))
    return [[_plain(lead), *re.findall(r"<b>(.*?)</b>", figures)] for lead, figures in found]


def _by_button(explorer):
    return explorer._findings.frame["html"].replace("</button>", "\n")


def _plain(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def read_csv(path, delimiter=","):
    data = path.read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))

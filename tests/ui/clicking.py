"""A table driven by the messages that the browser would send."""

import html
import re
import time


def send(table, kind, key="", stamp=None):
    table._turn._receive(None, {"kind": kind, "key": key, "stamp": stamp or table._turn.frame["stamp"]}, [])


def click(table, *keys):
    for key in keys:
        assert key in offered(table), offered(table)
        send(table, "click", key)
        assert "kq-error" not in table._desk.notice.frame["html"], notice(table)


def offered(table):
    buttons = re.findall(r'data-key="([^"]*)"', table._turn.frame["html"] + table._side.frame["html"])
    return [html.unescape(key) for key in buttons] + [spot["key"] for spot in table._picture.frame["spots"]]


def let_bots_play(table):
    for _ in range(5000):
        if table._picture.frame["tick"] is None:
            return
        send(table, "tick")
        time.sleep(0.02 * table._working)
    raise AssertionError("The bots never stopped.")


def words(panel):
    return html.unescape(re.sub(r"<[^>]*>", "", panel.frame["html"]))


def notice(table):
    return words(table._desk.notice)


def square(table, place):
    layout = table._view.layout
    return f"probe:{layout.squares.index(layout.network.square(layout.network.place(place)))}"

"""What the explorer's tests ask of it, beyond any screen."""

import csv
import html
import io
import re

from kq_notebooks import kreuz

from ..editor.driving import Editing

PAGES = ["routes", "heat", "own", "what_if", "duties", "lines"]


class Exploring(Editing):
    def __init__(self, *arguments):
        super().__init__(kreuz.explore(*arguments))

    def turn_to(self, name):
        self.click(f"show:page:{PAGES.index(name)}")

    def spot(self, place):
        return next(key for key, label, _ in self.parts["spots"] if label == place)

    def click_on(self, *places):
        for place in places:
            self.click(self.spot(place))

    def change(self, start, end, colour=None, squares=None):
        """In the editor and back. Without a colour, the line is closed."""
        self.turn_to("what_if")
        self.press("edit")
        self.tap((5, 5), start)
        self.set("lines.to", end)
        if squares:
            self.set("lines.squares", squares)
        if colour:
            self.set("lines.colour", colour)
        if squares or not colour:
            self.press("lines.join" if squares else "lines.remove")
        self.press("explore")

    @property
    def study(self):
        return self.screen.current.study

    @property
    def journey(self):
        return self.study.train.itinerary

    @property
    def rows(self):
        """The cells of the table beside the map."""
        by_button = self.html("findings").replace("</button>", "\n")
        found = re.findall(r"<button [^>]*data-point.*?<span>(.*)</span>(.*)", by_button)
        return [[_plain(lead), *re.findall(r"<b>(.*?)</b>", figures)] for lead, figures in found]


def _plain(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def read_csv(path, delimiter=","):
    data = path.read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter))

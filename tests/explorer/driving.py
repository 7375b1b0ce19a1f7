"""What the explorer's tests ask of it, beyond any screen."""

import csv
import html
import io
import re

from kq_notebooks import kreuz

from ..driving import Driver

PAGES = ["routes", "heat", "own", "what_if", "duties"]


class Exploring(Driver):
    def __init__(self, *arguments):
        super().__init__(kreuz.explore(*arguments))

    def turn_to(self, name):
        self.click(f"show:page:{PAGES.index(name)}")

    def spot(self, place):
        return next(key for key, label, _ in self.parts["spots"] if label == place)

    def click_on(self, *places):
        for place in places:
            self.click(self.spot(place))

    def change(self, how, *places, colour="red"):
        self.turn_to("what_if")
        self.click_on(*places)
        self.set("colour", colour)
        self.press(how)

    def value(self, name):
        return self.parts[f"control:{name}"]["value"]

    @property
    def journey(self):
        return self.screen.study.train.itinerary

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

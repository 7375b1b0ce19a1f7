"""The editor, driven by the strokes and uploads that a browser would send."""

import base64
import io
import re

import numpy as np
from PIL import Image

from kq_notebooks import kreuz

from ..driving import Driver

REACH = 10


class Editing(Driver):
    @classmethod
    def of(cls, *arguments, **keywords):
        return cls(kreuz.edit(*arguments, **keywords))

    @property
    def state(self):
        return self.screen.current.state

    @property
    def board(self):
        return self.screen.board

    def take(self, tool):
        self.click(f"show:tool:{list(self.screen.current._tools).index(tool)}")

    def point_of(self, where):
        """A point, a station, or a square as (start, end, number)."""
        preview = self.state.preview
        if isinstance(where, str):
            return preview.stations[where].tolist()
        if len(where) == 3:
            return preview.square_points[preview.squares.index((where[:2], where[2] - 1))].tolist()
        return np.asarray(where, float).tolist()

    def stroke(self, *way, done=True):
        self.send("stroke", value={"points": list(map(self.point_of, way)), "reach": REACH, "done": done})
        self.wait()

    def tap(self, *places):
        for place in places:
            self.stroke(place)

    def place(self, **stations):
        self.take("stations")
        for name, point in stations.items():
            self.tap(point)
            self.set("stations.name", name)

    def upload(self, key, files, piece_bytes=5000):
        pieces = [
            (name, data[n : n + piece_bytes])
            for name, data in files.items()
            for n in range(0, len(data) or 1, piece_bytes)
        ]
        total = sum(map(len, files.values()))
        for number, (name, data) in enumerate(pieces):
            facts = {"number": number, "name": name, "total": total, "last": number == len(pieces) - 1}
            self.send("upload", key, facts | {"data": base64.b64encode(data).decode()})
        self.wait()

    def save_as(self, name):
        self.take("files")
        self.set("files.name", name)
        self.press("files.save")

    def value(self, name):
        return self.parts[f"control:{name}"]["value"]

    @property
    def faults(self):
        return self.words("faults")

    @property
    def rings(self):
        """How many stations have a red ring, and how many an amber one."""
        marked = (
            [each for each in self.layer if f"stroke: {paint}" in each] for paint in ("#e0114f", "#d9730d")
        )
        return [len(re.findall("M ", "".join(shapes))) for shapes in marked]


def triangle(lang="en"):
    """A, B and C, joined by three red lines."""
    editor = Editing.of(None, lang)
    editor.place(A=(100, 100), B=(460, 100), C=(100, 370))
    editor.take("lines")
    editor.tap("A", "B", "B", "C", "C", "A")
    return editor


def photo(width=400, height=300):
    file = io.BytesIO()
    Image.effect_noise((width, height), 60).convert("RGB").save(file, "png")
    return file.getvalue()

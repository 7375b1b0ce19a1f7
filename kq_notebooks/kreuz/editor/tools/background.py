"""The photo or plan behind the map, and the room round it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....drawing.sketch import INK, Box, Points, Sketch, rounded
from ....files import photos
from ....screens.controls import Checkbox, Upload
from ....screens.frame import Panel, Part, Stroke, row
from ...rules.board import Background
from ..draft import Draft
from ..drawing import Canvas, grips
from ..state import DraftPreview, EditorState
from . import Tool


def with_photo(draft: Draft, jpeg: bytes) -> Draft:
    """It fills the view, and lies under the game too until the user says otherwise."""
    canvas, size = Canvas.showing(draft.view, draft.geographic), np.array(photos.size_of(jpeg))
    half = size * (canvas.box[2:] / size).min() / 2
    box = *canvas.meant(canvas.box.middle - half), *canvas.meant(canvas.box.middle + half)
    return replace(draft, background=Background(jpeg, box, shown=True)).fitted()


class BackgroundTool(Tool):
    name = "picture"
    is_for_guests = False
    upload: Upload

    def __init__(self, desk: EditorState) -> None:
        super().__init__(desk)
        self.upload = Upload(
            self.name,
            photos.MAX_MEGABYTES,
            accept="image/jpeg,image/png,image/webp,image/gif,image/bmp,image/tiff",
        )
        self._shown = Checkbox(*self.named("shown"), act=self._set_shown)
        self._turn = self.button("turn", self._turn_photo)
        self._remove = self.button("remove", lambda: desk.change(replace(desk.draft, background=None)))
        self._widen = self.button("widen", self._widen_view)
        self._fit = self.button("fit", lambda: desk.change(desk.draft.fitted()))

    def parts(self) -> Sequence[Part]:
        background = self.desk.draft.background
        self._shown.value = bool(background and background.shown)
        self._shown.enabled = self._turn.enabled = self._remove.enabled = bool(background)
        choosing = Panel("choose", self.upload.button(self.say("choose")))
        return [choosing, row(self._shown), row(self._turn, self._remove), row(self._widen, self._fit)]

    def uploaded(self, files: dict[str, bytes]) -> None:
        (name, data), *_ = files.items()
        work = self.desk.work
        self.desk.screen.later(
            lambda: photos.as_jpeg(data, name),
            lambda jpeg: work.change(with_photo(work.draft, jpeg)),
            self.text("reading"),
        )

    def handles(self) -> Points:
        return _grips(self.desk.proof)

    def mark(self, under: Sketch, over: Sketch, proof: DraftPreview) -> Sequence[str]:
        if len(points := _grips(proof)):
            over.add(rounded(Box.around(points), 0), None, INK, 1.2, dashes=(5, 4))
            grips(over, points, 7)
        return ()

    def dragged(self, stroke: Stroke) -> Draft:
        """The middle moves it. A corner resizes it, and the opposite corner stays."""
        proof, (first, *_, last) = self.desk.proof, stroke.points
        if not (background := proof.draft.background):
            return proof.draft
        points = _grips(proof)
        taken = int(np.hypot(*(points - first).T).argmin())
        if taken == 4:
            corners = points[:4] + last - first
        else:
            fixed = points[(taken + 2) % 4]
            diagonal = points[taken] - fixed
            corners = np.array(
                [fixed, fixed + diagonal * max(0.1, (last - fixed) @ diagonal / (diagonal @ diagonal))]
            )
        box = *proof.canvas.meant(corners.min(axis=0)), *proof.canvas.meant(corners.max(axis=0))
        is_visible = box[0] < box[2] and box[1] < box[3]
        return replace(proof.draft, background=background._replace(box=box)) if is_visible else proof.draft

    def _set_shown(self) -> None:
        if background := self.desk.draft.background:
            self.desk.change(
                replace(self.desk.draft, background=background._replace(shown=self._shown.value))
            )

    def _turn_photo(self) -> None:
        """It turns about its middle and keeps its size, so four turns bring it back under the tracing."""
        draft = self.desk.draft
        if background := draft.background:
            box = Box(*background.box)
            across, up = Canvas.showing(box, draft.geographic).scale
            half = np.array([(box.top - box.bottom) * up / across, (box.right - box.left) * across / up]) / 2
            left, bottom, right, top = np.ravel([box.middle - half, box.middle + half]).round(9).tolist()
            turned = Background(photos.turned(background.jpeg), (left, bottom, right, top), background.shown)
            self.desk.change(replace(draft, background=turned).fitted())

    def _widen_view(self) -> None:
        view = self.desk.draft.view
        margin = max(view.right - view.left, view.top - view.bottom) / 8
        self.desk.change(replace(self.desk.draft, view=view.inset(-margin)))


def _grips(proof: DraftPreview) -> Points:
    """The photo's corners in turn, and its middle."""
    if not proof.draft.background:
        return np.empty((0, 2))
    box = left, bottom, right, top = Box.around(proof.canvas.drawn(proof.draft.background.box))
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top), box.middle])

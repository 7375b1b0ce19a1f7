"""The tool for the photo or plan behind the map, and for the margin round it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....drawing.sketch import INK, Box, Points, Sketch, rounded
from ....files import backgrounds
from ....screens.controls import Checkbox, Upload
from ....screens.frame import Panel, Part, Stroke, row
from ...rules.board import Background
from ..draft import Draft
from ..drawing import Canvas, grips
from ..state import DraftPreview, EditorState
from . import Tool


def with_photo(draft: Draft, jpeg: bytes) -> Draft:
    """The draft with a photo that fills the view, and is shown in the game too."""
    canvas, size = Canvas.showing(draft.view, draft.geographic), np.array(backgrounds.size_of(jpeg))
    half = size * (canvas.box[2:] / size).min() / 2
    box = *canvas.meant(canvas.box.middle - half), *canvas.meant(canvas.box.middle + half)
    return replace(draft, background=Background(jpeg, box, shown=True)).fitted()


class BackgroundTool(Tool):
    name, message_prefix = "picture", "kreuz.editor.picture"
    is_for_guests = False
    upload: Upload

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self.upload = Upload(
            self.name,
            backgrounds.MAX_MEGABYTES,
            accept="image/jpeg,image/png,image/webp,image/gif,image/bmp,image/tiff",
        )
        self._shown = Checkbox(*self.named("shown"), act=self._set_shown)
        self._turn = self.button("turn", self._turn_photo)
        self._remove = self.button("remove", lambda: state.change(replace(state.draft, background=None)))
        self._widen = self.button("widen", self._widen_view)
        self._fit = self.button("fit", lambda: state.change(state.draft.fitted()))

    def parts(self) -> Sequence[Part]:
        background = self.state.draft.background
        self._shown.value = bool(background and background.shown)
        self._shown.enabled = self._turn.enabled = self._remove.enabled = bool(background)
        choosing = Panel("choose", self.upload.button(self.say("choose")))
        return [choosing, row(self._shown), row(self._turn, self._remove), row(self._widen, self._fit)]

    def uploaded(self, files: dict[str, bytes]) -> None:
        (name, data), *_ = files.items()
        document = self.state.document
        self.state.screen.later(
            lambda: backgrounds.as_jpeg(data, name),
            lambda jpeg: document.change(with_photo(document.draft, jpeg)),
            self.text("reading"),
        )

    def handles(self) -> Points:
        return _grips(self.state.preview)

    def mark(self, under: Sketch, over: Sketch, preview: DraftPreview) -> Sequence[str]:
        if len(points := _grips(preview)):
            over.add(rounded(Box.around(points), 0), None, INK, 1.2, dashes=(5, 4))
            grips(over, points, 7)
        return ()

    def dragged(self, stroke: Stroke) -> Draft:
        """Dragging the middle moves the photo. A corner resizes it, and the opposite corner stays."""
        preview, (first, *_, last) = self.state.preview, stroke.points
        if not (background := preview.draft.background):
            return preview.draft
        points = _grips(preview)
        taken = int(np.hypot(*(points - first).T).argmin())
        if taken == 4:
            corners = points[:4] + last - first
        else:
            fixed = points[(taken + 2) % 4]
            diagonal = points[taken] - fixed
            corners = np.array(
                [fixed, fixed + diagonal * max(0.1, (last - fixed) @ diagonal / (diagonal @ diagonal))]
            )
        box = *preview.canvas.meant(corners.min(axis=0)), *preview.canvas.meant(corners.max(axis=0))
        is_visible = box[0] < box[2] and box[1] < box[3]
        return (
            replace(preview.draft, background=background._replace(box=box)) if is_visible else preview.draft
        )

    def _set_shown(self) -> None:
        if background := self.state.draft.background:
            self.state.change(
                replace(self.state.draft, background=background._replace(shown=self._shown.value))
            )

    def _turn_photo(self) -> None:
        """Turn the photo about its middle. It keeps its size, so four turns bring it back."""
        draft = self.state.draft
        if background := draft.background:
            box = Box(*background.box)
            across, up = Canvas.showing(box, draft.geographic).scale
            half = np.array([(box.top - box.bottom) * up / across, (box.right - box.left) * across / up]) / 2
            left, bottom, right, top = np.ravel([box.middle - half, box.middle + half]).round(9).tolist()
            turned = Background(
                backgrounds.turned(background.jpeg), (left, bottom, right, top), background.shown
            )
            self.state.change(replace(draft, background=turned).fitted())

    def _widen_view(self) -> None:
        view = self.state.draft.view
        margin = max(view.right - view.left, view.top - view.bottom) / 8
        self.state.change(replace(self.state.draft, view=view.inset(-margin)))


def _grips(preview: DraftPreview) -> Points:
    """The photo's corners in turn, and its middle."""
    if not preview.draft.background:
        return np.empty((0, 2))
    box = left, bottom, right, top = Box.around(preview.canvas.drawn(preview.draft.background.box))
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top), box.middle])

"""Files that a user chooses in the browser. They arrive in pieces, from ``client/uploads.js``."""

from base64 import b64decode
from typing import Any

from ..core.errors import BadFile
from ..core.text import Text
from .html import Html, tag


class Upload:
    """One button for choosing files, and what has come through it."""

    def __init__(self, key: str, megabytes: int, **attributes: object) -> None:
        self.key, self._megabytes, self._attributes = key, megabytes, attributes
        self._files: dict[str, bytearray] = {}
        self._pieces = 0

    def button(self, label: str) -> Html:
        most = self._megabytes * 2**20
        chooser = tag("input", type="file", data_upload=self.key, data_most=most, **self._attributes)
        return tag("label.kq-upload", label, chooser)

    def take(self, piece: Any) -> dict[str, bytes] | Text:
        """The files by their names after the last piece, and until then a word on the progress."""
        name, data = str(piece["name"]), b64decode(piece["data"])
        if piece["number"] == 0:
            self._files, self._pieces = {}, 0
        received = len(data) + sum(map(len, self._files.values()))
        if max(piece["total"], received) > self._megabytes * 2**20:
            raise BadFile(Text("core.file.too_large", path=name, most=self._megabytes))
        if piece["number"] != self._pieces:
            raise BadFile(Text("ui.upload.broken", name=name))
        self._files.setdefault(name, bytearray()).extend(data)
        self._pieces += 1
        if not piece["last"]:
            return Text("ui.upload.going", name=name, percent=100 * received // max(piece["total"], 1))
        files, self._files = self._files, {}
        return {name: bytes(data) for name, data in files.items()}

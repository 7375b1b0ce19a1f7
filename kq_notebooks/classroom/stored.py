"""The shipped notebooks, as their stored outputs show them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..files.disk import read_text, shipped

WIDGET = "application/vnd.jupyter.widget-view+json"


@dataclass(frozen=True)
class Notebook:
    name: str
    cells: list[dict[str, Any]]

    @property
    def lang(self) -> str:
        return "de" if self.name.endswith("_de") else "en"

    @property
    def title(self) -> str:
        return self._opening(r"^# (.+)") or self.name

    @property
    def question(self) -> str:
        """The line in bold with which a lesson opens."""
        return self._opening(r"^\*\*([^*]+)\*\*$")

    def _opening(self, pattern: str) -> str:
        found = re.search(pattern, whole(self.cells[0]["source"]), re.MULTILINE)
        return found[1] if found else ""

    def stills(self) -> Iterator[tuple[str, str]]:
        """The code that made each widget, and its picture as an address."""
        for cell in self.cells:
            for output in cell.get("outputs", ()):
                if {WIDGET, "image/png"} <= output.get("data", {}).keys():
                    yield whole(cell["source"]), picture(output["data"])


def notebooks() -> list[Notebook]:
    paths = sorted(shipped("notebooks").glob("*.ipynb"))
    return [Notebook(path.stem, json.loads(read_text(path))["cells"]) for path in paths]


def whole(text: str | list[str]) -> str:
    """A notebook stores a text in one piece or line by line."""
    return "".join(text)


def picture(data: dict[str, Any]) -> str:
    return f"data:image/png;base64,{whole(data['image/png']).strip()}"

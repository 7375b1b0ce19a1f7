"""Files for the user's folder."""

import re
from pathlib import Path

from ....files.writing import write_new

PICTURES = ("png", "svg", "pdf")
_MOST_LETTERS = 60


def save_new(folder: Path, name: str, kind: str, data: bytes) -> Path:
    """Under a name that any system accepts, numbered rather than overwriting."""
    stem = "-".join(re.findall(r"\w+", name))[:_MOST_LETTERS]
    return write_new(folder, {f"{stem}.{kind}": data})[0]

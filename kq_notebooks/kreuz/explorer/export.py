"""Files for the user's folder."""

import os
import re
from itertools import count
from pathlib import Path

from ...core.files import make_folder, write_bytes

PICTURES = ("png", "svg", "pdf")
_MOST_LETTERS = 60


def save_new(folder: Path, name: str, kind: str, data: bytes) -> Path:
    """Under a name that any system accepts, numbered rather than overwriting."""
    make_folder(folder)
    stem = "-".join(re.findall(r"\w+", name))[:_MOST_LETTERS]
    paths = (folder / f"{stem}{f' ({n})' * (n > 1)}.{kind}" for n in count(1))
    path = next(path for path in paths if not os.path.lexists(path))
    write_bytes(path, data)
    return path

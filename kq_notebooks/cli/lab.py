"""``kq lab``: the user's own copies of the notebooks, and JupyterLab on them."""

import hashlib
import json
import os
import secrets
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from ..core.checks import file_path
from ..core.errors import BadFile
from ..core.text import Text
from ..files.disk import read_text, shipped
from ..files.writing import make_folder, write_bytes

DEFAULT_FOLDER = "kq-games"
START_PAGE = "00_start_here.ipynb"
_RECORD = ".kq-notebooks.json"


def copy_notebooks(folder: Path) -> list[str]:
    return renew(folder, sorted(shipped("notebooks").glob("*.ipynb")))


def renew(folder: Path, sources: Iterable[Path]) -> list[str]:
    """Copy the files that are missing, and renew those that are still just as they were copied.

    Returns the names of those that are the user's own or changed, and of which there is a newer version.
    """
    make_folder(folder)
    copied: dict[str, str] = {}
    with suppress(BadFile, ValueError, TypeError):  # without the record, every file counts as changed
        copied.update(json.loads(read_text(folder / _RECORD)))
    outdated = []
    for source in sources:
        target, fresh = folder / source.name, _fingerprint(source)
        if not os.path.lexists(target) or _fingerprint(target) in (fresh, copied.get(source.name)):
            if _fingerprint(target) != fresh:
                write_bytes(target, source.read_bytes())
            copied[source.name] = fresh
        elif copied.get(source.name) != fresh:
            outdated.append(source.name)
    write_bytes(folder / _RECORD, json.dumps(copied, indent=1).encode())
    return outdated


def _fingerprint(path: Path) -> str:
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError:
        return ""


def start_lab(given: str, options: Sequence[str]) -> int:
    folder = file_path(given, "folder").absolute()
    for name in copy_notebooks(folder):
        print(Text("core.cli.kept", name=name))
    print(Text("core.cli.starting", folder=folder), flush=True)
    os.chdir(folder)
    from jupyter_server.auth import IdentityProvider
    from jupyterlab.labapp import LabApp

    # The token is given here so that it is on whatever the user's Jupyter configuration says.
    token = os.environ.get("JUPYTER_TOKEN") or secrets.token_hex(24)
    # Jupyter prints "..." for a token that it did not make itself, and then its link is of no use.
    IdentityProvider.token_generated = "JUPYTER_TOKEN" not in os.environ
    settings = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{START_PAGE}"]
    sys.argv[1:] = [*settings, f"--IdentityProvider.token={token}", *options]
    LabApp.launch_instance()
    return 0

"""``kq lab``: the user's own copies of the notebooks, and JupyterLab on them."""

import os
import secrets
import sys
from collections.abc import Sequence
from pathlib import Path

from ..core.checks import file_path
from ..core.text import Text
from ..files.copies import renew
from ..files.disk import shipped

DEFAULT_FOLDER = "kq-games"
START_PAGE = "00_start_here.ipynb"


def copy_notebooks(folder: Path) -> list[str]:
    return renew(folder, sorted(shipped("notebooks").glob("*.ipynb")))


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

"""Run notebooks and store their outputs: ``python tools/refresh_notebooks.py [NOTEBOOK ...]``.

Without arguments it refreshes those whose stored outputs no longer pass nbval, and no others.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient


def is_stale(path: Path) -> bool:
    return subprocess.run([sys.executable, "-m", "pytest", "-q", path], capture_output=True).returncode != 0


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(notebook, store_widget_state=False, record_timing=False).execute(cwd=folder)
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    every = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))
    for notebook_path in map(Path, sys.argv[1:]) if sys.argv[1:] else filter(is_stale, every):
        refresh(notebook_path)

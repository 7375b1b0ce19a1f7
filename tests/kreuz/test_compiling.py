"""The machine code on disk is used if it is whole and current, and never stops a game."""

import shutil
from pathlib import Path

import pytest

from ..helpers import ROOT, python

PROBE = """
from ..rules.pieces import GWB_POINTS
from .compiled import compiled

@compiled
def traded(cards):
    return cards * GWB_POINTS
"""
RUN = """
from kq_notebooks.kreuz.solver.probe import traded
print(traded(3), "loaded" if traded.stats.cache_hits else "compiled")
"""


@pytest.fixture
def run():
    """Calls a compiled function in a new process, in a copy of the package."""
    shutil.copytree(ROOT / "kq_notebooks", "kq_notebooks")
    Path("kq_notebooks/kreuz/solver/probe.py").write_text(PROBE, encoding="utf-8")
    return lambda: python(RUN, KQ_CACHE="cache", NUMBA_CACHE_DIR="").strip()


def test_damaged_machine_code_is_compiled_again(run):
    assert (run(), run()) == ("6 compiled", "6 loaded")
    (file,) = Path("cache/compiled").iterdir()
    whole = file.read_bytes()
    for damaged in b"", whole[:1000] + bytes(1000) + whole[2000:]:
        file.write_bytes(damaged)
        assert run() == "6 compiled"
    assert run() == "6 loaded"


def test_a_cache_that_cannot_be_written_does_no_harm(run):
    Path("cache").write_text("a file, where the folder would be", encoding="utf-8")
    assert run() == "6 compiled"


def test_an_edit_in_another_file_is_noticed(run):
    assert run() == "6 compiled"
    pieces = Path("kq_notebooks/kreuz/rules/pieces.py")
    edited = pieces.read_text(encoding="utf-8").replace("GWB_POINTS = 2", "GWB_POINTS = 10")
    pieces.write_text(edited, encoding="utf-8")
    assert run() == "30 compiled"

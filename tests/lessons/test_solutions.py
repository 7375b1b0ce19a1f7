"""The folded solutions of every lesson run after the lesson's own code, as a reader would run them."""

import re
import textwrap

import nbformat
import pytest

from ..helpers import ROOT


def cells(path, kind):
    return [cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def solutions(path):
    folded = re.findall(r"<details.*?</details>", "\n".join(cells(path, "markdown")), re.S)
    fenced = re.findall(r"```python\n(.*?)```", "\n".join(folded), re.S)
    return [textwrap.dedent(code) for code in fenced]


LESSONS = [path for path in sorted((ROOT / "notebooks").glob("*.ipynb")) if solutions(path)]


def test_every_notebook_with_exercises_is_found():
    notebooks = sorted((ROOT / "notebooks").glob("*.ipynb"))
    assert LESSONS == [path for path in notebooks if "# Exercises" in "".join(cells(path, "markdown"))] != []


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_solutions_run(path):
    names = {"__name__": "__main__"}
    for kind, sources in ("cell", cells(path, "code")), ("solution", solutions(path)):
        for number, source in enumerate(sources, 1):
            exec(compile(source, f"{path.name}, {kind} {number}", "exec"), names)

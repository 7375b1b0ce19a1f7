"""The two promises: programs keep working, and stored files open whole.

``face.json``, ``samples.json`` and all in ``samples`` were written by the release. Add to them, and never
change what is there.
"""

from pathlib import Path

import pytest

from ..helpers import read_json
from . import face, programs, stored

HERE = Path(__file__).parent
FACE = read_json(HERE / "face.json")
SAMPLES = read_json(HERE / "samples.json")


def assert_still_callable(old, new):
    """Every old parameter is as it was, and a new one is optional and comes after them."""
    positional = [each for each in old if each[1].startswith("POSITIONAL")]
    assert new[: len(positional)] == positional
    assert [each for each in old if each not in new] == []
    assert [each for each in new if each not in old and each[2] is None and "VAR" not in each[1]] == []


@pytest.mark.parametrize("name", FACE["functions"])
def test_a_function_takes_what_it_took(name):
    assert_still_callable(FACE["functions"][name], face.functions()[name])


@pytest.mark.parametrize("command", FACE["flags"])
def test_a_command_has_its_flags(command):
    assert set(FACE["flags"][command]) <= set(face.flags(command))


def test_objects_have_their_members():
    objects = programs.objects()
    for label, members in FACE["members"].items():
        for name, parameters in members.items():
            member = getattr(objects[label][0], name)
            if parameters is not None:
                assert_still_callable(parameters, face.parameters(member))
    assert [label for label in FACE["pictured"] if objects[label][0]._repr_png_()[:4] != b"\x89PNG"] == []


@pytest.mark.parametrize("name", SAMPLES)
def test_a_stored_file_opens_whole(name):
    assert stored.of_file(HERE / "samples" / name) == SAMPLES[name]

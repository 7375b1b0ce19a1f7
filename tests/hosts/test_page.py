"""What a page has recorded is what the live screen shows."""

import gzip
import json
import random
import re
from base64 import b64decode

import pytest

from kq_notebooks.hosts import page as recorder
from kq_notebooks.hosts.page import Recorder, recorded

from ..driving import Driver
from .recordings import BY_CHANCE, MAKERS, RECORDABLE, UNRECORDABLE, element, made

WALKS, ROUNDS, CLICKS = 2, 3, 5


def unpacked(html):
    return json.loads(gzip.decompress(b64decode(re.search(r'data-recording="([^"]*)"', html)[1])))


def seen(parts):
    """The picture, the words and the readouts."""
    shown = {name: part for name, part in parts.items() if name.startswith(("panel:", "picture"))}
    readouts = {name: part.get("readout") for name, part in parts.items() if name.startswith("control:")}
    shown["overlay"] = [parts[name] for name in parts["overlay"]]
    return (
        shown
        | {"layer": [parts[name] for name in parts["layer"]], "size": parts["backdrop"]["size"]}
        | readouts
    )


@pytest.mark.parametrize("name", UNRECORDABLE)
def test_a_bench_for_any_numbers_is_not_recorded(name):
    assert element(name) is None


@pytest.mark.parametrize("name", RECORDABLE)
def test_a_recording_follows_the_live_screen(name):
    recording, rng = unpacked(element(name)), random.Random(name)
    states, examples = recording["states"], recording["anywhere"]
    positions = Recorder(MAKERS[name]()).positions
    assert len(element(name)) < 600_000 and len(states) > 10
    assert not [part for key, part in recording["parts"] if key == "panel:notice" and "kq-error" in part]

    def compare(*numbers):
        """Where the page picks among several series, the live screen is given the same one."""
        number = rng.choice(numbers)
        if len(numbers) > 1:
            memory = {each: getattr(screen, each) for each in screen.remembered}
            for attribute, value in ({"series": states[number]["series"]} | memory).items():
                setattr(screen, attribute, value)
            live.send("resize", value=not is_narrow)
            live.send("resize", value=is_narrow)
        frame = dict(recording["parts"][n] for n in states[number]["frames"][is_narrow])
        controls = {key.removeprefix("control:") for key in frame if key.startswith("control:")}
        assert controls == set(positions) and seen(frame).items() <= seen(live.parts).items()
        assert {key for key, *_ in frame["spots"]} <= set(states[number]["clicks"])
        return states[number]

    for walk in range(WALKS):
        screen, is_narrow = made(name), walk % 2
        screen.is_recorded = True
        live = Driver(screen)
        live.send("resize", value=is_narrow)
        state = compare(*recording["starts"])
        if examples and walk:
            live.click(key := rng.choice(list(examples)))
            state = compare(*examples[key])
        for _ in range(ROUNDS):
            for control in state["sets"]:
                others = [
                    at for at, value in enumerate(positions[control]) if value != live.control(control).value
                ]
                live.set(control, positions[control][at := rng.choice(others)])
                state = compare(state["sets"][control][at])
            for _ in range(CLICKS):
                if state["clicks"]:
                    live.click(key := rng.choice(list(state["clicks"])))
                    state = compare(*state["clicks"][key])


@pytest.mark.parametrize("name", BY_CHANCE)
def test_a_page_opens_on_any_of_many_series(name):
    recording = unpacked(element(name))
    assert len({recording["states"][n]["series"] for n in recording["starts"]}) >= 8


def test_with_a_seed_a_page_has_nothing_to_pick(monkeypatch):
    monkeypatch.setattr(type(made("rolling")), "recorded_series", 3)
    recording = unpacked(recorded(lambda: MAKERS["rolling"](seed=5)))
    assert recording["starts"] == [0] and {state["series"] for state in recording["states"]} == {0, 1, 2}
    assert {len(each) for state in recording["states"] for each in state["clicks"].values()} == {1}


def test_a_bench_with_too_many_states_is_refused(monkeypatch):
    monkeypatch.setattr(recorder, "MOST_STATES", 20)
    with pytest.raises(OverflowError, match="CargoRing has over 20 states"):
        recorded(MAKERS["cargo_ring"])

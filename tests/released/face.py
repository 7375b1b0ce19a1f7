"""The public face, read off the package: names, parameters and flags."""

import contextlib
import inspect
import io
import re
from importlib import import_module

from kq_notebooks.cli import main

GAMES = ("kreuz", "kairo", "ale")
MODULES = ["", ".check", *(f".{game}{room}" for game in GAMES for room in ("", ".lessons"))]
COMMANDS = ("lab", "app", "export", "check", "route", "duties", "import")


def parameters(function):
    """Each as its name, its kind and its default."""
    return [
        [name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for name, each in inspect.signature(function).parameters.items()
    ]


def functions():
    found = {}
    for suffix in MODULES:
        module = import_module(f"kq_notebooks{suffix}")
        for name in module.__all__:
            if callable(member := getattr(module, name)):
                found[f"{module.__name__}:{name}"] = parameters(member)
    return found


def flags(command):
    with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
        main([command, "--help"])
    return sorted(set(re.findall(r"(?m)^  (--[\w-]+)", printed.getvalue())))

"""What a lesson can bring up by name: a bench, a table or an experiment, with plain values as arguments."""

import ast
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from ...core.match import Match
from ...games import GAMES
from ...screens.plugin import GamePlugin, Opener

PLAY = "play"
_FOR_THE_TABLE = "hints", "guide"
_TRUTHS = dict.fromkeys(("true", "wahr", "ja", "yes"), True) | dict.fromkeys(
    ("false", "falsch", "nein", "no"), False
)


def _value(written: ast.expr) -> Any:
    if isinstance(written, ast.Name) and written.id.lower() in _TRUTHS:
        return _TRUTHS[written.id.lower()]
    return ast.literal_eval(written)


class Call(NamedTuple):
    """A call such as ``rolling(seed=1)``. It is parsed and never evaluated."""

    name: str
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]

    @classmethod
    def of(cls, statement: ast.stmt) -> "Call":
        """Read a name, or a call with plain values. ``lang`` is left out. Raises ``ValueError``."""
        match statement:
            case ast.Expr(ast.Name(name)):
                return cls(name, (), {})
            case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments, keywords)):
                given = {str(it.arg): _value(it.value) for it in keywords if it.arg != "lang"}
                return cls(name, tuple(map(_value, arguments)), given)
        raise ValueError(statement)

    def __str__(self) -> str:
        given = [*map(repr, self.arguments), *(f"{name}={value!r}" for name, value in self.keywords.items())]
        return f"{self.name}({', '.join(given)})" if given else self.name

    def bench(self, lang: str) -> Callable[[], Any] | None:
        """The function that makes this widget's screen, if it is a lesson's bench.

        Tables and the explorer read and write the teacher's files, so a class gets only their stills.
        """
        opener = benches().get(self.name)
        return opener and partial(opener, *self.arguments, **self.keywords, lang=lang)

    def match(self) -> Match:
        """The match with which a game begins."""
        options = {name: value for name, value in self.keywords.items() if name not in _FOR_THE_TABLE}
        return GamePlugin.library.new(*self.arguments, **options)

    def still(self, lang: str) -> bytes | None:
        """Draw a bench or a game as it begins. This also finds out whether the arguments can be used."""
        if self.name == PLAY:
            return GamePlugin.library.export(self.match(), "png", lang)
        make = self.bench(lang)
        picture: bytes | None = make().still() if make else None
        return picture


def benches() -> dict[str, Opener]:
    return {name: opener for plugin in GAMES.values() for name, opener in plugin.lessons().items()}


def known_benches() -> list[str]:
    """All that can follow "Bench:". Tables and tools are live only in a notebook and the app."""
    return [*benches(), PLAY, "quiz", "practice", *(name for it in GAMES.values() for name in it.tools())]

"""The saved-game file, as docs/formats.md describes it."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from .checks import instance, shown
from .errors import BadFile, KqError
from .files import read_text, write_bytes
from .game import Game, Json, State
from .players import Player, built_in, seat_players
from .positions import Position
from .text import Text

FORMAT = 1
T = TypeVar("T")


@dataclass(frozen=True)
class Saved:
    game: Game[Any]
    players: tuple[Player, ...]
    seed: int
    start: State[Any]
    history: Sequence[object]
    ply: int
    position: Position | None = None
    """What ``start`` was made from, unless the game began with its usual set-up."""


def write(path: Path, saved: Saved) -> None:
    bot_names = {id(bot): name for name, bot in saved.game.bots.items()}
    content = {
        "format": FORMAT,
        "game": saved.game.name,
        "rules_version": saved.game.rules_version,
        "players": [{"name": player.name, "bot": bot_names.get(id(player.bot))} for player in saved.players],
        "seed": saved.seed,
        "ply": saved.ply,
        "history": [str(action) for action in saved.history],
        "position": saved.position and saved.position.text,
        **saved.game.record(saved.start),
    }
    content["checksum"] = _checksum(content)
    write_bytes(path, _readable(content).encode())


@contextmanager
def opened(path: Path, find_game: Callable[[object], Game[Any]]) -> Iterator[Saved]:
    """The file's content, to be replayed inside the block.

    The checksum is compared afterwards, because the replay can say more exactly what is wrong.
    """
    text = read_text(path)
    try:
        content = _parsed(text)
        yield _saved(content, find_game)
        if "checksum" in content and content.pop("checksum") != _checksum(content):
            raise BadFile(Text("core.save.altered"))
    except KqError as error:
        raise BadFile(Text("core.save.cannot_load", path=path, fault=error.reason)) from None


def entry(content: object, name: str, kind: type[T]) -> T:
    """A part of a saved game that must be there, and of this type."""
    if not isinstance(content, dict) or name not in content:
        raise BadFile(Text("core.save.lacks", name=name))
    return instance(content[name], kind, name)


def _parsed(text: str) -> Json:
    try:
        content = json.loads(text)
        json.dumps(content, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        raise BadFile(Text("core.save.not_json", cause=error)) from None
    if not isinstance(content, dict) or "format" not in content:
        raise BadFile(Text("core.save.not_a_game"))
    return content


def _saved(content: Json, find_game: Callable[[object], Game[Any]]) -> Saved:
    if content["format"] != FORMAT:
        raise BadFile(Text("core.save.version", name="format", given=shown(content["format"]), known=FORMAT))
    game = find_game(entry(content, "game", str))
    if (version := entry(content, "rules_version", int)) != game.rules_version:
        raise BadFile(
            Text("core.save.version", name="rules_version", given=version, known=game.rules_version)
        )
    players = [
        Player(
            entry(player, "name", str), None if player.get("bot") is None else built_in(game, player["bot"])
        )
        for player in entry(content, "players", list)
    ]
    seated = seat_players(game, players)
    start = game.restore(len(seated), content)
    position = None
    if entry(content, "position", object) is not None:
        lines = (instance(line, str, "position") for line in entry(content, "position", list))
        position = Position("\n".join(lines) + "\n").checked(game.name, len(seated))
        start = game.placed(start, position)
    seed, ply = entry(content, "seed", int), entry(content, "ply", int)
    return Saved(game, seated, seed, start, entry(content, "history", list), ply, position)


def _checksum(content: Json) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _readable(value: object, indent: str = "") -> str:
    """JSON with a line for each action, player and row."""
    inner = indent + " "
    if isinstance(value, dict) and value:
        lines = [f"{inner}{_compact(name)}: {_readable(item, inner)}" for name, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(inner + _compact(item) for item in value) + f"\n{indent}]"
    return _compact(value)


_compact = json.JSONEncoder(ensure_ascii=False).encode

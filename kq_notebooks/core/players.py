"""Who sits at a game: people, built-in bots and users' own functions."""

from dataclasses import dataclass, replace
from typing import Any

from .checks import one_of, sequence, shown
from .errors import BadArgument
from .game import Bot, Game
from .text import Text

MAX_NAME = 60
PLAYER_COLOURS = ("yellow", "violet", "orange", "black", "turquoise", "pink")


@dataclass(frozen=True)
class Player:
    """A seat's name, and its bot unless a person plays it."""

    name: str
    bot: Bot | None = None


def seat_players(game: Game[Any], entries: object) -> tuple[Player, ...]:
    """Make players from names, ``"bot:…"`` and functions. Equal names are numbered."""
    given = sequence(entries, "players")
    if len(given) not in game.seats:
        least, most = game.seats[0], game.seats[-1]
        raise BadArgument(Text("core.player_count", game=game.title, least=least, most=most, n=len(given)))
    players = [seat_player(game, entry) for entry in given]
    names = [player.name for player in players]
    return tuple(
        replace(player, name=f"{player.name[: MAX_NAME - 2]} {names[: seat + 1].count(player.name)}")
        if names.count(player.name) > 1
        else player
        for seat, player in enumerate(players)
    )


def player_colours(given: object, seats: int) -> tuple[str, ...]:
    if given is None:
        return PLAYER_COLOURS[:seats]
    what = Text("core.what.colour")
    colours = tuple(one_of(colour, PLAYER_COLOURS, what) for colour in sequence(given, "colours"))
    if len(colours) != seats or len(set(colours)) != seats:
        raise BadArgument(Text("core.own_colours", n=seats))
    return colours


def built_in(game: Game[Any], name: object) -> Bot:
    return game.bots[one_of(name, game.bots, Text("core.what.bot"))]


def bot_called(game: Game[Any], name: str, lang: str) -> Player:
    """A built-in bot, under its name in that language."""
    name = one_of(name, game.bots, Text("core.what.bot"))
    return Player(Text(f"ui.bot.{name}").say(lang), game.bots[name])


def bot_name(game: Game[Any], player: Player) -> str | None:
    """Which built-in bot the player is, if any."""
    return next((name for name, bot in game.bots.items() if bot == player.bot), None)


def seat_player(game: Game[Any], entry: object, lang: str = "en") -> Player:
    if isinstance(entry, str):
        kind, colon, bot = entry.partition(":")
        entry = bot_called(game, bot, lang) if colon and kind.strip().lower() == "bot" else Player(entry)
    elif callable(entry):
        entry = Player(getattr(entry, "__name__", type(entry).__name__)[:MAX_NAME], entry)
    if not isinstance(entry, Player):
        raise BadArgument(Text("core.not_a_player", given=shown(entry)))
    # A lone surrogate cannot be saved as UTF-8.
    unwritable = any("\ud800" <= letter <= "\udfff" or letter < " " for letter in entry.name)
    if unwritable or not entry.name.strip() or len(entry.name) > MAX_NAME:
        raise BadArgument(Text("core.bad_name", given=shown(entry.name[:20]), most=MAX_NAME))
    return entry

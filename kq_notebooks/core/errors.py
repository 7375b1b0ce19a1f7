"""The errors that users meet. Each carries its reason as data, so a table can translate it."""

from .text import LANGUAGES, Text


class KqError(Exception):
    """Something given to the package cannot be used. The message names the cause."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason

    def say(self, lang: str) -> str:
        """The message in German for ``"de"``, and otherwise in English."""
        return self.reason.say(lang if lang in LANGUAGES else "en")


class BadArgument(KqError, ValueError):
    """An argument has the wrong type or an impossible value."""


class BadFile(KqError):
    """A file cannot be read, written or understood."""


class IllegalAction(KqError):
    """The rules do not allow this action now."""


class BotError(KqError):
    """A bot raised an exception or chose an illegal action."""

"""``kq check``: all that is wrong with a folder of one's own tables."""

from .command import add_command as add_command
from .folders import faults

__all__ = ["faults"]

"""``kq check``: all that is wrong with a folder of one's own tables."""

from ..cli.check import add_command as add_command
from .folders import faults

__all__ = ["faults"]

"""Play, teach and analyse German board games in Jupyter.

The public face is the names in ``__all__``, here and in each game's package, with the members
that docs/api.md lists. Every other module and member is private and may change.
"""

from . import ale, kairo, kreuz
from .core.errors import IllegalAction, KqError
from .games import Match, load, play, tournament

__all__ = ["IllegalAction", "KqError", "Match", "ale", "kairo", "kreuz", "load", "play", "tournament"]

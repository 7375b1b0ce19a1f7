"""Build or wait: the tracks to come, and when to stop waiting for them."""

from .stopping import Timing, build_or_wait
from .tracks import tracks_to_come

__all__ = ["Timing", "build_or_wait", "tracks_to_come"]

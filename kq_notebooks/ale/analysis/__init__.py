"""The delivery planner and the score calculator."""

from .planner import plan_deliveries
from .tally import final_score

__all__ = ["final_score", "plan_deliveries"]

"""The coach, the bots, the delivery planner and the score calculator."""

from .arguments import final_score
from .planner import plan_deliveries

__all__ = ["final_score", "plan_deliveries"]

"""Heaven & Ale, with its expansion Kegs & More."""

from .analysis import final_score, plan_deliveries
from .files.components import load_board

__all__ = ["final_score", "load_board", "plan_deliveries"]

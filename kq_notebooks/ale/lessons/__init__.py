"""The widgets and the plot style that the lessons use. Importing this loads matplotlib and ipywidgets."""

from ...drawing.charts import chart
from .calculator import score_calculator
from .exchange import exchange_steps
from .planning import delivery_planner
from .ring import cargo_ring
from .road import cart_road

__all__ = ["cargo_ring", "cart_road", "chart", "delivery_planner", "exchange_steps", "score_calculator"]

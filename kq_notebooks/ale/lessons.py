"""The widgets and the plot style that the lessons use. Importing this loads matplotlib."""

from ..drawing.charts import chart
from ..screens.plugin import in_notebook
from .teaching import planning, ring, road, scoring

cargo_ring = in_notebook(ring.cargo_ring)
cart_road = in_notebook(road.cart_road)
delivery_planner = in_notebook(planning.delivery_planner)
exchange_steps = in_notebook(scoring.exchange_steps)
score_calculator = in_notebook(scoring.score_calculator)

__all__ = ["cargo_ring", "cart_road", "chart", "delivery_planner", "exchange_steps", "score_calculator"]

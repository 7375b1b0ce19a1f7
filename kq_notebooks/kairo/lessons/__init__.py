"""The widgets and the plot style that the lessons use. Importing this loads matplotlib and ipywidgets."""

from ...ui.charts import chart
from .waiting.positions import building_position
from .waiting.widget import falling_price

__all__ = ["building_position", "chart", "falling_price"]

"""The widgets and the plot style that the lessons use. Importing this loads matplotlib and ipywidgets."""

from ...ui.charts import chart
from .track.boards import board_from

__all__ = ["board_from", "chart"]

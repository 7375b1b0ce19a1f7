"""The widgets and the plot style that the lessons use. Importing this loads matplotlib and ipywidgets."""

from ...ui.charts import chart
from .track.boards import board_from
from .track.scan import braking
from .track.speed import speed_table
from .track.stations import traffic

__all__ = ["board_from", "braking", "chart", "speed_table", "traffic"]

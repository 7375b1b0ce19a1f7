"""The widgets and the plot style that the lessons use. Importing this loads matplotlib and ipywidgets."""

from ...drawing.charts import chart
from .planning.iteration import value_iteration
from .planning.quiz import dispatcher
from .track.boards import board_from
from .track.scan import braking
from .track.speed import speed_table
from .track.stations import traffic

__all__ = ["board_from", "braking", "chart", "dispatcher", "speed_table", "traffic", "value_iteration"]

"""The widgets and the plot style that the lessons use. Importing this loads matplotlib and ipywidgets."""

from ...drawing.charts import chart
from .bidding.duel import duel
from .bidding.experiment import class_experiment
from .bidding.mixing import mixing
from .waiting.positions import building_position
from .waiting.widget import falling_price

__all__ = ["building_position", "chart", "class_experiment", "duel", "falling_price", "mixing"]

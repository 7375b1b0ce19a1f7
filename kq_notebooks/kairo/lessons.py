"""The widgets and the plot style that the lessons use. Importing this loads matplotlib."""

from ..drawing.charts import chart
from ..screens.plugin import in_notebook
from .teaching import bidding, experiment, waiting
from .teaching.race import building_position

__all__ = ["building_position", "chart", "class_experiment", "duel", "falling_price", "mixing"]

duel = in_notebook(bidding.duel)
mixing = in_notebook(bidding.mixing)
class_experiment = in_notebook(experiment.class_experiment)
falling_price = in_notebook(waiting.falling_price)

"""The widgets and the plot style that the lessons use. Importing this loads matplotlib."""

from ...drawing.charts import chart
from ...screens.plugin import in_notebook
from .bidding import duel as duelling
from .bidding import experiment
from .bidding import mixing as mixtures
from .waiting import screen
from .waiting.positions import building_position

__all__ = ["building_position", "chart", "class_experiment", "duel", "falling_price", "mixing"]

duel = in_notebook(duelling.duel)
mixing = in_notebook(mixtures.mixing)
class_experiment = in_notebook(experiment.class_experiment)
falling_price = in_notebook(screen.falling_price)

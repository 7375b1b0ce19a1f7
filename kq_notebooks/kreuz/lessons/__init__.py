"""The widgets and the plot style that the lessons use. Importing this loads matplotlib."""

from ...drawing.charts import chart
from ...screens.plugin import in_notebook
from .planning import iteration, quiz
from .track import chance, scan, speed, stations
from .track.boards import board_from
from .track.race import race as _race

speed_table = in_notebook(speed.speed_table)
rolling = in_notebook(chance.rolling)
braking = in_notebook(scan.braking)
traffic = in_notebook(stations.traffic)
race = in_notebook(_race)
value_iteration = in_notebook(iteration.value_iteration)
dispatcher = in_notebook(quiz.dispatcher)

__all__ = [
    "board_from",
    "braking",
    "chart",
    "dispatcher",
    "race",
    "rolling",
    "speed_table",
    "traffic",
    "value_iteration",
]

"""The widgets and the plot style that the lessons use. Importing this loads matplotlib and ipywidgets."""

from ...ui.charts import chart

__all__ = ["chart"]

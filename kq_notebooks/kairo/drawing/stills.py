"""Still pictures."""

from .lanes import state_png as state_png

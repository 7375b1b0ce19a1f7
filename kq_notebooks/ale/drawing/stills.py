"""Still pictures."""

from .monastery import state_png as state_png

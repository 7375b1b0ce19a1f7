"""The widgets of the lessons on optimal routes and on dispatching."""

from .iteration import value_iteration
from .quiz import dispatcher

__all__ = ["dispatcher", "value_iteration"]

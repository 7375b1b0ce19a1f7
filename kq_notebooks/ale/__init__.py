"""Heaven & Ale, with its expansion Kegs & More."""

from .components import load_board

__all__ = ["load_board"]

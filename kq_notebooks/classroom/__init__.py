"""For a class that sees no notebook: ``kq app`` and ``kq export``."""

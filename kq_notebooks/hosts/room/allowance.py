"""How much a stranger may ask for."""

import time


class RateLimiter:
    """It starts full, and fills up again at a steady rate."""

    def __init__(self, most: float, per_second: float) -> None:
        self._most, self._per_second = most, per_second
        self._left, self._at = most, time.monotonic()

    def has(self, amount: float = 1) -> bool:
        now = time.monotonic()
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._per_second), now
        return self._left >= amount

    def spend(self, amount: float = 1) -> bool:
        """Returns False, and takes nothing, if it is used up."""
        if not self.has():
            return False
        self._left -= amount
        return True

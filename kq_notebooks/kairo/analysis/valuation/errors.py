"""How far the network is from games played to the end."""

from math import sqrt

_AT_EVENS = {2: 0.1, 3: 0.12, 4: 0.12}
_LEAST = 0.01


def chance_error(chance: float, seats: int) -> float:
    """Half the width of a 95% interval. It is widest for an even chance."""
    return max(_LEAST, _AT_EVENS[seats] * 2 * sqrt(max(0, chance * (1 - chance))))

"""How far the network is from games played to the end. ``benchmarks/kairo_bots.py`` checks these numbers.

Each error is half the width of a 95% interval.
"""

from math import hypot, sqrt

_AT_EVENS, _LEAST = {2: 0.13, 3: 0.18, 4: 0.18}, 0.01
_SHARE_OF_A_GAIN, _LEAST_OF_A_GAIN = 0.35, 0.03


def chance_error(chance: float, seats: int) -> float:
    """It is widest for an even chance."""
    return max(_LEAST, _AT_EVENS[seats] * 2 * sqrt(max(0, chance * (1 - chance))))


def gain_error(gain: float) -> float:
    """Of the difference between the chances in two like positions."""
    return hypot(_SHARE_OF_A_GAIN * gain, _LEAST_OF_A_GAIN)

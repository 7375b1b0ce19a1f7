"""The speed table, which the questions on the mathematics start from."""

import random

from ...core.text import Text
from ...drawing.diagrams import Table
from ..rules.network import Colour
from ..rules.pieces import Kind

ROLLS = range(1, 7)


def multiplier(kind: Kind, colour: Colour) -> int:
    return min(kind.top_speed, colour.speed)


def any_train(rng: random.Random) -> tuple[Kind, Colour]:
    """Each multiplier is as likely as the others, although five of the nine cases are ×1."""
    wanted = rng.randint(1, 3)
    return rng.choice(
        [(kind, colour) for kind in Kind for colour in Colour if multiplier(kind, colour) == wanted]
    )


SPEED_TABLE: Table = [
    [Text("practice.speeds.corner"), *(colour.word for colour in Colour)],
    *([Text(f"kreuz.short.{kind}"), *(f"×{multiplier(kind, colour)}" for colour in Colour)] for kind in Kind),
]

"""The built-in bots."""

from ..core.game import random_bot

greedy = strong = random_bot

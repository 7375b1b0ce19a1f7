"""What positions, cards and pounds are worth in chance of winning. Everything here is an estimate."""

from .results import Estimate, Worth, worth

__all__ = ["Estimate", "Worth", "worth"]

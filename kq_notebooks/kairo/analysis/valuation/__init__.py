"""Estimates of what positions, cards and pounds are worth, as chances of winning."""

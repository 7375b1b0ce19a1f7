"""Solvers, the coach and the bots."""

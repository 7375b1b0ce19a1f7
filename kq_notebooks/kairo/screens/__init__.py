"""Vom Kap bis Kairo at the table."""

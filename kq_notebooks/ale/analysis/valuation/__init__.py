"""Estimates a player's final VP: ``ledger`` counts, ``features`` derives, and ``estimate`` weighs."""

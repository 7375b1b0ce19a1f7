"""The route explorer. What it finds out is in ``analysis.journeys``."""

"""The VP that a player can expect at the end: ``ledger`` counts, ``features`` reckons, ``network`` weighs."""

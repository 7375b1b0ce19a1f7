"""Pictures of the game, as shapes for matplotlib."""

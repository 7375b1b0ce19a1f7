"""Reading and writing the game's tables and positions."""

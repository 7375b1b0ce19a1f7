"""Reading and writing users' files: tables, positions, saved games and the cache."""

"""Private: what every game shares. Nothing here knows a particular game."""

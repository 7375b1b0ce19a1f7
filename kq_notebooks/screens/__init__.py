"""Private: what every table shares. Nothing here knows a particular game."""

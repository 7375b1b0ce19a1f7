"""A whole fourth game in one folder: take one or two pebbles, and whoever takes the last wins."""

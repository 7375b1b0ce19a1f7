"""Heaven & Ale at the table."""

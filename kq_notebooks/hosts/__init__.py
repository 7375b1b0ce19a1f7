"""What carries a screen's events and frames: a widget, or a web server. No host knows a game."""

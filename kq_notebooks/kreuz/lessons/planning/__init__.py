"""Private: the widgets of the lessons on optimal routes and on dispatching."""

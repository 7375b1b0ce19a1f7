"""The screens of the lessons on optimal routes and on dispatching."""

"""The lesson "Build or wait": positions typed into a notebook, and a race against best play."""

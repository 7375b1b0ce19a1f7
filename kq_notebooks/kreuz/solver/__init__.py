"""Plans, the coach and fair duty cards, computed on arrays. docs/solver.md explains the methods."""

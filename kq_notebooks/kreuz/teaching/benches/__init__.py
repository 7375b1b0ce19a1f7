"""The benches: the interactive screens of the lessons."""

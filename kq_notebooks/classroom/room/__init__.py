"""A class on its own tablets: who is there, what they are doing, and what each kind of viewer is shown."""

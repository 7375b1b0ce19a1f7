"""Playing to win among other trains: the end of a race exactly, and all else by simulation."""

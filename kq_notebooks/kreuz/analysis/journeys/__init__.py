"""What the route explorer and its commands find out about a journey."""

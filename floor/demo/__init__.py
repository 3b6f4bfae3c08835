"""A room to look at."""

"""Holds what the games without betting share: turns, a score and a flat collection."""

"""What games share that have no betting: turns, a score, and a flat collection."""

"""Every ended hand is replayed from the history and checked."""

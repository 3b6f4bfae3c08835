"""Hand audits: every ended hand is replayed from the history and checked."""

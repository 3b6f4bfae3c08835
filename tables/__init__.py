"""Each table's append-only history, and the current state that is rebuilt from it."""

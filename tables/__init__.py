"""Each table's history, and the present that follows from it. Knows no game's rules."""

"""Who deals where, and where they go next."""

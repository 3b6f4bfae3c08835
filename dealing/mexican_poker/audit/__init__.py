"""The game's checks. They import nothing of its engine, so that a bug in the engine shows."""

"""These tests run floorcall in real processes, as an operator does."""

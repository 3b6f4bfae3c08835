"""Referees any poker game that is declared as a `Variant`."""

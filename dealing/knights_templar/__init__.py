"""Implements Knights Templar, whose rules are in docs/knights-templar.md."""

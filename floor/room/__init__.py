"""Rule sets and tables, as a manager sets them up. Every change is in the journal."""

TURN = "the room's settings"
"""Taken before any table is locked, so that a change reaches a table that is just opening."""

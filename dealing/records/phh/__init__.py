"""Reads and writes the Poker Hand History format, PHH."""

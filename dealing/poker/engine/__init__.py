"""Holds the state of a poker hand, and the handlers that change it."""

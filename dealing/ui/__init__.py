"""Defines the types in which a game describes its taps and ruling options to a screen."""

"""Waiting lists, free seats, and moving players between seats."""

"""Holds poker's audit. It imports nothing of the engine, so that an engine bug shows."""

"""Builds what the API and the tablet show of a table, with hidden cards left out."""

"""Cassino, as docs/cassino.md describes it."""

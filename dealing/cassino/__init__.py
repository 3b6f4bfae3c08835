"""Implements Cassino, whose rules are in docs/cassino.md."""

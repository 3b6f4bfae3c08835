"""Appends entries to a table's hash chain, and verifies the chain."""

"""Proof that the history is unaltered: signed closes, evidence bundles and their verification."""

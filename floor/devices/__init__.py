"""Enrolls tablets, signs dealers in at them, and records what they send."""

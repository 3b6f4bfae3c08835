"""Implements five-card stud with a short deck and a joker, as in docs/mexican-poker.md."""

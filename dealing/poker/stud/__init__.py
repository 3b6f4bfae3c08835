"""Declares seven-card stud, and what any stud game with a bring-in needs."""

"""Five-card stud with a short deck and one joker. The rules are in docs/mexican-poker.md."""
